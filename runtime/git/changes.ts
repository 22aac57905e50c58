// What a command does to the checked-out branch and to git's settings, for the commands after it on the same line.
import { hasHole, type RunAction, TEXT, type Text } from "../core/index.js";
import { normalKey, type Setting } from "./config.js";

export interface Checkout {
  /** The branches that it may leave checked out. There are none for a detached head. */
  readonly heads: readonly Text[];
  /** It may also succeed and leave the branch as it was. */
  readonly mayStay?: boolean;
}

/** Whether the name is that of a branch, here or at a remote, or of a file. */
export type Lookup = (name: string) => "branch" | "remote" | "file" | undefined;

export function isGit({ program }: RunAction): boolean {
  return program === "git" || program === "hub";
}

function optionOf({ options }: RunAction, ...wanted: string[]) {
  // The program's own `-c` and `-C` come before the subcommand, which has options of the same names.
  return options.findLast((it) => !("depth" in it && it.depth === 0) && it.names.some((name) => wanted.includes(name)));
}

/** Undefined for a command that leaves the branch alone. */
export function checkoutBy(run: RunAction, lookUp: Lookup): Checkout | undefined {
  const command = [run.program, ...run.subcommands].join(" ");
  const operands = run.operands.map(({ text }) => text);
  const [first = "", second] = operands;
  if (/^(?:gh pr|glab mr) checkout|^gh issue develop|^git (?:bisect|stash branch)/.test(command))
    return { heads: [TEXT], mayStay: true };
  if (!isGit(run)) return undefined;
  switch (run.subcommands[0]) {
    case "switch":
    case "checkout":
      return switchBy(run, operands, lookUp);
    case "rebase": {
      const branch = optionOf(run, "--root") ? operands[0] : second;
      if (optionOf(run, "--continue", "--abort", "--skip")) return { heads: [TEXT], mayStay: true };
      return branch === undefined ? undefined : { heads: [branch], mayStay: true };
    }
    case "branch":
      return optionOf(run, "--move", "-M") ? { heads: [second ?? first], mayStay: true } : undefined;
    case "symbolic-ref":
      return second === undefined ? undefined : { heads: [second.replace("refs/heads/", "")], mayStay: true };
    case "init":
      return { heads: [TEXT], mayStay: true };
    default:
      return undefined;
  }
}

function switchBy(run: RunAction, operands: readonly Text[], lookUp: Lookup): Checkout | undefined {
  if (optionOf(run, "--help")) return undefined;
  const created = optionOf(run, "-c", "-C", "-b", "-B", "--orphan")?.value?.text;
  if (created !== undefined) return { heads: [created] };
  if (optionOf(run, "--detach", "-d")) return { heads: [] };
  const [name] = operands;
  if (name === undefined) return undefined;
  // `-` and `@{-1}` are whatever was checked out before.
  if (hasHole(name) || name === "-" || name.includes("@{")) return { heads: [TEXT], mayStay: true };
  if (optionOf(run, "--track", "-t")) return { heads: [name.replace(/^(?:refs\/)?(?:remotes\/)?[^/]+\//, "")] };
  if (run.subcommands[0] === "switch") return { heads: [name] };
  const dashes = run.words.findIndex(({ text }) => text === "--");
  const namesPaths = operands.length > 1 || (dashes >= 0 && dashes < run.words.length - 1);
  if (namesPaths || optionOf(run, "--patch", "--pathspec-from-file") || /^(?:HEAD|@)$/.test(name)) return undefined;
  const found = lookUp(name);
  if (found === "file") return undefined;
  // An unknown name may be a branch that is fetched first, a commit, or a file that is gone.
  return found === "branch" ? { heads: [name] } : { heads: found === "remote" ? [] : [name], mayStay: !found };
}

const PUSH_KEYS =
  /^(?:push\.default$|remote\.(?:pushdefault|.*\.(?:push|mirror))$|branch\..*\.(?:merge|(?:push)?remote)$)/s;

/** The settings of a command's own `-c` options. Undefined if they cannot be known. */
export function ownSettings(run: RunAction): Setting[] | undefined {
  const texts = run.options.flatMap(({ names, value }) => (names.includes("-c") ? (value?.text ?? []) : []));
  const settings = texts.map((text) => {
    const [key = "", ...value] = text.split("=");
    return { key: normalKey(key), value: value.length > 0 ? value.join("=") : "true" };
  });
  const isOpaque = run.options.some(({ names }) => names.includes("--config-env"));
  return isOpaque || settings.some(({ key }) => hasHole(key) || key.startsWith("include")) ? undefined : settings;
}

/** The settings that an earlier command may have made. Undefined if they cannot be known. */
export function settingsBy(run: RunAction): Setting[] | undefined {
  if (!isGit(run)) return [];
  const [subcommand] = run.subcommands;
  const [first = "", second] = run.operands.map(({ text }) => text);
  if (subcommand === "config") {
    const key = normalKey(first);
    const isRead = run.does.every((it) => it === "reads") && run.described;
    if (isRead || (/\./.test(key) && !hasHole(key) && !PUSH_KEYS.test(key) && !key.startsWith("include"))) return [];
    return second === undefined || !PUSH_KEYS.test(key) ? undefined : [{ key, value: second, isConditional: true }];
  }
  if (subcommand === "remote") return optionOf(run, "--mirror") ? undefined : [];
  return [];
}

/** The upstream that a command may give to a branch: the remote's `main`, for `git switch -c x origin/main`. */
export function upstreamBy(run: RunAction): Text | undefined {
  if (!isGit(run) || !/^(?:switch|checkout|branch)$/.test(run.subcommands[0] ?? "")) return undefined;
  const isNew = optionOf(run, "-c", "-C", "-b", "-B") !== undefined;
  const start = optionOf(run, "--set-upstream-to")?.value ?? run.operands[isNew ? 0 : 1];
  return start?.text.replace(/^(?:refs\/)?(?:remotes\/)?[^/]+\//, "");
}
