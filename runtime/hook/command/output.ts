import { likelyTexts } from "../line/world.js";
import { type Invocation, textsOf } from "./invocation.js";

const PRINTS_OPERANDS = /^(?:echo|printf|ls|realpath|readlink|git ls-files)$/;

/** Words that a command is likely to print, where its arguments say so. */
export function likelyOutput(invocation: Invocation): readonly string[] {
  const { parse, args, name } = invocation;
  if (name === "find") return foundNames(invocation);
  if (/^(?:e?grep|rg)$/.test(name)) return filteredNames(invocation);
  if (!PRINTS_OPERANDS.test(parse.key)) return [];
  return (name === "echo" ? args.filter(({ text }) => !/^-[neE]+$/.test(text)) : parse.operands).flatMap(likelyTexts);
}

/** `ls -a | grep '^\.env'` prints the name that its pattern spells. */
function filteredNames({ parse: { operands, options } }: Invocation): string[] {
  const isFilter = operands.length === 1 && options.every(({ names }) => /^-[EFix]$/.test(names[0] ?? ""));
  return isFilter ? textsOf(operands).map((pattern) => pattern.replaceAll(/[\\^$]/g, "")) : [];
}

/** The directories that `find` searches. */
export function findRoots({ args }: Invocation): string[] {
  const texts = textsOf(args).filter((text) => !/^-[HLPE]$/.test(text));
  const end = texts.findIndex((text) => /^[-(!]/.test(text));
  const roots = end < 0 ? texts : texts.slice(0, end);
  return roots.length > 0 ? roots : ["."];
}

/** Each root, and in it each name that `find` looks for. These are patterns. */
export function foundNames(invocation: Invocation): string[] {
  const texts = textsOf(invocation.args);
  const isWanted = (at: number) => !/^(?:!|-not)$/.test(texts[at - 2] ?? "") && texts[at + 1] !== "-prune";
  const valuesOf = (test: RegExp) => texts.filter((_, at) => test.test(texts[at - 1] ?? "") && isWanted(at));
  const paths = valuesOf(/^-i?(?:path|wholename)$/);
  const names = [...valuesOf(/^-i?name$/), ...paths.flatMap((path) => (path.startsWith("*/") ? path.slice(2) : []))];
  const roots = findRoots(invocation).slice(0, 16);
  return [...paths, ...roots.flatMap((root) => [root, ...names.map((name) => `${root}/${name}`)])];
}
