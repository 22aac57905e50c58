/*
 * Policies with calls, and the decision that each policy's author means. The labels are model-labelled.
 * A `.cases` file lists calls under `[decision]` headings: a shell line, with `⏎` for a newline, or a call as JSON.
 */
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL(".", import.meta.url);
const files = readdirSync(folder);
const linesOf = (file) =>
  files.includes(file) ? readFileSync(new URL(file, folder), "utf8").split("\n").filter(Boolean) : [];

export function readCases(lines) {
  let expect;
  return lines.flatMap((line) => {
    const heading = /^\[([a-z ]+)\]$/.exec(line)?.[1];
    expect = heading ?? expect;
    const call = line.startsWith('{"')
      ? JSON.parse(line)
      : { tool: "Bash", input: { command: line.replaceAll("⏎", "\n") } };
    return heading ? [] : [{ ...call, expect }];
  });
}

export const intents = files
  .filter((file) => file.endsWith(".perm"))
  .map((file) => file.slice(0, -".perm".length))
  .map((name) => ({
    name,
    source: readFileSync(new URL(`${name}.perm`, folder), "utf8"),
    calls: [...linesOf(`${name}.jsonl`).map((line) => JSON.parse(line)), ...readCases(linesOf(`${name}.cases`))],
  }));
