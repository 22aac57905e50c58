// The tab on which a call is typed and decided.
import { MODES } from "../../../runtime/core/index.js";
import { DEFAULT_TRIAL, kindOf, type Trial } from "../trial.js";
import type { TargetChoice } from "../worker/targets.js";
import type { Compiler } from "./compiler.js";
import { drawDecision } from "./decision.js";
import { button, byId, empty, fill, prose } from "./dom.js";
import { notCompiled, type PolicyActions, unnamedTarget } from "./policy-actions.js";

const FIELDS = Object.keys(DEFAULT_TRIAL) as (keyof Trial)[];

export class TryTab {
  private readonly form = byId<HTMLFormElement>("trial");

  constructor(
    private readonly compiler: Compiler,
    private readonly policy: PolicyActions,
    targets: readonly TargetChoice[],
    private readonly onChange: () => void,
  ) {
    byId("mode").append(...MODES.map((mode) => new Option(mode, mode)));
    byId("target").append(...targets.map(({ name, title }) => new Option(title, name)));
    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
  }

  get trial(): Trial {
    return { ...DEFAULT_TRIAL, ...Object.fromEntries(FIELDS.map((name) => [name, this.control(name).value])) };
  }

  open(trial: Trial, samples: readonly string[]): void {
    for (const name of FIELDS) this.control(name).value = name === "kind" ? kindOf(trial) : trial[name];
    // A link may name a mode or a target that this page does not have.
    for (const select of this.form.querySelectorAll("select")) select.selectedIndex = Math.max(select.selectedIndex, 0);
    const session = byId<HTMLDetailsElement>("session");
    session.open = FIELDS.some(
      (name) => trial[name] !== DEFAULT_TRIAL[name] && session.querySelector(`[name=${name}]`),
    );
    const offer = (command: string) =>
      button("sample", command, () => {
        this.control("bash").value = command;
        this.changed();
      });
    fill(byId("samples"), samples.map(offer));
  }

  async decide(): Promise<void> {
    const { trial } = this;
    const kind = kindOf(trial);
    for (const field of this.form.querySelectorAll<HTMLElement>("[data-kind]"))
      field.hidden = field.dataset["kind"] !== kind;
    const shown = byId("decision");
    shown.setAttribute("aria-busy", "true");
    // It asks even with nothing typed, which drops any answer that is still on its way.
    const result = await this.compiler.ask("explain", this.policy.snapshot(), trial);
    if (result === undefined) return;
    shown.setAttribute("aria-busy", "false");
    if (result === null) fill(shown, notCompiled());
    else if (trial[kind].trim() === "") fill(shown, empty("Type a call to see how it is decided. Nothing is run."));
    else if ("fault" in result) fill(shown, empty(prose(result.fault)));
    else fill(shown, unnamedTarget(result.preview, this.policy), drawDecision(result, this.policy));
    // A screen reader hears the decision alone, and not all the detail at each keystroke.
    const spoken = (shown.querySelector(".verdict-word") ?? shown).textContent;
    if (byId("spoken").textContent !== spoken) fill(byId("spoken"), spoken);
  }

  private changed(): void {
    this.onChange();
    void this.decide();
  }

  private control(name: keyof Trial): { value: string } {
    return this.form.elements.namedItem(name) as HTMLInputElement | RadioNodeList;
  }
}
