/* The audit as a person reads it: on a terminal, or in Markdown for an auditor. */
import type { Audit } from "../../project/audit/audit.js";
import type { Evidence, Finding } from "../../project/audit/finding.js";
import type { ListedWaiver } from "../../project/audit/waivers.js";
import { plural } from "../../text.js";
import type { Style } from "../diff/report.js";
import { MARKDOWN, TEXT } from "../diff/styles.js";

export interface AuditedRepository extends Audit {
  /** As it was typed. */
  readonly path: string;
}

export interface Heading {
  readonly baseline: string;
  /** Tells which version of the baseline this was. */
  readonly baselineHash: string;
  readonly date: string;
  readonly permc: string;
}

const MOST_DETAILS = 8;
const VERBS = { allow: "is allowed", ask: "prompts", deny: "is denied" } as const;

export function renderText(repository: AuditedRepository): string {
  const { path, ok, findings, waivers } = repository;
  const heading = TEXT.heading(`${TEXT.code(path)}: ${resultOf(repository)}`, !ok);
  return [heading, ...findings.map((it) => renderFinding(it, TEXT)), ...waivers.map(renderWaiver)].join("\n");
}

export function renderMarkdown(heading: Heading, repositories: readonly AuditedRepository[]): string {
  const code = (text: string) => MARKDOWN.code(text);
  const { baseline, baselineHash, date, permc } = heading;
  const rows = repositories.map((it) => [
    cell(it.path),
    resultOf(it),
    guardOf(it),
    String(it.findings.length),
    String(it.waivers.length),
  ]);
  const waivers = repositories.flatMap(({ path, waivers }) =>
    waivers.map((it) => [
      cell(path),
      cell(it.waives),
      cell(it.from),
      it.by ? cell(it.by) : "no owner",
      endOf(it),
      cell(it.because),
    ]),
  );
  const sections = repositories
    .filter(({ findings }) => findings.length > 0)
    .map(({ path, findings }) => `## ${code(path)}\n\n${findings.map((it) => renderFinding(it, MARKDOWN)).join("\n")}`);
  return [
    "# Audit of coding agents' permissions",
    `Baseline ${code(baseline)} (policy hash ${code(baselineHash)}), audited on ${date} by permc ${permc}.`,
    summarize(repositories.length, repositories.filter(({ ok }) => !ok).length),
    table(["Repository", "Result", "Guarded by", "Findings", "Waivers"], rows),
    "## Waivers",
    waivers.length === 0
      ? "There are none."
      : table(["Repository", "Waives", "From", "Owner", "Until", "Because"], waivers),
    ...sections,
    "## Method",
    METHOD,
  ].join("\n\n");
}

const METHOD =
  "Each repository's own settings, hook, skills and commands were read, and none of them was run. Its rules were " +
  "compared with the baseline's by the calls that they match. Each example is a call that permc decided by those " +
  "files. The settings of people's machines, managed settings and command-line flags were not audited.";

export function summarize(total: number, short: number): string {
  const met = `${total - short} of ${plural(total, "repository", "repositories")} ${total - short === 1 ? "meets" : "meet"} the baseline`;
  return short === 0 ? `${met}.` : `${met}, and ${short} ${short === 1 ? "falls" : "fall"} short.`;
}

function resultOf({ ok }: Audit): string {
  return ok ? "meets the baseline" : "falls short";
}

function guardOf({ usesPermc, hasHook }: Audit): string {
  return hasHook ? "a policy and its hook" : usesPermc ? "a policy" : "no policy";
}

function renderFinding({ code, severity, message, subject, details, example }: Finding, style: Style): string {
  const more = details.length - MOST_DETAILS;
  return style.item(`${severity === "warning" ? "Warning: " : ""}${message} (${code})`, [
    style.code(subject),
    ...details.slice(0, MOST_DETAILS).map((detail) => style.code(detail)),
    ...(more > 0 ? [`and ${more} more`] : []),
    ...(example ? [renderExample(example, style)] : []),
  ]);
}

function renderWaiver(waiver: ListedWaiver): string {
  const { waives, from, by = "no owner", because, file, line } = waiver;
  const details = [`${file}:${line}: by ${by}, until ${endOf(waiver)}`, `because: ${because}`];
  return TEXT.item(
    `Waiver of ${TEXT.code(`${waives} from ${from}`)}`,
    details.map((it) => TEXT.code(it)),
  );
}

/** The compiler has checked that a date is one. */
function endOf({ until = "no end date", expired }: ListedWaiver): string {
  return expired ? `${until} (expired)` : until;
}

function renderExample({ text, decision, rule }: Evidence, style: Style): string {
  return `example: ${style.code(text)}${decision ? ` ${VERBS[decision]}` : ""}${rule ? `, by ${style.code(rule)}` : ""}`;
}

/** A bar ends a cell even inside a code span, and so would an escaped one after a backslash. */
function cell(text: string): string {
  return MARKDOWN.code(text).replaceAll(/(\\*)\|/g, "$1$1\\|");
}

function table(titles: readonly string[], rows: readonly (readonly string[])[]): string {
  return [titles, titles.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
