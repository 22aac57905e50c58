// Most calls are ones on which the hook has nothing to add. The screen recognises the plainest of them before the engine
// is loaded. It never answers: it either shows that the engine would be silent, or hands the call on.

export interface Screen {
  /** A regex for the tools whose calls always go to the engine. */
  readonly tools: string;
  /** Every path that a deny or ask rule covers holds one of these, in lowercase. */
  readonly needles: readonly string[];
  /** By a program's name, sets of words. A command that has all of a set goes to the engine. `*` is every program. */
  readonly triggers: Readonly<Record<string, readonly (readonly string[])[]>>;
}

interface Request {
  readonly tool_name: unknown;
  readonly tool_input: Readonly<Record<string, unknown>>;
  readonly cwd: string;
}

/** `renderHook` copies the text of this function into the generated file, so it can use nothing from outside itself. */
export function screensOut(
  { tool_name: tool, tool_input: input, cwd }: Request,
  { tools, needles, triggers }: Screen,
  fs: Pick<typeof import("node:fs"), "lstatSync" | "realpathSync">,
): boolean {
  if (typeof tool !== "string" || !tool || input.constructor !== Object || new RegExp(tools, "s").test(tool))
    return false;
  const line = input["command"];
  const text = JSON.stringify([cwd, line, input["file_path"], input["notebook_path"], input["path"]]).toLowerCase();
  const isGuarded = (name: string) => needles.some((needle) => name.includes(needle));
  if (/[^ -~]/.test(text) || isGuarded(text)) return false;
  if (tool !== "Bash") return true;
  if (typeof line !== "string" || line.length > 1000) return false;

  // A file that exists may be a symlink to one that a rule covers. A short option may have a file's name attached.
  const mayBeGuarded = (word: string) => {
    const tails = /^-\w/.test(word) ? Array.from(word, (_, at) => word.slice(at)) : [word];
    const paths = tails.flatMap((tail) => [tail, ...tail.split(/[=:@,]/)]).filter(Boolean);
    return paths.some((path) => fs.lstatSync(`${cwd}/${path.split("/", 1)[0]}`, { throwIfNoEntry: false }));
  };
  if (needles.length > 0 && (fs.realpathSync.native(cwd) !== cwd || line.includes(".."))) return false;
  return line.split(/ (?:&&|\|\|?) |; /).every((command) => {
    if (!/^(?!git-)[a-z][a-z\d-]*(?: (?:[\w./:=@%+,-]+|"[\w ./:=@%+,-]*"|'[\w ./:=@%+,-]*'))*(?: 2>&1)?$/.test(command))
      return false;
    const [name = "", ...args] = (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) =>
      word.replaceAll(/["']/g, ""),
    );
    const words = args.join(" ").split(" ");
    const isTriggered = (key: string) =>
      Object.hasOwn(triggers, key) && triggers[key]?.some((set) => set.every((word) => words.includes(word)));
    if (isTriggered("*") || isTriggered(name) || (name === "git" && args[0]?.startsWith("-"))) return false;
    return needles.length === 0 || !args.some(mayBeGuarded);
  });
}
