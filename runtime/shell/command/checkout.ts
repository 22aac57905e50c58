// Which files git tracks, and which it ignores. Both are read from git's own files.
import ignore, { type Ignore } from "ignore";
import { baseName, hasHole, parentOf, relativeTo, type Text } from "../../core/index.js";
import { pathFrom, type Reader } from "../context/frame.js";

/** The folder that holds the nearest `.git`. */
export function repositoryOf(folder: Text, { workspace }: Reader): string | undefined {
  for (let at = folder; !hasHole(at); at = parentOf(at)) {
    if (workspace.disk.realPath(pathFrom(at, ".git"))) return at;
    if (at === "/") break;
  }
  return undefined;
}

const indexes = new WeakMap<Reader, Map<string, ReturnType<typeof trackedFiles>>>();

/** Whether git may have a copy of the file. The index is read once for a line. */
export function isTracked(path: string, reader: Reader): boolean {
  const top = repositoryOf(parentOf(path), reader);
  if (top === undefined) return false;
  const known = indexes.get(reader) ?? new Map<string, ReturnType<typeof trackedFiles>>();
  const has = known.get(top) ?? trackedFiles(top, reader);
  indexes.set(reader, known.set(top, has));
  return has(relativeTo(top, path) ?? "", false);
}

/** Git's index spells each tracked path out, but for version 4. Where it cannot be searched, every file may be tracked. */
export function trackedFiles(root: Text, reader: Reader): (path: string, isFolder: boolean) => boolean {
  const { disk } = reader.workspace;
  const top = repositoryOf(root, reader);
  if (top === undefined) return () => true;
  const linked = /^gitdir: (.*)/.exec(disk.text(`${top}/.git`) ?? "")?.[1];
  const folder = linked === undefined ? `${top}/.git` : pathFrom(top, linked.trim());
  const index = disk.text(`${folder}/index`) ?? (disk.realPath(`${folder}/index`) ? undefined : "DIRC");
  const isPlain =
    index?.startsWith("DIRC") && index[7] !== "\x04" && !disk.names(folder)?.some((it) => it.startsWith("sharedindex"));
  return (path, isFolder) => {
    const tracked = `${relativeTo(top, root)}/${path}`.replace(/^\//, "");
    if (baseName(path) === ".git") return false;
    return !isPlain || /[^ -~]/.test(tracked) || index?.includes(isFolder ? `${tracked}/` : `${tracked}\0`) === true;
  };
}

type Listing = "ignored" | "brought back" | undefined;

/** The kinds of ignore file that ripgrep and its kin read. */
const IGNORE_FILES = [".rgignore", ".fdignore", ".ignore", ".gitignore"];

/**
 * What the ignore files say of a path below `root`. Not every tool reads those that are not git's, so they can only
 * bring a path back, even a hidden one. The user's global patterns are not read, so a search is taken to reach more than it may.
 */
export function ignoreLists(root: Text, reader: Reader): (path: string, isFolder: boolean) => Listing {
  const { disk } = reader.workspace;
  const top = repositoryOf(root, reader);
  const chains = new Map<string, readonly { folder: string; kind: string; patterns: Ignore }[]>();
  const chainOf = (folder: string): NonNullable<ReturnType<typeof chains.get>> => {
    const known = chains.get(folder);
    if (known) return known;
    const own = IGNORE_FILES.flatMap((kind) => {
      const text = disk.text(`${folder}/${kind}`);
      return text ? { folder, kind, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) } : [];
    });
    // Git's lists end at the top of a repository.
    const isTop = disk.realPath(`${folder}/.git`) !== undefined;
    const above = folder === "/" ? [] : chainOf(parentOf(folder));
    const chain = [...own, ...above.filter(({ kind }) => !isTop || kind !== ".gitignore")];
    chains.set(folder, chain);
    return chain;
  };
  const listingOf = (whole: string, isFolder: boolean): Listing => {
    const verdicts = chainOf(parentOf(whole)).map(({ folder, kind, patterns }) => ({
      isGit: kind === ".gitignore",
      ...patterns.test(`${relativeTo(folder, whole)}${isFolder ? "/" : ""}`),
    }));
    const nearest = verdicts.find(({ isGit, ignored, unignored }) => isGit && (ignored || unignored));
    if (nearest?.unignored || verdicts.some(({ isGit, unignored }) => !isGit && unignored)) return "brought back";
    return nearest && "ignored";
  };
  // To name an ignored folder is to search it.
  const heedsGit = top !== undefined && (root === top || listingOf(root, true) !== "ignored");
  return (path, isFolder) => {
    const listing = listingOf(`${root}/${path}`, isFolder);
    return listing === "ignored" && !heedsGit ? undefined : listing;
  };
}
