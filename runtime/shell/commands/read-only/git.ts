import { lists, splitFlag } from "../words.js";
import type { Flags, Form } from "./form.js";

const KNOWN_FORMAT = /^(?:|oneline|short|medium|full|fuller|raw|email)$|^t?format:|%/;

/** A subcommand of git. They all take a count such as `-5`. */
export function git(flags: Flags, accepts?: Form["accepts"]): Form {
  return { flags: { shorthand: /^-\d+$/, ...flags }, accepts };
}

/** Showing a signature runs the signing program, and a format that is only a name may be configured to show one. */
export function verifiesNoSignature(texts: readonly string[]): boolean {
  return texts.every((text, at) => {
    const [name, value = texts[at + 1] ?? ""] = splitFlag(text);
    if (/%[-+ ]?G/.test(text) || (lists("--format --pretty --sort", name) && value.includes("signature"))) return false;
    return !lists("--format --pretty", name) || KNOWN_FORMAT.test(value);
  });
}
