// Most calls are ones on which the hook has nothing to add. The screen recognises the plainest of them before the engine
// is loaded. It never answers: it either shows that the engine would be silent, or hands the call on.

export interface Screen {
  /** A regex for the tools whose calls always go to the engine. */
  readonly tools: string;
  /** Every path that a deny or ask rule, or any rule of the hook's, covers holds one of these, in lowercase. */
  readonly needles: readonly string[];
  /** By anchor, the literal starts of those rules. One that is a symlink makes its rule cover other paths too. */
  readonly starts: Tree;
  /** A regex for the options with which a command's operands start from another directory. */
  readonly movingOptions: string;
  /** By a program's name, sets of words. A command that has all of a set goes to the engine. `*` is every program. */
  readonly triggers: Readonly<Record<string, readonly (readonly string[])[]>>;
}

export interface Tree {
  [name: string]: Tree;
}

interface Request {
  readonly tool_name: unknown;
  readonly tool_input: Readonly<Record<string, unknown>>;
  readonly cwd: string;
}

/** `renderHook` copies the text of this function into the generated file, so it can use nothing from outside itself. */
export function screensOut(
  { tool_name: tool, tool_input: input, cwd }: Request,
  { tools, needles, starts, movingOptions, triggers }: Screen,
  { home, root }: { readonly home: string | undefined; readonly root: string },
  fs: Pick<typeof import("node:fs"), "lstatSync" | "realpathSync">,
): boolean {
  if (typeof tool !== "string" || !tool || input.constructor !== Object || new RegExp(tools, "s").test(tool))
    return false;
  const line = input["command"];
  const text = JSON.stringify([cwd, line, input["file_path"], input["notebook_path"], input["path"]]).toLowerCase();
  if (/[^ -~]/.test(text) || needles.some((needle) => text.includes(needle))) return false;
  if (tool !== "Bash") return true;
  if (typeof line !== "string" || line.length > 1000 || /[^ -~]/.test(line)) return false;

  const paths: string[] = [];
  const isPlain = (command: string) => {
    if (!/^(?!git-)[a-z][a-z\d-]*(?: (?:[\w./:=@%+,-]+|"[^"$`\\!]*"|'[^']*'))*(?: 2>&1)?$/.test(command)) return false;
    const [name = "", ...args] = (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) =>
      /^["']/.test(word) ? word.slice(1, -1) : word,
    );
    const words = args.join(" ").split(" ");
    const isTriggered = (key: string) =>
      Object.hasOwn(triggers, key) && triggers[key]?.some((set) => set.every((word) => words.includes(word)));
    // A short option may have a file's name attached.
    const tails = args.flatMap((word) => (/^-\w/.test(word) ? Array.from(word, (_, at) => word.slice(at)) : word));
    paths.push(...tails.flatMap((tail) => [tail, ...tail.split(/[=:@,;<]/)]));
    return !isTriggered("*") && !isTriggered(name) && !(name === "git" && args[0]?.startsWith("-"));
  };
  if (!line.split(/ (?:&&|\|\|?) |; /).every(isPlain)) return false;
  if (needles.length === 0) return true;

  // Without the needles in it, a path can be covered only by way of a symlink, or from outside this directory.
  const hasLink = (directory: string, tree: Tree): boolean =>
    Object.entries(tree).some(([name, below]) => {
      const entry = fs.lstatSync(`${directory}/${name}`, { throwIfNoEntry: false });
      return entry && (entry.isSymbolicLink() || (entry.isDirectory() && hasLink(`${directory}/${name}`, below)));
    });
  const treeOf = (path: string) => path.split("/").reduceRight<Tree>((below, name) => ({ [name]: below }), {});
  if ((home === undefined && starts["~/"]) || !`${cwd}/`.startsWith(`${root}/`)) return false;
  if (fs.realpathSync.native(cwd) !== cwd || line.includes("..") || new RegExp(movingOptions).test(line)) return false;
  const relative = paths.map((path) => (path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path));
  if (relative.some((path) => /^[/~]/.test(path) || hasLink(cwd, treeOf(path)))) return false;
  const anchors = Object.entries({ "//": "", "~/": home ?? "", "/": root });
  return paths.length === 0 || !anchors.some(([anchor, directory]) => hasLink(directory, starts[anchor] ?? {}));
}
