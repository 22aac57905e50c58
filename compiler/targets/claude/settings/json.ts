import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Fault } from "./shape.js";

export interface Json {
  /** As much as could be read; undefined for an empty file. */
  readonly tree: Node | undefined;
  /** What makes it other than a strict JSON object. */
  readonly faults: readonly Fault[];
}

const START = { offset: 0, length: 0 };

export function readJson(text: string): Json {
  if (text.includes("\0")) return unreadable("an encoding other than UTF-8", "save the file as UTF-8");
  try {
    // A space in place of the byte order mark keeps the offsets.
    return parse(text.replace(/^\uFEFF/, " "));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unreadable("nesting too deep to read", "flatten the file");
  }
}

function parse(text: string): Json {
  const errors: ParseError[] = [];
  const strict = parseTree(text, errors, { disallowComments: true, allowEmptyContent: true });
  const realErrors: ParseError[] = [];
  const tree = errors.length === 0 ? strict : parseTree(text, realErrors, { allowTrailingComma: true });
  const [broken] = realErrors;
  // After a real syntax error, later errors mostly follow from it.
  const faults = errors.filter(({ offset }) => !broken || offset < broken.offset).map((it) => jsoncFault(it, text));
  if (broken) faults.push(syntaxFault(broken));
  else if (tree && tree.type !== "object") {
    faults.push({ cause: "a top level that is not an object", help: "put the settings in `{ }`", at: tree });
  }
  return { tree, faults };
}

/** The two things that JSON with comments allows and Claude Code does not. */
function jsoncFault(error: ParseError, text: string): Fault {
  if (printParseErrorCode(error.error) === "InvalidCommentToken") {
    return { cause: "a comment", help: "settings are strict JSON: remove every comment", at: error };
  }
  const at = { offset: text.lastIndexOf(",", error.offset), length: 1 };
  return { cause: "a trailing comma", help: "settings are strict JSON: remove every comma before `]` or `}`", at };
}

function syntaxFault(at: ParseError): Fault {
  const words = printParseErrorCode(at.error).replaceAll(/(?<=.)[A-Z]/g, " $&");
  return { cause: `invalid JSON (${words.toLowerCase()})`, help: "correct the JSON here", at };
}

function unreadable(cause: string, help: string): Json {
  return { tree: undefined, faults: [{ cause, help, at: START }] };
}
