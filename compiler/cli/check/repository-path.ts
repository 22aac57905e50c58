import { isAbsolute, relative, resolve, sep } from "node:path";
import { nodeHost } from "../../../runtime/node.js";
import { checkoutsOf } from "../../../runtime/targets/claude/paths/worktrees.js";
import { toPosix } from "../../policy/locate.js";

/**
 * A file's path as a code host wants it: from the top of the repository, wherever permc was started. A file outside it
 * keeps its absolute path. Without a repository, the current folder is the top.
 */
export function repositoryPath(file: string): string {
  const path = resolve(file);
  const [checkout] = [".", file].flatMap((from) => checkoutsOf(resolve(from), nodeHost));
  const route = relative(checkout?.root ?? ".", path);
  return route.split(sep)[0] === ".." || isAbsolute(route) ? path : toPosix(route);
}
