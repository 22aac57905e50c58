import type { Assignment, Command } from "unbash";
import { precedesParenthesis } from "../../shell/syntax/parse.js";
import { assignedValues } from "./assignments.js";
import { execute } from "./execute.js";
import { expandWord } from "./expand.js";
import type { Field } from "./field.js";
import { TEXT } from "./holes.js";
import { doubt, type Place, UNPARSABLE } from "./reading.js";
import { readRedirects } from "./redirects.js";
import { assign, exportVariable } from "./variables.js";
import { after, either, type Outcome, union, withVariable, type World } from "./world.js";
import { noteWrites } from "./written.js";

/** Reads one simple command in one world: its words, its redirects, its assignments, and then what it runs. */
export function readSimpleCommand(command: Command, world: World, place: Place): Outcome {
  if (command.name && precedesParenthesis(command.name, place.source)) doubt(place, UNPARSABLE);
  const assignments = command.prefix.filter((item) => item.type === "Assignment");
  const isAlias = command.name?.text === "alias";
  const words = [...(command.name ? [command.name] : []), ...command.args].flatMap((word) =>
    word.type === "Word"
      ? expandWord(word, world, place)
      : [{ text: isAlias ? aliasText(word, world, place) : word.name }],
  );
  const { stdin, outputs } = readRedirects(command.redirects, world, place);
  const declared = command.args.filter((word) => word.type === "Assignment");
  const before = place.reader.reading.runs.length;
  const outcome =
    words.length === 0
      ? either([assignAll(assignments, world, place)])
      : run(words, assignments, assignAll(declared, world, place, world), { ...place, stdin });
  noteWrites(
    outputs,
    place.reader.reading.runs.slice(before).find(({ invocation }) => invocation.words === words),
    place,
  );
  // A command whose redirect fails does not run.
  return command.redirects.length === 0 ? outcome : { ok: outcome.ok, failed: union(outcome.failed, [world]) };
}

function aliasText(assignment: Assignment, world: World, place: Place): string {
  return `${assignment.name}=${assignedValues(assignment, world, place)[0]?.text}`;
}

/** `export a=1 b=$a` expands both values first, in `source`, where plain assignments see each other. */
function assignAll(assignments: readonly Assignment[], world: World, place: Place, source?: World): World {
  return assignments.reduce(
    (next, assignment) => assign(assignment.name, assignedValues(assignment, source ?? next, place), next, place),
    world,
  );
}

function run(words: readonly Field[], prefix: readonly Assignment[], world: World, place: Place): Outcome {
  if (prefix.length === 0) return execute(words, [], world, place);
  const fields: Field[] = [];
  const inside = prefix.reduce((next, assignment) => {
    const values = assignedValues(assignment, next, place);
    fields.push({ text: `${assignment.name}=${values.length === 1 ? values[0]?.text : TEXT}` });
    return exportVariable(assignment.name, withVariable(next, assignment.name, values));
  }, world);
  const worlds = after(execute(words, fields, inside, place));
  return either(worlds.map((next) => restore(prefix, world, next)));
}

/** Assignments in front of a command last only as long as it does. */
function restore(prefix: readonly Assignment[], before: World, { cwd, variables: inside }: World): World {
  const variables = new Map(inside);
  for (const { name } of prefix) {
    const values = before.variables.get(name);
    if (values) variables.set(name, values);
    else variables.delete(name);
  }
  return { cwd, variables };
}
