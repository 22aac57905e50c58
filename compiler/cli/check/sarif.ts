import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../../package.json" with { type: "json" };
import { CHECKS } from "../../checks/list.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { SourceText } from "../../source-text.js";
import { printable } from "../../text.js";
import { printJson } from "../output.js";
import { fullMessage, type Report } from "./report.js";
import { repositoryPath } from "./repository-path.js";

const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

export function writeSarif({ diagnostics, files }: Report): void {
  const sources = new Map(files.map((source) => [source.file, source]));
  const ids = [...new Set([...CHECKS.map(({ slug }) => slug), ...diagnostics.map(({ code }) => code)])];
  const driver = { name: manifest.name, version: manifest.version, rules: ids.map(descriptor) };
  const results = diagnostics.map((it) => result(it, ids.indexOf(it.code), sources.get(it.file)));
  printJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  });
}

/** GitHub requires both descriptions and the help of every rule. The compiler's own codes have no summary. */
function descriptor(id: string): object {
  const summary = CHECKS.find(({ slug }) => slug === id)?.summary;
  const text = summary ?? `The compiler found a problem in a policy: ${id.replaceAll("-", " ")}.`;
  const advice = summary
    ? `Each result says what to write. permc's docs/checks.md has an example under "${id}".`
    : "Each result says what to write. permc's docs/language.md describes the language.";
  return { id, shortDescription: { text }, fullDescription: { text }, help: { text: `${text} ${advice}` } };
}

function result(diagnostic: Diagnostic, ruleIndex: number, source: SourceText | undefined): object {
  const { code, severity, file, line, column, end } = diagnostic;
  const last = end > 0 ? source?.lines.position(end) : undefined;
  const region = {
    startLine: line,
    startColumn: column,
    endLine: last?.line ?? line,
    endColumn: last?.column ?? column,
  };
  return {
    ruleId: code,
    ruleIndex,
    level: LEVELS[severity],
    message: { text: fullMessage(diagnostic).map(plainText).join("\n") },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(repositoryPath(file)) }, region } }],
  };
}

/** In a message, `[text](target)` is a link and `{0}` a placeholder. */
function plainText(text: string): string {
  return printable(text).replaceAll(/[[\]]/g, "\\$&").replaceAll(/[{}]/g, "$&$&");
}

function uriOf(file: string): string {
  return isAbsolute(file) ? pathToFileURL(file).href : file.split("/").map(encodeURIComponent).join("/");
}
