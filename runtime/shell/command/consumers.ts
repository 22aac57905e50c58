// Whether a credential that one command prints is still shown once the next command of a pipeline has read it.
import { textsOf } from "../context/fields.js";
import { isPublicVariable } from "../context/variables.js";
import type { Command } from "./command.js";
import { setting } from "./meaning.js";

/** Whether `consumer` prints nothing secret of what `source` prints. */
export function hidesInput(consumer: Command, source: Command): boolean {
  const { program, options, operands, isTrusted, meanings } = consumer;
  const given = (...wanted: string[]) => options.find(({ names }) => names.some((name) => wanted.includes(name)));
  if (!isTrusted || program === "wc") return isTrusted;
  if (meanings[0].spec.names.length > 0 && given("--password-stdin", "--with-token")) return true;
  const isSearch = /^(?:e?grep|rg)$/.test(program);
  if (isSearch && given("-q", "-c")) return true;
  if (!/^(?:env|printenv)$/.test(source.program) || source.operands.length > 0) return false;
  // The list of variables, cut down to their names or to some that are known to be public.
  if (program === "cut") return /^cut(?:-d=-f1|-f1-d=)$/.test(textsOf(consumer.words).join(""));
  const names = operands[0]?.text.replaceAll(/[\\^()=]/g, "").split("|") ?? [];
  const isPlain = operands.length === 1 && options.every((it) => it === given("-E"));
  return isSearch && isPlain && names.every(isPublicVariable);
}

/** Whether it only passes on some lines of its input, as `sort` and `head` do. */
export function passesLines({ meanings: [meaning], isTrusted, does }: Command): boolean {
  return isTrusted && does.every((it) => it === "reads") && setting(meaning, "output") === "lines";
}
