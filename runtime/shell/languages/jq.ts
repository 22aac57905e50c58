// Reads a jq or yq filter for the few functions that reach beyond its input: the environment, files and commands.
import type { ProgramEffects } from "./language.js";
import { isSecretName } from "./secret-name.js";

/** The environment, and the variable that is picked from it: `env.HOME`, `$ENV["HOME"]`, yq's `strenv(HOME)`. */
const ENVIRONMENT = /(?<![\w.$])(?:\$\s*ENV|(?:str)?env|envsubst)\b(?:[.(](\w+))?/g;
/** jq's modules, and yq's functions that read a file, evaluate text or run a command. */
const NOT_UNDERSTOOD = /(?<![\w.$])(?:import|include|modulemeta|(?:str_?|xml_?)?load\w*|eval|system)\b(?!\s*:)/;

export function readJq(filter: string): ProgramEffects {
  const code = withoutStrings(filter);
  const reveals = [...code.matchAll(ENVIRONMENT)].some(({ 0: text, 1: name, index }) => {
    const isKey = text === "env" && code[index + text.length] === ":";
    return !isKey && (name === undefined || isSecretName(name));
  });
  const prints = [...filter.matchAll(/\bload\w{0,7}\("([^"\\]+)"\)/g)].flatMap((match) => match[1] ?? []);
  return { prints, ...(reveals && { does: ["reveals"] }), ...(NOT_UNDERSTOOD.test(code) && { unknown: true }) };
}

/** Leaves out the text of strings, and keeps the code in their `\(…)`. */
function withoutStrings(filter: string): string {
  /** What is open: a string, or a parenthesis. */
  const open: string[] = [];
  let code = "";
  for (let at = 0; at < filter.length; at++) {
    const character = filter.charAt(at);
    if (open.at(-1) === '"') {
      if (character === '"') open.pop();
      else if (character === "\\" && filter[++at] === "(") open.push("(");
      continue;
    }
    // Versions differ on where a comment ends, so all that follows one counts as code.
    if (character === "#") return code + filter.slice(at);
    if (character === '"' || character === "(") open.push(character);
    else if (character === ")") open.pop();
    code += character;
  }
  return code;
}
