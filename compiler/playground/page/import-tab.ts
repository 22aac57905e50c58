// The tab on which a settings file is pasted. The file may hold secrets, so it is neither stored nor put in a link.
import { type Scope, SCOPES } from "../../../runtime/core/index.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { plural } from "../../text.js";
import type { Imported } from "../worker/import.js";
import { Compiler } from "./compiler.js";
import { button, byId, type Child, element, fill, list } from "./dom.js";
import { highlighted } from "./highlight.js";
import { problemText } from "./policy-actions.js";

const SAMPLE = {
  permissions: {
    allow: ["Bash(npm run test:*)", "Bash(npm run lint:*)", "Bash(git add . && git commit:*)", "Write(src/**)"],
    deny: ["Read(./.env)", "Write(.env)", "WebFetch(https://pastebin.com)"],
  },
};

export function connectImportTab(open: (source: string, scope: Scope) => void): void {
  // A large file takes a while, and must not hold up decisions.
  const compiler = new Compiler();
  const [settings, scopes] = [byId<HTMLTextAreaElement>("settings"), byId<HTMLSelectElement>("scope")];
  scopes.append(...SCOPES.map((scope) => new Option(scope, scope, scope === "project", scope === "project")));

  async function refresh(): Promise<void> {
    const [text, scope] = [settings.value, scopes.value as Scope];
    byId("sample-settings").hidden = text !== "";
    byId("imported").setAttribute("aria-busy", "true");
    const imported = await compiler.ask("importSettings", text, scope);
    if (!imported) return;
    byId("imported").setAttribute("aria-busy", "false");
    fill(byId("imported"), text.trim() !== "" && drawImported(imported, () => open(imported.source, scope)));
  }

  for (const control of [settings, scopes]) control.addEventListener("input", () => void refresh());
  byId("sample-settings").addEventListener("click", () => {
    settings.value = JSON.stringify(SAMPLE, undefined, 2);
    scopes.focus();
    void refresh();
  });
}

function drawImported({ source, voiding, dead, others }: Imported, open: () => void): Child {
  const deadRules = new Set(dead.map(({ start }) => start)).size;
  const count = voiding.length + dead.length;
  return [
    drawFindings("Claude Code ignores this whole file", voiding),
    drawFindings(deadRules === 1 ? "1 rule does nothing" : `${deadRules} rules do nothing`, dead),
    drawFindings(plural(others.length, count > 0 ? "other finding" : "finding"), others),
    count + others.length === 0 && element("p", "mark pass", "No dead rules, and no other problems."),
    source.trim() !== "" &&
      element(
        "div",
        "card",
        element("div", "card-head", element("h3", "grow", "As a policy"), button("small", "Open in the editor", open)),
        element("pre", "", highlighted(source)),
      ),
  ];
}

function drawFindings(title: string, findings: readonly Diagnostic[]): Child {
  const draw = (finding: Diagnostic) =>
    element(
      "li",
      `mark ${finding.severity}`,
      element("div", "grow", problemText(finding)),
      button("link", `line ${finding.line}`, () => select(finding)),
    );
  const head = element("div", "card-head", element("h3", "", title));
  return findings.length > 0 && element("div", "card", head, list("rows", findings, draw));
}

function select({ start, end }: Diagnostic): void {
  const settings = byId<HTMLTextAreaElement>("settings");
  settings.setSelectionRange(start, end);
  settings.focus();
}
