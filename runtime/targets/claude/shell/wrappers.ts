import { baseName } from "../../../core/index.js";
import type { Argument } from "./syntax/line.js";

/** Which of Claude Code's checks look through a wrapper. Each level includes those after it. */
export const ALLOW_RULES = 0;
export const PATH_CHECKS = 1;
export const DENY_RULES = 2;
export type Reach = typeof ALLOW_RULES | typeof PATH_CHECKS | typeof DENY_RULES;

/** A command that runs the command in its arguments. */
export interface Wrapper {
  readonly reach: Reach;
  /** Options that stand alone. */
  readonly switches?: RegExp;
  /** Options that take the next word. */
  readonly valued?: RegExp;
  /** Further options, which only deny and ask rules skip. */
  readonly denyOnlyOptions?: RegExp;
  /** A word of its own before the command. */
  readonly operand?: RegExp;
  /** The option whose value is a command line. */
  readonly script?: RegExp;
  readonly needsOption?: true;
  /** No pattern approves it. */
  readonly opaque?: true;
}

const ANY_OPTION = /^-/;
const END_OF_OPTIONS = /^--$/;
const lenient = (valued?: RegExp): Wrapper => ({ reach: DENY_RULES, switches: ANY_OPTION, ...(valued && { valued }) });
const opaque = (valued?: RegExp): Wrapper => ({ ...lenient(valued), opaque: true });

export const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map(
  Object.entries<Wrapper>({
    timeout: {
      reach: ALLOW_RULES,
      switches: /^(?:--foreground|--preserve-status|--verbose|-v|(?:-[ks]|--kill-after=|--signal=)[\w.+-]+)$/,
      valued: /^(?:-[ks]|--kill-after|--signal)$/,
      denyOnlyOptions: END_OF_OPTIONS,
      operand: /^\d+(?:\.\d+)?[smhd]?$/,
    },
    time: { reach: ALLOW_RULES, denyOnlyOptions: /^-[p-]$/ },
    nice: { reach: ALLOW_RULES, switches: /^-\d+$/, valued: /^-n$/, denyOnlyOptions: END_OF_OPTIONS },
    nohup: { reach: ALLOW_RULES, denyOnlyOptions: END_OF_OPTIONS },
    stdbuf: { reach: ALLOW_RULES, switches: /^-[ioe][LN\d]+$/, needsOption: true },
    command: { reach: ALLOW_RULES, switches: /^-[p-]$/ },
    builtin: { reach: ALLOW_RULES, switches: END_OF_OPTIONS },
    noglob: { reach: ALLOW_RULES },
    env: {
      reach: PATH_CHECKS,
      switches: /^-[i0v]$|^\w+=/,
      valued: /^-u$/,
      denyOnlyOptions: ANY_OPTION,
      script: /^(?:-S|--split-string)$/,
    },
    sudo: lenient(/^(?:-[A-Za-z]*[ugCDhpRrTtU]|--(?:user|group|host|prompt|chdir|role|type))$/),
    doas: lenient(/^-[uC]$/),
    pkexec: lenient(/^--user$/),
    xargs: lenient(/^(?:-[aEdILnPs]|--(?:arg-file|delimiter|max-args|max-procs|max-chars))$/),
    exec: opaque(/^-a$/),
    nocorrect: opaque(),
    watch: opaque(/^(?:-n|--interval)$/),
    setsid: opaque(),
    ionice: opaque(/^-[cnp]$/),
    strace: opaque(/^-[abeEIoOpPsSuX]$/),
    ltrace: opaque(/^-[aAeFlnopsuwx]$/),
    unshare: opaque(/^-[RwSG]$/),
    nsenter: opaque(/^(?:-[tSG]|--target)$/),
    chrt: { ...opaque(), operand: /^\d+$/ },
    taskset: { ...opaque(), operand: /^[\da-fx,-]+$/i },
    flock: { ...opaque(/^-[wE]$/), operand: /./, script: /^(?:-c|--command)$/ },
    script: { ...opaque(), script: /^(?:-[a-z]*c|--command)$/ },
  }),
);

/** `env -C dir` takes a word, but only deny and ask rules know that. */
const DENY_ONLY_VALUED = /^(?:-C|--chdir|--unset)$/;

/** The wrapper that a word names. Only deny and ask rules recognise one by its path. */
export function wrapperNamed(name: string, reach: Reach): Wrapper | undefined {
  const wrapper = WRAPPERS.get(reach === DENY_RULES ? baseName(name) : name);
  return wrapper && wrapper.reach <= reach ? wrapper : undefined;
}

/** Where the command that the wrapper at `at` runs begins; `at` itself if there is none, or none that `reach` sees. */
export function unwrapOnce(args: readonly Argument[], at: number, reach: Reach): number {
  const wrapper = wrapperNamed(args[at]?.text ?? "", reach);
  if (wrapper === undefined) return at;
  let inner = skipOptions(wrapper, args, at + 1, reach);
  if (wrapper.needsOption && inner === at + 1) return at;
  if (wrapper.operand && !wrapper.script?.test(args[inner]?.text ?? "")) {
    if (!wrapper.operand.test(args[inner++]?.text ?? "")) return at;
  }
  if (reach === DENY_RULES) {
    if (wrapper.script?.test(args[inner]?.text ?? "")) inner++;
    while (/^\w+=/.test(args[inner]?.text ?? "")) inner++;
  }
  return inner < args.length && !args[inner]?.text.startsWith("-") ? inner : at;
}

/** Where the innermost command begins. */
export function unwrap(args: readonly Argument[], reach: Reach, from = 0): number {
  for (let at = from; ;) {
    const inner = unwrapOnce(args, at, reach);
    if (inner === at) return at;
    at = inner;
  }
}

/** The innermost command's words. */
export function innermost<Item extends Argument>(args: readonly Item[], reach: Reach): readonly Item[] {
  const at = unwrap(args, reach);
  return at === 0 ? args : args.slice(at);
}

function skipOptions(wrapper: Wrapper, args: readonly Argument[], from: number, reach: Reach): number {
  for (let at = from; ; at++) {
    const text = args[at]?.text;
    if (text === undefined || wrapper.script?.test(text)) return at;
    const isDenyOnly = reach === DENY_RULES && wrapper.denyOnlyOptions?.test(text);
    if (wrapper.valued?.test(text) || (isDenyOnly && DENY_ONLY_VALUED.test(text))) at++;
    else if (!isDenyOnly && !wrapper.switches?.test(text)) return at;
  }
}
