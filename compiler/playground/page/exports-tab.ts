// The tab of the files that `permc build` writes, with a tab of its own for each target.
import type { Exported, TargetChoice } from "../worker/targets.js";
import type { Compiler } from "./compiler.js";
import { button, byId, type Child, connectTabs, copy, element, fill, sentence } from "./dom.js";
import { colorOfData, highlighted } from "./highlight.js";
import { notCompiled, type PolicyActions, unnamedTarget } from "./policy-actions.js";

export class ExportsTab {
  private target: TargetChoice | undefined;

  constructor(
    private readonly compiler: Compiler,
    private readonly policy: PolicyActions,
    targets: readonly TargetChoice[],
  ) {
    const tabs: HTMLElement[] = targets.map(({ title }) =>
      Object.assign(element("button", "", title), { role: "tab" }),
    );
    fill(byId("export-targets"), tabs);
    const select = connectTabs(byId("export-targets"), (tab) => {
      this.target = targets[tabs.indexOf(tab)];
      void this.refresh();
    });
    if (tabs[0]) select(tabs[0]);
  }

  async refresh(): Promise<void> {
    if (byId("exports-panel").hidden || !this.target) return;
    const exported = await this.compiler.ask("export", this.policy.snapshot(), this.target.name);
    if (exported === undefined) return;
    fill(byId("exports"), exported ? [unnamedTarget(exported.preview, this.policy), draw(exported)] : notCompiled());
  }
}

function draw({ notes, files }: Exported): Child {
  const drawFile = ({ path, text }: Exported["files"][number]) => {
    const copyButton = button("small", "Copy", () => copy(text, `Copied ${path}.`));
    const head = element("div", "card-head", element("h3", "grow", element("code", "", path)), copyButton);
    return element("div", "card", head, element("pre", "", highlighted(text, colorOfData)));
  };
  const drawNote = (note: string) => element("li", "", sentence(note));
  return [element("ul", "notes muted", notes.map(drawNote)), files.map(drawFile)];
}
