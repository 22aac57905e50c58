import type { Name } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import { isModeName, type ModeName } from "../../runtime/call.js";
import { MODES } from "../../runtime/core/index.js";
import { replaceWith } from "../diagnostics/reporter.js";
import type { ResolveContext } from "./context.js";
import { problems } from "./problems.js";

export function resolveMode(name: Name | undefined, { file, reporter }: ResolveContext): ModeName | undefined {
  if (name === undefined) return undefined;
  if (isModeName(name.text)) return name.text;
  const location = file.source.locate(name);
  const guess = suggest(name.text, MODES);
  reporter.report(problems.unknownMode(name.text, guess), location, guess ? replaceWith(guess, location) : undefined);
  return undefined;
}
