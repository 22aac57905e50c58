import type { Engine } from "../../runtime/engine.js";
import { redactSecrets } from "../../runtime/redact.js";
import { Command } from "../../runtime/shell/command/command.js";
import { optionsOf } from "../../runtime/shell/command/specs.js";
import { describeSelector } from "../analysis/describe.js";
import { tracingEngine } from "../analysis/trace.js";
import { callOf } from "../calls.js";
import type { Compiled } from "../compile.js";
import type { Waiver } from "../policy/policy.js";
import { at, type Check } from "./check.js";
import { code } from "./findings/spelling.js";

export const deadWaiver: Check = {
  slug: "dead-waiver",
  summary: "A waiver lifts no rule.",
  run: ({ layers }) =>
    layers.flatMap(({ compiled, documents }) => {
      if (!compiled?.policy.waivers.length) return [];
      const own = new Set(documents.filter(({ isOwn }) => isOwn).map(({ text }) => text.file));
      const engine = tracingEngine(compiled);
      const dead = compiled.policy.waivers.filter((it) => own.has(it.location.file) && isDead(it, compiled, engine));
      return dead.map((waiver) =>
        at(waiver.location, {
          severity: "warning",
          message: redactSecrets(
            `this waiver lifts nothing: no ${waiver.subject} rule that it can reach through ${code(waiver.from)} stops ${code(describeSelector(waiver))}`,
          ),
          help: "remove it, or see with `permc explain` which rule stops the call",
        }),
      );
    }),
};

/** A waiver is kept if there is any doubt. */
function isDead({ subject, pattern }: Waiver, { policy }: Compiled, engine: Engine): boolean {
  const rules = policy.rules.filter(({ except }) =>
    except.some(({ waiver }) => waiver?.subject === subject && waiver.pattern === pattern),
  );
  if (rules.length === 0) return true;
  const probe = (text: string) => {
    let isWaived = false;
    const call = callOf(subject === "bash" ? "bash" : subject === "edit" ? "edit" : "read", text);
    const { actions } = engine.explain(call, { trace: (event) => void (isWaived ||= "waiver" in event) });
    return { isWaived, actions };
  };
  // A file that the rule's own `except` has come to cover.
  if (subject === "read" || subject === "edit")
    return /^[^*?[\\]*\.\w+$/.test(pattern) && !probe(pattern).isWaived && !probe(`${pattern}/x`).isWaived;
  if (subject !== "bash" || rules.some(({ that }) => !that)) return false;
  // A rule with `that` may be about any command, so the command itself is asked what it could do.
  const line = pattern.replace(/ \*$/, "").replaceAll("*", "x");
  const { isWaived, actions } = probe(line);
  if (isWaived || !pattern.includes("*")) return !isWaived;
  const command = actions.find((it) => it instanceof Command);
  const spec = command?.meanings[0].spec;
  if (!spec || !command.described || command.does.includes("builds") || (spec.subcommands ?? spec.verbs)) return false;
  const tails = pattern.endsWith(" *") ? ["$X", ...[...optionsOf(spec).keys()].map((option) => `${option} x`)] : [];
  return tails.every((tail) => !probe(`${line} ${tail}`).isWaived);
}
