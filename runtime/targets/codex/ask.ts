// A Codex hook cannot ask. It can change a line, though, and the export has a `prompt` rule for one marker.

export const ASK_MARKER = ["env", "PERMC_ASK=1"] as const;
/** Where that rule is, from Codex's folder. */
export const RULES_FILE = "rules/permc.rules";

const WORD = /^(?:[\w./:-][\w./:=-]*|'[\w ./:=,-]+'|"[\w ./:=,-]+")$/;
const PROGRAM = /^[\w./-]+$/;
const KEYWORDS = new Set(
  `if then else elif fi for in while until do done case esac function select time coproc export declare typeset local
  readonly unset unsetenv`.split(/\s+/),
);

/**
 * The line, changed so that Codex asks before it runs. Codex matches its rules only against plain words, and a plain
 * line stays in their view, so that the user's own `forbidden` rules still hold for it.
 */
export function askingLine(line: string): string {
  const marker = ASK_MARKER.join(" ");
  return isPlain(line) ? `${marker} true && ${line}` : `${marker} bash -c '${line.replaceAll("'", `'"'"'`)}'`;
}

/** The line that `askingLine` was given. */
export function withoutAsking(line: string): string {
  const [, plain, quoted] = /^env PERMC_ASK=1 (?:true && (.*)|bash -c '(.*)')$/s.exec(line) ?? [];
  return plain ?? quoted?.replaceAll(`'"'"'`, "'") ?? line;
}

/** It accepts less than Codex does, since a line that is wrongly taken for plain would run unasked. */
function isPlain(line: string): boolean {
  return line.split(/ (?:&&|\|\||\|) |; /).every((command) => {
    const [program = "", ...words] = command.match(/(?:'[^']*'|"[^"]*"|[^ ])+/g) ?? [];
    return PROGRAM.test(program) && !KEYWORDS.has(program) && words.every((word) => WORD.test(word));
  });
}
