import { printable, truncate } from "../../text.js";
import { colors } from "../output.js";
import type { Style } from "./report.js";

export const TEXT: Style = {
  code: printable,
  warning: (text) => colors.bold(colors.red(`WARNING: ${text}`)),
  heading: (title, isLooser) => colors.bold(isLooser ? colors.yellow(title) : title),
  item: (text, details) => [`  ${text}`, ...details.map((detail) => `    ${colors.dim(detail)}`)].join("\n"),
  most: Infinity,
};

const LONGEST_CODE = 300;

/** Kept short, since a pull request comment holds 65,536 characters. */
export const MARKDOWN: Style = {
  code: codeSpan,
  warning: (text) => `> **Warning:** ${text}`,
  heading: (title) => `### ${title}\n`,
  item: (text, details) => [`- ${text}`, ...details.map((detail) => `  - ${detail}`)].join("\n"),
  most: 30,
};

/** Within a span nothing is markup, a link or a mention. Its fence is longer than any run of backticks in it. */
function codeSpan(written: string): string {
  const text = truncate(printable(written), LONGEST_CODE);
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)));
  const padding = /^$|^`|`$/.test(text) ? " " : "";
  return fence + padding + text + padding + fence;
}
