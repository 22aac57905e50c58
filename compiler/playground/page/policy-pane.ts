// The editor's side of the page: the policy, the used file that is on show, and the list of problems.
import type { Snapshot } from "../../editor/snapshot.js";
import { plural } from "../../text.js";
import type { Claims } from "../worker/claims.js";
import type { Finding, Place } from "../worker/machine.js";
import { Compiler } from "./compiler.js";
import { button, byId, connectTabs, copy, element, fill, list, notify } from "./dom.js";
import { Editor } from "./editor.js";
import { placeLink, type PolicyActions, problemText } from "./policy-actions.js";

export interface PaneEvents {
  onChange(): void;
  /** Undefined while they are being checked, and null if the policy does not compile. */
  onClaims(claims: Claims | null | undefined): void;
}

const SEVERITIES = ["error", "warning", "info"];

export class PolicyPane implements PolicyActions {
  /** Checks and proofs can be slow, so they have a worker of their own. */
  private readonly prover = new Compiler();
  private readonly editor: Editor;
  private readonly selectFile: (tab: HTMLElement) => void;
  private used: ReadonlyMap<string, string> = new Map();

  constructor(
    private policy: Snapshot,
    private readonly compiler: Compiler,
    private readonly events: PaneEvents,
  ) {
    this.editor = new Editor(byId("editor"), byId("used-editor"), {
      onChange: () => events.onChange(),
      format: () => void this.format(),
      complete: (offset) => compiler.ask("complete", this.snapshot(), offset),
    });
    this.selectFile = connectTabs(byId("files"), ({ id }) => {
      byId("editor").hidden = byId("policy-tools").hidden = id !== "policy-tab";
      byId("used-editor").hidden = byId("read-only").hidden = id !== "used-tab";
    });
    byId("format").addEventListener("click", () => void this.format());
    byId("copy").addEventListener("click", () => void copy(this.editor.text, "Copied the policy."));
  }

  open(policy: Snapshot): void {
    this.policy = policy;
    this.editor.open(policy.source);
    fill(byId("policy-tab"), policy.path.replace(/.*\//s, ""));
    byId("used-tab").hidden = true;
    this.selectFile(byId("policy-tab"));
  }

  snapshot(): Snapshot {
    return { ...this.policy, source: this.editor.text };
  }

  replace(text: string): void {
    this.editor.replace(text);
  }

  append(text: string): void {
    this.reveal(this.editor.append(text));
  }

  reveal(place: Place): void {
    if (place.used !== undefined) {
      fill(byId("used-tab"), place.used.replace(/^node_modules\//, ""));
      byId("used-tab").hidden = false;
      this.editor.openUsed(place.used, this.used.get(place.used) ?? "");
    }
    this.selectFile(byId(place.used === undefined ? "policy-tab" : "used-tab"));
    byId("policy").scrollIntoView({ block: "nearest" });
    this.editor.reveal(place);
  }

  /** Shows the compiler's problems at once, then those of the checks, and then those of the tests and proofs. */
  async check(): Promise<void> {
    const snapshot = this.snapshot();
    const isCurrent = () => snapshot.source === this.editor.text;
    this.events.onClaims(undefined);
    const checking = this.prover.ask("check", snapshot);
    const verifying = this.prover.ask("verify", snapshot);
    const compiled = await this.compiler.ask("compile", snapshot);
    if (!compiled || !isCurrent()) return;
    this.used = compiled.used;
    const { rules } = compiled;
    const show = (findings: readonly Finding[], isDone: boolean) => this.show(findings, snapshot, rules, isDone);
    if (rules === undefined) {
      show(compiled.findings, true);
      this.events.onClaims(null);
      return;
    }
    fill(byId("status"), "Checking…");
    const findings = await checking;
    if (!findings || !isCurrent()) return;
    show(findings, false);
    const claims = await verifying;
    if (!claims || !isCurrent()) return;
    show([...findings, ...claims.findings], true);
    this.events.onClaims(claims);
  }

  private show(findings: readonly Finding[], { source }: Snapshot, rules: number | undefined, isDone: boolean): void {
    this.editor.showFindings(findings);
    const sorted = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    const found = findings.length === 0 ? "No problems" : plural(findings.length, "problem");
    fill(
      byId("status"),
      isDone ? element("span", `mark ${sorted[0]?.severity ?? "pass"}`, found) : "Checking…",
      rules !== undefined && element("span", "muted", plural(rules, "rule")),
    );
    // A fix's offsets hold only for the text that it was made for.
    const apply = (finding: Finding) => source === this.editor.text && this.editor.applyFix(finding);
    const draw = (finding: Finding) =>
      element(
        "li",
        `mark ${finding.severity}`,
        element(
          "div",
          "grow",
          problemText(finding),
          finding.fix && button("small", `Fix: ${finding.fix.title.replaceAll("`", "")}`, () => apply(finding)),
        ),
        placeLink(finding.place, this),
      );
    fill(byId("problems"), findings.length > 0 && list("rows", sorted, draw));
  }

  private async format(): Promise<void> {
    const source = this.editor.text;
    const formatted = await this.compiler.ask("format", source);
    if (formatted === undefined || source !== this.editor.text) return;
    if (formatted === null) notify("The policy has a syntax error. Fix it first.");
    else if (formatted === source) notify("The policy is already formatted.");
    else this.editor.replace(formatted);
  }
}
