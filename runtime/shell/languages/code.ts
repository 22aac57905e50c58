// Reads a short program in Python, JavaScript, Ruby, Perl or PHP. It can do anything, so it always `executes`; the files
// that it opens or removes, and the commands that it runs, are found where it spells them out, so that guards hold too.
import type { Activity } from "../../core/index.js";
import type { LanguageReader } from "./language.js";
import { isSecretName } from "./secret-name.js";

const OPENERS = [
  "f?open(?:Sync)?|Path|dotenv_values|load_dotenv|file_(?:get|put)_contents",
  "(?:read|write|append)(?:Text)?File(?:Sync)?|create(?:Read|Write)Stream",
  String.raw`(?:File|IO)\.(?:read|readlines|foreach|write)|Bun\.(?:file|write)`,
].join("|");

/** A call, the name of its file, and the mode or method after it if that writes. */
const OPENING_CALL = new RegExp(
  String.raw`\b(${OPENERS})\(\s*[rb]?["'\x60]([^"'\x60\n]+)["'\x60](\s*,\s*(?:mode\s*=\s*)?["'](?:[wax][bt+]{0,2}|rb?\+)["']|\)\.(?:write|open\(["'][wax]))?`,
  "g",
);

/** Perl's `open(F, "<", "file")` and `open F, ">file"`. */
const PERL_OPEN = /\bopen[( ]\s*(?:my )?\$?\w+\s*,\s*["'](<|>>?)(?:["']\s*,\s*["'])? ?([^"'\n]+)["']/g;

/** A call that removes a tree, and the folder if it is a literal. */
const REMOVING_CALL =
  /\b(?:rmtree|remove_tree|rm_rf?|remove_dir|rimraf(?:\.sync)?|rm(?:dir)?(?:Sync)?(?=\([^)]{0,200}recursive))[( ]\s*(?:["'`]([^"'`\n]+)["'`]\s*[,);\n]|["'`]([^"'`\n]+)["'`]$)?/g;

/** A call that starts a program, and its line or its list of words. */
const RUNNING_CALL =
  /\b(?:system|popen|shell_exec|exec(?:Sync)?|subprocess\.\w+)[( ]\s*(?:"([^"\n]+)"|'([^'\n]+)'|\[([^\]\n]{1,500})\])/g;

/** A call that empties a table, in Django, Rails, Laravel or Prisma. */
const EMPTYING_CALL = /\.all\(\)\.delete\(|\.(?:delete|destroy|drop)_all\b|::truncate\(|\.deleteMany\((?:\{\})?\)/;

/** Printing the environment, or one variable of it. For `node -p`, the expression alone is enough. */
const PRINTED_ENVIRONMENT =
  /(?:^|\b(?:log|p?print|puts)[( ] ?)(?:(?:dict|JSON\.stringify)\()?(?:process\.env|os\.(?:environ(?:\.get)?|getenv)|ENV)(?:\W{1,2}([A-Z]\w*)|[);]|$)/g;

export const readCode: LanguageReader = (program) => {
  const prints: string[] = [];
  const writes: string[] = [];
  for (const [, call = "", file = "", mode] of program.matchAll(OPENING_CALL)) {
    (mode !== undefined || /write|append|put/i.test(call) ? writes : prints).push(file);
  }
  for (const [, mode, file = ""] of program.matchAll(PERL_OPEN)) (mode === "<" ? prints : writes).push(file);
  const trees = Array.from(program.matchAll(REMOVING_CALL), ([, inner, last]) => inner ?? last);
  const runs = Array.from(program.matchAll(RUNNING_CALL))
    // A regular expression has an `exec` too, and Python's runs no shell.
    .filter(
      ({ 0: call, index }) =>
        !/^exec\W/.test(call) || /(?:child_process|cp)\W{0,2}\.$/.test(program.slice(Math.max(0, index - 20), index)),
    )
    .map(([, double, single, list = ""]) => double ?? single ?? list.replaceAll(/(?<=["'])\s*,/g, " "));
  const does: Activity[] = ["executes"];
  if (trees.includes(undefined) || EMPTYING_CALL.test(program)) does.push("destroys");
  const printed = Array.from(program.matchAll(PRINTED_ENVIRONMENT), ([, name]) => name);
  if (printed.some((name) => name === undefined || isSecretName(name))) does.push("reveals");
  return { does, prints, writes, removes: trees.flatMap((tree) => tree ?? []), runs };
};
