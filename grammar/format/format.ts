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

/** Formats as `prettier --write` would the file at `path`, with the configuration that applies there. */
export async function formatPolicyFile(source: string, path: string): Promise<string> {
  const { resolveConfig } = await import("prettier");
  const config = await resolveConfig(path, { editorconfig: true, useCache: false });
  return formatPolicy(source, config ?? {});
}
