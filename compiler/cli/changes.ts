import type { FileChange } from "../project/build/write-files.js";
import { printable } from "../text.js";
import { displayPath } from "./policy-file.js";

/** Such as `wrote a, b; removed c`. The last change to a file counts. Empty if there are none. */
export function describeChanges(changes: readonly FileChange[], [write, remove] = ["wrote", "removed"]): string {
  const verbs = new Map(changes.map(({ path, text }) => [displayPath(path), text === undefined ? remove : write]));
  return [write, remove]
    .flatMap((verb) => {
      const files = [...verbs.keys()].filter((file) => verbs.get(file) === verb).sort();
      return files.length > 0 ? `${verb} ${printable(files.join(", "))}` : [];
    })
    .join("; ");
}
