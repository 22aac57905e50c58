import type { Call, Effect, Rule } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, type Part, ruleFinding } from "../finding.js";
import { MAX_PARSED_LENGTH } from "../shell/limits.js";
import { stricter } from "../shell/verdict.js";
import { type HookAnswer, runSteps } from "../steps.js";
import { stringField } from "../tools/input.js";
import { withHookAllows } from "./matcher.js";
import { isApproval, judgeLine } from "./approve.js";
import type { Case } from "./case.js";
import { pathRule } from "./file-guard.js";
import { guardLine, type Remarked } from "./guard.js";
import { callKeys, fileOf } from "./keys.js";
import { isUnknown } from "./line/holes.js";
import { readLine } from "./line/read.js";
import type { Reading } from "./line/reading.js";
import type { HookProgram } from "./program.js";
import { HookRules } from "./rules.js";

export interface Answer extends HookAnswer {
  /** All that the model or the person should be told: what matched, the rule's `because`, and where it is written. */
  readonly message: string;
  /** For a shell line, what was found for each command. */
  readonly parts: readonly Part[];
}

/** The policy's PreToolUse hook. The generated file, `decide` and the SDK adapter all ask this. */
export class Hook {
  /** Bash rules are in force that the program does not hold, so nothing shows that an unknown argument is harmless. */
  hasUnseenRules = false;
  private readonly rules: HookRules;

  /** A hook that may not `approve` still denies and asks. */
  constructor(
    private readonly program: HookProgram,
    private readonly approves: boolean,
  ) {
    this.rules = new HookRules(program);
  }

  /** Undefined when it has nothing to add. */
  answer(call: Call, outer: Context): Answer | undefined {
    const context = { ...outer, hook: undefined, parts: undefined };
    const it: Case = { call, input: call.input ?? {}, agent: context.agent, context, rules: this.rules };
    const line = call.tool === "Bash" || call.tool === "Monitor" ? stringField(it.input, "command") : undefined;
    const reading =
      line === undefined ? undefined : readLine(line, context.cwd, context.workspace, this.program.runners);
    const remarks = reading ? guardLine(reading, { start: 0, end: line?.length ?? 0 }, it) : [];
    const stop = [callStop(it), ...remarks].reduce(stricter, undefined);
    if (stop) return stopping(stop, partsOf(remarks, line), it);
    const native = runSteps(call, context, undefined);
    if (native.decision === "allow") return undefined;
    // The client would not tell the model why. Of a longer line, the native reading is only a guess.
    if (native.rule?.reason !== undefined && native.rule.effect !== "allow" && (line?.length ?? 0) <= MAX_PARSED_LENGTH)
      return stopping(matched(native.rule), [], it);
    return native.step === "callback" && this.approves && context.mode !== "auto"
      ? this.approval(it, reading, line)
      : undefined;
  }

  private approval(it: Case, reading: Reading | undefined, line: string | undefined): Answer | undefined {
    const commands = reading?.runs.map(({ invocation }) => invocation) ?? [];
    const withheld = runSteps(it.call, withHookAllows(it, commands), undefined);
    if (withheld.decision === "allow") return answerWith("allow", withheld, []);
    if (!reading || it.call.tool !== "Bash") return undefined;
    if (this.hasUnseenRules && commands.some(({ words }) => words.some(({ text }) => isUnknown(text))))
      return undefined;
    const remarks = judgeLine(reading, it);
    if (remarks.length === 0 || !remarks.every(isApproval)) return undefined;
    const { rule } = remarks.find((remark) => remark.rule) ?? {};
    return answerWith(
      "allow",
      { reason: "each command in the line would be approved alone", rule },
      partsOf(remarks, line),
    );
  }
}

/** The rule that stops a call as a whole, or the file that a file tool is about. */
function callStop(it: Case): Finding | undefined {
  const subjects = callKeys(it.call, it.input);
  const file = fileOf(it.call, it.input, it.context);
  const onFile =
    file && (it.rules.has("deny", file[0]) || it.rules.has("ask", file[0])) ? pathRule(...file, it) : undefined;
  const find = (effect: Effect) => subjects.map((keys) => it.rules.matching(effect, keys, it)[0]?.rule);
  const rules = [...find("deny"), ...find("ask"), onFile];
  return rules.map((rule) => rule && matched(rule)).reduce(stricter, undefined);
}

function matched(rule: Rule): Finding {
  return { ...ruleFinding(rule), reason: `the call matches the ${rule.effect} rule \`${rule.native}\`` };
}

/** The client ignores a hook's ask on a protected path in `bypassPermissions`, and prompts for one in `dontAsk`. */
function stopping(stop: Finding, parts: readonly Part[], { call, context }: Case): Answer {
  if (stop.kind === "denied") return answerWith("deny", stop, parts);
  const ask = answerWith("ask", stop, parts);
  const isLost = context.mode === "bypassPermissions" && runSteps(call, context, ask).decision === "allow";
  if (context.mode !== "dontAsk" && !isLost) return ask;
  return answerWith(
    "deny",
    { ...stop, reason: `${stop.reason}, and in ${context.mode} there is no way to ask` },
    parts,
  );
}

export function answerWith(
  decision: Effect,
  { reason, rule }: Pick<Finding, "reason" | "rule">,
  parts: readonly Part[],
): Answer {
  const because = decision === "allow" ? undefined : rule?.reason;
  const origin = rule?.file === undefined ? "" : ` (${rule.file}${rule.line === undefined ? "" : `:${rule.line}`})`;
  const message = `${because === undefined ? "" : `${because} `}permc: ${reason}${origin}`;
  return { decision, reason: because ?? reason, ...(rule && { rule }), message, parts };
}

/** The strictest remark on each command, however often a loop repeats it. */
function partsOf(remarks: readonly Remarked[], line = ""): Part[] {
  const bySpan = new Map<string, Part>();
  for (const { span, ...finding } of remarks) {
    const key = `${span.start} ${span.end}`;
    const part = { ...finding, ...span, text: line.slice(span.start, span.end) };
    const earlier = bySpan.get(key);
    if (!earlier || stricter(earlier, part) === part) bySpan.set(key, part);
  }
  return [...bySpan.values()].sort((a, b) => a.start - b.start);
}
