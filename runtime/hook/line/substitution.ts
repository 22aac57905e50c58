import type { CommandExpansionPart, ProcessSubstitutionPart } from "unbash";
import { likelyOutput } from "../command/output.js";
import { TEXT } from "./holes.js";
import { knownOutput } from "./known-output.js";
import { doubt, obstacle, type Place, type Run } from "./reading.js";
import type { Value, World } from "./world.js";

/** Reads the commands of a substitution, and returns what is known of their output. */
export function readSubstitution(
  part: CommandExpansionPart | ProcessSubstitutionPart,
  world: World,
  place: Place,
): Value {
  const { script } = part;
  if (!script) {
    doubt(place, "a substitution cannot be parsed");
    return { text: TEXT };
  }
  // Some versions of bash take this `time` for a command's name, and fail on a loop after it.
  if (/^.\(\s*time\s/.test(part.text)) obstacle(place, "`time` at the start of a substitution");
  if (/^[<>]\(\(/.test(part.text)) obstacle(place, "`<((`, whose end bash finds by counting parentheses");
  const { reader } = place;
  // The parser reads a substitution again for each one around it.
  reader.spend(part.text.length >> 4);
  const before = reader.reading.runs.length;
  const stdin = part.type === "ProcessSubstitution" && part.operator === ">" ? {} : place.stdin;
  const own = script.source === undefined ? {} : { source: script.source, detached: true };
  reader.script(script, [world], { ...place, ...own, stdin, jumps: [] });
  const text = reader.functions.size + reader.aliases.size === 0 ? knownOutput(script, world) : undefined;
  return text === undefined ? { text: TEXT, guesses: guessOutput(before, place) } : { text };
}

/** What the commands since the given one are likely to print. */
export function guessOutput(since: number, { reader }: Place): string[] {
  const runs: readonly Run[] = reader.reading.runs.slice(since);
  const guesses = runs.flatMap(({ invocation }) => likelyOutput(invocation));
  // An outer substitution takes in the guesses of every inner one, so they double with each level.
  reader.spend(guesses.reduce((steps, { length }) => steps + 1 + (length >> 6), runs.length));
  return [...new Set(guesses)];
}
