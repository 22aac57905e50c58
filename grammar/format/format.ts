import type { Options } from "prettier";
import { prettierDoc } from "./doc.js";
import plugin from "./index.js";
import { DEFAULT_LAYOUT, printPolicy } from "./print.js";
import { parseOrThrow } from "./source.js";

export { PolicySyntaxError } from "./source.js";

export type FormatOptions = Pick<Options, "printWidth" | "tabWidth" | "useTabs" | "endOfLine">;

/** Formats through prettier. Rejects with a `PolicySyntaxError` if the policy does not parse. */
export async function formatPolicy(source: string, options: FormatOptions = {}): Promise<string> {
  const { format } = await import("prettier");
  return format(source.replace(/^\uFEFF/, ""), { ...options, parser: "perm", plugins: [plugin] });
}

/** What `formatPolicy` gives with no options. */
export function formatPolicySync(source: string): string {
  return prettierDoc().printer.printDocToString(printPolicy(parseOrThrow(source)), DEFAULT_LAYOUT).formatted;
}

const LAYOUT_KEYS = ["printWidth", "tabWidth", "useTabs", "endOfLine"];

/** The layout that prettier's configuration gives the file at `path`. Its plugins are for other languages. */
export async function layoutFor(path: string): Promise<FormatOptions> {
  const { resolveConfig } = await import("prettier");
  const config = await resolveConfig(path, { editorconfig: true, useCache: false });
  return Object.fromEntries(Object.entries(config ?? {}).filter(([key]) => LAYOUT_KEYS.includes(key)));
}
