import { quote } from "../../grammar/quote.js";
import { type Check, deadSeverity, eachPattern } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { patternOf, type WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";

const CLASS = /(?<!\\)\[.*\]/;

export const literalBrackets: Check = {
  slug: "literal-brackets",
  summary: "Brackets that are part of a file's name are read as a character class.",
  isConclusive: true,
  run: eachPattern((rule, context) => {
    const { content = "" } = rule;
    if (!content.includes("[") || !patternOf(rule, "path")) return undefined;
    const segments = content.split("/");
    const isName = segments.map((it, at) => CLASS.test(it) && isFileName(segments.slice(0, at + 1), rule, context));
    const name = segments[isName.indexOf(true)];
    if (name === undefined) return undefined;
    const escaped = segments.map((it, at) => (isName[at] ? it.replaceAll(/(?<!\\)[[\]]/g, "\\$&") : it));
    const meant = withContent(rule, escaped.join("/"));
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} misses ${code(name)}: in a path, brackets match one of the characters between them`,
      help: `escape them: write ${code(rule.origin ? quote(meant) : JSON.stringify(meant))}`,
      fix: repairGuard(rule, meant),
    };
  }),
};

/** Whether the last segment names a file as it is written. The disk says so, unless a wildcard hides where to look. */
function isFileName(segments: readonly string[], { isNative }: WrittenRule, context: CheckContext): boolean {
  const last = segments.at(-1) ?? "";
  if (/\[\.\.\.\w+\]/.test(last)) return true;
  const path = segments.join("/").replaceAll(/\\(?=[[\]])/g, "");
  if (context.projectHas(isNative ? path.replace(/^\//, "") : path)) return true;
  return (segments.length === 1 || /[*?]|^~/.test(path)) && isRouteParameter(last);
}

/** `[id]` or `[slug].tsx`. The letters of a real class, such as `[abc]` or `[Mm]`, are in order. */
function isRouteParameter(segment: string): boolean {
  const letters = /^\[([a-z]\w+)\](?:\.[\w*]+)?$/.exec(segment)?.[1]?.toLowerCase();
  return letters !== undefined && letters.split("").toSorted().join("") !== letters;
}
