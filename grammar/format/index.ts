import type { Parser, Printer, SupportLanguage } from "prettier";
import { DEFAULT_LAYOUT, printPolicy } from "./print.js";
import { type ParsedPolicy, parseOrThrow } from "./source.js";

export const languages: SupportLanguage[] = [
  { name: "perm", parsers: ["perm"], extensions: [".perm"], vscodeLanguageIds: ["perm"] },
];

export const parsers: Record<"perm", Parser<ParsedPolicy>> = {
  perm: { astFormat: "perm", parse: parseOrThrow, locStart: ({ tree }) => tree.start, locEnd: ({ tree }) => tree.end },
};

export const printers: Record<"perm", Printer<ParsedPolicy>> = {
  perm: { print: (path) => printPolicy(path.node), getVisitorKeys: () => [] },
};

export const defaultOptions = DEFAULT_LAYOUT;

export default { languages, parsers, printers, defaultOptions };
