/* Before an edited text is written, it is parsed again and compared with what was meant. */
import { isDeepStrictEqual } from "node:util";
import { parse } from "../../../grammar/index.js";

/** Throws unless `read` gives `meant`. A mismatch is a fault in permc, which must not reach the user's file. */
export function requireReadBack(what: string, read: () => unknown, meant: unknown): void {
  let cause: unknown;
  try {
    if (isDeepStrictEqual(read(), meant)) return;
  } catch (failure) {
    cause = failure;
  }
  throw new Error(`the new text of ${what} does not read back as it was meant, so nothing was written`, { cause });
}

/** What a policy says, without its layout. */
export function policyContent(text: string): unknown {
  const { tree, problems } = parse(text);
  const isLayout = (key: string) => key === "start" || key === "end" || key === "raw";
  return {
    statements: JSON.stringify(tree.statements, (key, value: unknown) => (isLayout(key) ? undefined : value)),
    comments: tree.comments.map((comment) => comment.text.trimEnd()).sort(),
    problems: problems.length,
  };
}
