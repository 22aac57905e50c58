// Claude Code knows two harmless uses of sed: printing lines by number, and one `s/…/…/`. It does not parse the script.
// It matches those two shapes, then looks for text that might be a `w` or `e` command, and so turns down many harmless
// scripts too. Each function takes the words after `sed`.

const PRINT_FLAG = /^(?:-[nErz]+|--(?:quiet|silent|regexp-extended|zero-terminated|posix)?)$/;
const QUIET_FLAG = /^(?:-\w*n|--quiet|--silent)/;
const PRINT = /^(?:\d+(?:,\d+)?)?p$/;

const SUBSTITUTE_FLAG = /^(?:-[Eri]+|--(?:regexp-extended|posix|in-place)?)$/;
const IN_PLACE_FLAG = /^(?:-[Er]*i|--in-place)/;
const SUBSTITUTION = /^s\/(?:[^\\/;]|\\[^/;])*\/(?:[^\\/;]|\\[^/;])*\/[gpiImM]*(?:[1-9][gpiImM]*)?$/;

/** Blocks, comments, negation, unusual addresses and delimiters, and a `w` or `e` after an address. */
const SUSPICIOUS = /[^\0-\x7f]|[{}\n]|(?<!s)#|(?:^|[/\d$])!|[\d$,]\s*~\s*\d|^,|,\s*[+-]|s\\|\\[|#%@]|\/\s+[wWeE]/;

/** What makes a file's name look like a script: a command, an address, or the start or end of a substitution. */
const COMMAND = /^[ewW:]|^[acdghilnpqrtxzDGHNPQRT](?:\s|$)|;/;
const ADDRESS = /^\d+[,acdeghilnpqrstwxyzDGHNPQRTW=]|[^/]\.\.|\.\.[^/]/;
const DELIMITED = /^[sy][^a-zA-Z\d]|^s.*[wWeE]$/;

/** Whether it only prints lines, or substitutes in its standard input. */
export function isReadingSed(texts: readonly string[]): boolean {
  const { flags, script, files } = partsOf(texts);
  if (flags.some((flag) => QUIET_FLAG.test(flag))) {
    return flags.every((flag) => PRINT_FLAG.test(flag)) && script.split(";").every((part) => PRINT.test(part.trim()));
  }
  return files.length === 0 && !flags.some((flag) => IN_PLACE_FLAG.test(flag)) && isSubstitutingSed(texts);
}

/** Whether it makes one substitution, perhaps in place. */
export function isSubstitutingSed(texts: readonly string[]): boolean {
  const { flags, script } = partsOf(texts);
  if (!flags.every((flag) => SUBSTITUTE_FLAG.test(flag))) return false;
  return SUBSTITUTION.test(script) && !isSuspicious(script) && !hasBsdScript(texts);
}

function partsOf(texts: readonly string[]) {
  const [script = "", ...files] = texts.filter((text) => !text.startsWith("-"));
  return { flags: texts.filter((text) => text.startsWith("-")), script: script.trim(), files };
}

function isSuspicious(script: string): boolean {
  const escapedSlash = script.indexOf("\\/");
  if (escapedSlash >= 0 && /w/i.test(script.slice(escapedSlash))) return true;
  return SUSPICIOUS.test(script) || (/y[^\\]/.test(script) && /[we]/i.test(script));
}

/** BSD sed takes the word after `-i` as a backup suffix, so there the first file would be the script. */
function hasBsdScript(texts: readonly string[]): boolean {
  const [flag, again] = texts.flatMap((text, at) => (/^-[Er]*i$/.test(text) ? [at] : []));
  if (again !== undefined) return true;
  if (flag === undefined || texts[flag + 1]?.startsWith("-")) return false;
  const file = texts
    .slice(flag + 2)
    .find((text) => !text.startsWith("-"))
    ?.trim();
  return (
    file !== undefined && (isSuspicious(file) || [COMMAND, ADDRESS, DELIMITED].some((pattern) => pattern.test(file)))
  );
}
