import type { Argument } from "../argument.js";

const PRINT = /^(?:\d+(?:,\d+)?)?p(?:;\s*(?:\d+(?:,\d+)?)?p)*$/;
const SUBSTITUTION = /^s\/[^/;]*\/[^/;]*\/[gpiImM]*[1-9]?[gpiImM]*$/;

/** Whether this `sed` only prints lines or makes one substitution, which may touch files only when `editing`. */
export function isPlainSed(args: readonly Argument[], editing: boolean): boolean {
  if (args.some((arg) => arg.glob || arg.unknown)) return false;
  const texts = args.slice(1).map((arg) => arg.text);
  const flags = texts.filter((text) => text.startsWith("-"));
  const [script = "", ...files] = texts.filter((text) => !text.startsWith("-"));
  if (PRINT.test(script)) return flags.length > 0 && flags.every((flag) => /^-[Erz]*n[Erz]*$/.test(flag));
  const safe = editing ? /^-[Eri]+$/ : /^-[Er]+$/;
  return SUBSTITUTION.test(script) && flags.every((flag) => safe.test(flag)) && (editing || files.length === 0);
}
