import type { Place } from "../../targets/claude/meaning.js";
import type { Importing } from "./importing.js";
import { deadGuardsIn } from "./round-trip.js";
import { type Spelling, statementOf } from "./spelling.js";

const CAUSES_BY_CHECK = new Map([
  ["unknown-tool", "Claude Code has no tool of this name"],
  ["compound-rule", "Claude Code matches one command at a time, without operators or redirects"],
  ["misplaced-colon", "the colon or the star before it is taken literally"],
  ["literal-brackets", "brackets in a path match one character"],
  ["shell-fragment", "a piece of a loop or a condition is no command"],
]);

/** Why `build` would refuse each of these spellings that it would, were it not marked as having no effect. */
export function refusals(spellings: readonly Spelling[], place: Place, importing: Importing): Map<Spelling, string> {
  if (place.effect === "allow") return new Map();
  const statements = spellings.map((spelling) => statementOf(spelling, place));
  return new Map(
    deadGuardsIn(statements, importing).flatMap(({ line, code }) => {
      const spelling = spellings[line - 1];
      return spelling ? [[spelling, CAUSES_BY_CHECK.get(code) ?? NO_SUCH_CALL] as const] : [];
    }),
  );
}

export const NO_SUCH_CALL = "no call is spelled this way";
