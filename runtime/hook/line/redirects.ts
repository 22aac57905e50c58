import type { HereDoc, Redirect, Redirection } from "unbash";
import { lacksTarget } from "../../shell/syntax/parse.js";
import { readReevaluated } from "./evaluation.js";
import { expandText, expandWord } from "./expand.js";
import { PIPE } from "./field.js";
import { pathFrom } from "./paths.js";
import { obstacle, type Place, type Stdin, touch } from "./reading.js";
import { guessOutput } from "./substitution.js";
import type { World } from "./world.js";

export interface Streams {
  readonly stdin: Stdin | undefined;
  /** The files that output goes to. */
  readonly outputs: readonly string[];
}

export function readRedirects(redirects: readonly Redirection[], world: World, place: Place): Streams {
  let { stdin } = place;
  const outputs: string[] = [];
  for (const redirect of redirects) {
    if (redirect.descriptor?.type === "FileDescriptorVariable") obstacle(place, "a redirect that sets a variable");
    if (lacksTarget(redirect, place.source)) obstacle(place, "a redirect with no target");
    if (redirect.type === "HereDoc") stdin = { text: hereDocument(redirect, world, place) };
    else if (redirect.type === "HereString")
      stdin = { text: redirect.target ? expandText(redirect.target, world, place).text : "" };
    else {
      const before = place.reader.reading.runs.length;
      const files = readTarget(redirect, world, place);
      if (redirect.operator.includes(">")) outputs.push(...files);
      else if (files.includes(PIPE)) stdin = { guesses: guessOutput(before, place) };
      else if (files.some((file) => place.reader.written.has(file))) stdin = {};
      else if (files.length > 0 && !redirect.descriptor && !files[0]?.startsWith("/dev/")) stdin = undefined;
    }
  }
  return { stdin, outputs };
}

function hereDocument({ body, delimiter, closing }: HereDoc, world: World, place: Place): string {
  if (!closing) obstacle(place, "a here-document with no end");
  if (delimiter?.quoted) return body.text;
  const value = body.text.replaceAll(/\\([$`\\])|\\\n/g, "$1");
  return body.parts ? expandText({ text: "", value, parts: body.parts }, world, place).text : value;
}

/** Notes the files that a redirect opens, and returns their paths. */
function readTarget({ operator, target }: Redirect, world: World, place: Place): string[] {
  const duplicates = operator === "<&" || operator === ">&";
  if (!target || (duplicates && /^(?:\d+-?|-)$/.test(target.text))) return [];
  const files = expandWord(target, world, place);
  for (const file of files) {
    if (duplicates) readReevaluated(file.text, `\`${operator}\` with a file`, world, place);
    if (file.text !== PIPE || file.source) touch(place, world, file, operator.includes(">") ? "write" : "read");
  }
  return files.map(({ text }) => pathFrom(world.cwd, text));
}
