import type { Value } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import { isTargetName, TARGET_NAMES, type TargetName } from "../../runtime/targets/names.js";
import { replaceWith } from "../diagnostics/reporter.js";
import type { ResolveContext } from "./context.js";
import type { Located } from "./policy.js";
import { problems } from "./problems.js";

/** The targets that a `target` statement names. Its words are the targets' own names, and never `let` names. */
export function resolveTargetNames(value: Value, { file, isEntry, reporter }: ResolveContext): Located<TargetName>[] {
  if (!isEntry) {
    reporter.report(problems.entryOnly("target"), file.source.locate(value));
    return [];
  }
  return (value.kind === "list" ? value.items : [value]).flatMap((item) => {
    const location = file.source.locate(item);
    if (isTargetName(item.text)) return { value: item.text, location };
    const guess = suggest(item.text, TARGET_NAMES);
    const fix = guess ? replaceWith(guess, location) : undefined;
    reporter.report(problems.unknownTarget(item.text, guess), location, fix);
    return [];
  });
}
