/* Finds the patterns that the runtime can match without a regex. */
import type { Glob, HostPattern, PathToken } from "../../../../runtime/core/index.js";
import type { Row } from "../../../../runtime/targets/claude/rows/format.js";
import type { Gap, Tail } from "../../../../runtime/targets/claude/rows/shortcut.js";
import type { PathPattern } from "../../../../runtime/targets/claude/rules/pattern.js";

type Shortcut = Pick<Row, "tail" | "needle" | "around">;

export function globShortcut({ literals, optionalTail }: Glob): Shortcut | undefined {
  if (literals.length === 1) return { tail: "none" };
  const [needle, ...more] = literals.slice(1).filter(Boolean);
  if (needle === undefined) return { tail: optionalTail ? "words" : "any" };
  if (more.length > 0 || optionalTail) return undefined;
  return { needle, around: ["any", literals.at(-1) === "" ? "any" : "none"] };
}

export function hostShortcut({ subdomains, labels }: HostPattern): Shortcut | undefined {
  const [prefix, needle, ...more] = labels
    .map(({ literals }) => literals.join("*"))
    .join(".")
    .split("*");
  if (labels.length === 0 || more.length > 0) return undefined;
  if (needle === undefined) return subdomains ? { needle: `.${prefix}`, around: ["some", "none"] } : { tail: "none" };
  return subdomains || needle === "" ? undefined : { needle, around: ["label", "none"] };
}

const PATH_SHAPE = /^(?<prefix>[^*?]*)(?:(?<gap>\*\*\/\*|\*\*\/|\*)(?<needle>[^*?]+))?(?<ending>\*\*\/\*|\*)?$/;
const PATH_GAPS = new Map<string | undefined, Gap>([
  ["*", "segment"],
  ["**/", "segments"],
  ["**/*", "path"],
]);

export function pathShortcut({ anchor, segments, directoryOnly }: PathPattern): Shortcut | undefined {
  const written = anchor + segments.map((it) => (it === "**" ? it : it.map(writeToken).join(""))).join("/");
  const shape = PATH_SHAPE.exec(written)?.groups;
  // A star that is a whole segment needs a character, which no gap does.
  if (!shape || directoryOnly || written.includes("/*/")) return undefined;
  const { prefix = "", needle, ending } = shape;
  const gap = PATH_GAPS.get(shape["gap"]);
  const tail: Tail = ending === undefined ? "segments" : (needle ?? prefix).endsWith("/") ? "entry" : "any";
  return gap ? { needle, around: [gap, tail] } : { tail };
}

/** A question mark stands for whatever has no shortcut. */
function writeToken(token: PathToken): string {
  return token.kind === "star" ? "*" : token.kind === "text" && !token.text.includes("*") ? token.text : "?";
}
