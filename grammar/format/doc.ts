import { createRequire } from "node:module";
import type * as PrettierDoc from "prettier/doc";

export type Doc = PrettierDoc.builders.Doc;
export type Builders = typeof PrettierDoc.builders;

/** Loaded on first use and synchronously, so that a command that formats nothing never pays for it. */
export function prettierDoc(): typeof PrettierDoc {
  return createRequire(import.meta.url)("prettier/doc");
}
