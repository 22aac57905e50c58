import { posix } from "node:path";
import { INTERPRETERS } from "../knowledge/runners.js";
import type { Field } from "../line/field.js";
import { pathFrom } from "../line/paths.js";
import type { Invocation } from "./invocation.js";

/** Where a command runs, and the directories from which a rule's author would write a path. */
export interface Whereabouts {
  readonly cwd: string;
  readonly root: string;
  readonly home: string;
}

/** The other ways to run the same file: `./deploy.sh`, `bash deploy.sh`, and either of them from the project root. */
export function scriptSpellings({ name, words, parse }: Invocation, { cwd, root }: Whereabouts): Field[][] {
  const isInterpreted = interpretersOf(words[parse.firstOperand ?? 0]).includes(name) && !parse.options.some(isCheck);
  const [script, ...args] = words.slice(isInterpreted ? parse.firstOperand : 0);
  const interpreters = interpretersOf(script);
  if (!script || (interpreters.length === 0 && !script.text.includes("/"))) return [];
  const paths = [posix.normalize(script.text), pathFrom(cwd, script.text).replace(`${root}/`, "")];
  const spelled = [...new Set(paths)].flatMap((path) => (path.startsWith("/") ? path : [path, `./${path}`]));
  const starts = spelled.flatMap((path) => [path, ...interpreters.map((interpreter) => `${interpreter} ${path}`)]);
  return starts.map((text) => [{ text }, ...args]);
}

function interpretersOf(script: Field | undefined): readonly string[] {
  return INTERPRETERS.get(posix.extname(script?.text ?? "").slice(1)) ?? [];
}

/** With these, an interpreter checks the script's syntax or runs something else. */
function isCheck({ names }: { readonly names: readonly string[] }): boolean {
  return names.some((name) => /^(?:-[ncm]|--check)$/.test(name));
}
