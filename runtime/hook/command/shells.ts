import type { Field } from "../line/field.js";
import { hasKnownName, TEXT } from "../line/holes.js";
import type { Stdin } from "../line/reading.js";
import type { Launch } from "./launch.js";

const STREAM = /^\/(?:dev\/fd\/|proc\/\w+\/fd\/)/;

/** What `sh`, `bash` and their like run: a string, a file, or their standard input. */
export function shellLaunches(args: readonly Field[], stdin: Stdin | undefined): Launch[] {
  let letters = "";
  let at = 0;
  for (let text; /^[-+]/.test((text = args[at]?.text ?? "")); at++) {
    if (/^--(?:version|help)$/.test(text)) return [];
    if (!text.startsWith("--")) letters += text;
    if (text === "--command") letters += "c";
    if (/^[-+][a-zA-Z]*[oO]$|^--(?:rcfile|init-file)$/.test(text)) at++;
  }
  const [first, ...rest] = args.slice(at);
  const environment = [{ text: `0=${rest[0]?.text ?? TEXT}` }];
  if (letters.includes("c")) return first ? [{ kind: "code", text: first.text, environment, args: rest.slice(1) }] : [];
  if (letters.includes("n")) return [];
  if (!first || letters.includes("s"))
    return inputLaunches(stdin).map((launch) => ({ ...launch, args: args.slice(at) }));
  return scriptLaunches(first, stdin).map((launch) => ({ ...launch, args: rest }));
}

export function scriptLaunches({ text }: Field, stdin: Stdin | undefined): Launch[] {
  if (text === "/dev/stdin" || text === "/dev/fd/0") return inputLaunches(stdin);
  if (STREAM.test(text) || !hasKnownName(text))
    return [{ kind: "unknown", reason: "it runs a script that is not known" }];
  return [{ kind: "file", path: text }];
}

export function inputLaunches(stdin: Stdin | undefined): Launch[] {
  if (!stdin) return [];
  if (stdin.text === undefined) return [{ kind: "unknown", reason: "a shell runs whatever is piped to it" }];
  return [{ kind: "code", text: stdin.text, fromStdin: true }];
}
