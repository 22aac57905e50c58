import { redactJson, redactSecrets } from "../../../runtime/redact.js";
import { checkPolicy } from "../../checks/index.js";
import { LOCAL_POLICY } from "../../project/adoption/adopt.js";
import { allowancesOf, findOverruled } from "../../project/adoption/effects.js";
import type { Start } from "../../project/adoption/init.js";
import { targetsUsedIn } from "../../targets/registry.js";
import type { Target } from "../../targets/target.js";
import { plural, printable } from "../../text.js";
import { colors, paintEffect } from "../output.js";
import { displayPath } from "../policy-file.js";
import { describeDropped, droppedAsJson, offersAsJson } from "./offers.js";
import { describeWriting, filesOf, showRule } from "./print.js";

export function describeStart(start: Start): string {
  const paragraphs = [imported, guards, conveniences, overruled, skipped, withoutHook, otherTargets].map((part) =>
    part(start),
  );
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

export function startAsJson(start: Start): object {
  const { used, skipped: unused, compiled, build, diagnostics, dropped, personal } = start;
  return {
    files: filesOf(start),
    imported: countImported(start),
    used: used.map(({ name, kind, evidence }) => ({ name, kind, evidence })),
    skipped: unused.map(({ name }) => name),
    targets: compiled.policy.targets,
    otherTargets: unguarded(start).map(({ name }) => name),
    hook: compiled.policy.hook !== undefined,
    overruled: redactJson(findOverruled(start.imported)),
    dropped: droppedAsJson([...dropped, ...(personal?.dropped ?? [])]),
    offers: offersAsJson(start.offers),
    local: personal && { approvals: personal.approvals, secrets: personal.secrets, obstacle: personal.obstacle },
    added: redactJson(build.added),
    removed: redactJson(build.removed),
    diagnostics,
  };
}

export function describeDone(start: Start): string {
  const steps = start.build.targets.flatMap(({ title, step }) => (step ? `${title}: ${step}` : []));
  return [describeWriting(start, true), ...steps, nextStep(start)].join("\n");
}

function nextStep({ compiled, personal }: Start): string {
  const findings = [compiled, personal?.compiled].flatMap((it) => (it ? checkPolicy(it) : []));
  const faults = findings.filter(({ severity }) => severity !== "info").length;
  const files = personal?.changes.length ? "the files that are not `.local`" : "these files";
  return faults > 0
    ? `Next: \`permc check\` shows ${plural(faults, "rule")} that may not do what you meant. Then commit ${files}.`
    : `Next: read the policy, try \`permc explain 'git push --force'\`, and commit ${files}.`;
}

function countImported({ imported: { policy, files } }: Start): number {
  return policy.rules.filter(({ statement }) => statement.file === files.at(-1)?.file).length;
}

function imported(start: Start): string[] {
  const [count, file] = [countImported(start), printable(displayPath(start.original.file))];
  const dropped = [...start.dropped, ...(start.personal?.dropped ?? [])];
  return [
    ...(count > 0 ? [`Imported ${plural(count, "rule")} from ${file}, with the same meaning.`] : []),
    ...approvals(start),
    ...(dropped.length > 0 ? [`Dropped ${describeDropped(dropped)}, which changes no decision.`] : []),
  ];
}

function approvals({ personal }: Start): string[] {
  if (!personal) return [];
  const { approvals: count, secrets, obstacle, compiled } = personal;
  if (obstacle) return [`Left settings.local.json as it is: ${printable(obstacle)}.`];
  const place = compiled ? `into ${LOCAL_POLICY}, which is for you alone` : "and none needs a personal policy";
  return [
    ...(count > secrets ? [`Imported ${plural(count - secrets, "approval")} from settings.local.json ${place}.`] : []),
    ...(secrets > 0
      ? [
          `Left ${plural(secrets, "approval")} in settings.local.json with what looks like a secret. Remove and replace it.`,
        ]
      : []),
  ];
}

function unguarded({ compiled: { root, host, policy } }: Start): Target[] {
  return targetsUsedIn(root, host).filter(({ name }) => !policy.targets.includes(name));
}

function otherTargets(start: Start): string[] {
  const found = unguarded(start);
  const statement = `target [${[...start.compiled.policy.targets, ...found.map(({ name }) => name)].join(", ")}]`;
  const titles = found.map(({ title }) => title).join(", ");
  return found.length > 0 ? [`Also used here: ${titles}. To build for all, put \`${statement}\` in the policy.`] : [];
}

function withoutHook({ compiled }: Start): string[] {
  const misses = [
    "  A guard misses other spellings, such as `git -C . push -f` or `bash -c '…'`, and commands that it does not list.",
    "  A search such as `grep -r KEY .` still prints a denied file.",
    "  Loops, and harmless commands that no rule names, still ask.",
  ];
  return headed("Without the hook, rules match only a command's text:", compiled.policy.hook ? [] : misses);
}

function guards({ used }: Start): string[] {
  const files = used.filter(({ kind }) => kind === "guard");
  const width = Math.max(...files.map(({ name }) => name.length));
  const lines = files.map(({ name, summary }) => `  ${name.padEnd(width)}  ${summary}`);
  return headed(
    `Newly ${paintEffect("deny", "denied")} or ${paintEffect("ask", "asked")} about, in every mode:`,
    lines,
  );
}

function conveniences({ used, compiled }: Start): string[] {
  const allowances = allowancesOf(compiled);
  const lines = used.flatMap(({ name, kind, summary, evidence }) => {
    const patterns = allowances.get(name)?.map((pattern) => `    ${pattern}`) ?? [];
    const note = evidence ? colors.dim(`(found ${printable(evidence)})`) : ` ${summary}`;
    return kind === "convenience" ? [`  ${name} ${note}`, ...patterns] : [];
  });
  const caveat = "  Tests, builds and git hooks run the project's code, which the agent may have edited.";
  return headed(
    `Newly ${paintEffect("allow", "allowed")} without a prompt:`,
    lines.length > 0 ? [...lines, caveat] : [],
  );
}

function overruled(start: Start): string[] {
  const lines = findOverruled(start.imported).map(
    ({ rule, decision, by }) =>
      `  ${paintEffect(decision, decision.padEnd(4))}  ${showRule(redactSecrets(rule))} ${colors.dim(`(${by})`)}`,
  );
  return headed(
    "You allowed these, and a standard file now overrules you. To undo that, `waive` its rule:",
    shortened(lines),
  );
}

function skipped(start: Start): string[] {
  const lines = start.skipped.map(({ name }) => `  ${name}`);
  return headed("Not added, since your own rules conflict with it. To see how, add its `use` and build:", lines);
}

const MOST_LINES = 8;

function shortened(lines: readonly string[]): readonly string[] {
  const rest = lines.length - MOST_LINES;
  return rest > 1 ? [...lines.slice(0, MOST_LINES), colors.dim(`  and ${rest} more, which --json lists`)] : lines;
}

function headed(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [colors.bold(heading), ...lines] : [];
}
