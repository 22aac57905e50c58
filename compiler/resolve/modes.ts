import type { Name } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import { isModeName, type ModeName, MODES } from "../../runtime/call.js";
import { replaceWith } from "../diagnostics/reporter.js";
import { problems } from "./problems.js";
import type { Surroundings } from "./surroundings.js";

export function resolveMode(name: Name | undefined, { file, reporter }: Surroundings): ModeName | undefined {
  if (name === undefined) return undefined;
  if (isModeName(name.text)) return name.text;
  const location = file.source.locate(name);
  const guess = suggest(name.text, MODES);
  reporter.report(problems.unknownMode(name.text, guess), location, guess ? replaceWith(guess, location) : undefined);
  return undefined;
}
