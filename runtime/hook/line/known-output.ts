import type { Command, ParsedScript } from "unbash";
import { NUMBER } from "./holes.js";
import type { World } from "./world.js";

const PRINTS_NUMBER = /^(?:nproc|id -[ug]|date \+%s|wc -[lwcm](?: <)?)$/;
const SEQUENCE = /^seq(?: (0|[1-9]\d?))? ([1-9]\d?)$/;

/** What a substitution prints, where its text alone says so. */
export function knownOutput({ commands: [statement, ...others] }: ParsedScript, { cwd }: World): string | undefined {
  const node = statement?.command;
  const command = node?.type === "Pipeline" ? node.commands.at(-1) : node;
  if (others.length > 0 || command?.type !== "Command" || command.prefix.length > 0) return undefined;
  const written = spell(command);
  if (PRINTS_NUMBER.test(written)) return NUMBER;
  if (written === "pwd") return cwd;
  return written === "cat <<" ? quotedDocument(command) : sequence(written);
}

/** The words as written, and of each redirect its operator. */
function spell({ name, suffix }: Command): string {
  const texts = suffix.map((item) =>
    "operator" in item ? `${item.descriptor ? "n" : ""}${item.operator}` : item.text,
  );
  return [name?.text, ...texts].join(" ");
}

/** As in a long commit message. */
function quotedDocument({ suffix: [input] }: Command): string | undefined {
  if (input?.type !== "HereDoc" || !input.delimiter?.quoted) return undefined;
  let end = input.body.text.length;
  while (input.body.text[end - 1] === "\n") end--;
  return input.body.text.slice(0, end);
}

function sequence(written: string): string | undefined {
  const [, first = "1", last] = SEQUENCE.exec(written) ?? [];
  const length = Number(last) - Number(first) + 1;
  return length > 0 ? Array.from({ length }, (_, at) => Number(first) + at).join("\n") : undefined;
}
