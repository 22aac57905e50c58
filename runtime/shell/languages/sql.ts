// Reads SQL, and the commands of psql, mysql, sqlite3 and duckdb that can be mixed with it.
import { type LanguageReader, mergeEffects, type ProgramEffects } from "./language.js";
import { splitStatements, type SqlToken } from "./sql-tokens.js";
import * as words from "./sql-words.js";

const UNKNOWN: ProgramEffects = { unknown: true };

/** Commands that list, describe or format. Their arguments are narrow, as psql runs backticks and further commands. */
const HARMLESS_COMMANDS = [
  /^\\(?:d[a-zA-Z]{0,3}|l|list|z|sf|sv|x|a|t|q|timing|conninfo|c|connect)\+?(?: +(?:[\w.*]|"\w+")+)? *;?$/,
  /^\\[gG];?$/,
  /^\.(?:tables?|schema|fullschema|indexes|indices|databases|dbinfo|dump|headers?|mode|width|timer|show|quit|exit)\b[\w %*'".-]*;?$/,
];

export const readSql: LanguageReader = (program) => mergeEffects(splitStatements(program).flatMap(readStatement));

function readStatement(tokens: readonly SqlToken[]): ProgramEffects[] {
  const [first] = tokens;
  if (!first || first.kind === "unclear") return [UNKNOWN];
  if (first.kind === "command") return [readCommand(first.text)];
  if (first.text === "pragma") return [readPragma(tokens)];
  const writes = words.WRITING_WORDS.has(first.text) || words.WRITING_STARTS.has(first.text);
  const bare = tokens.map((token) => (token.kind === "word" || token.kind === "symbol" ? token.text : ""));
  const effects = tokens.map((_, index) => readToken(tokens, bare, index));
  // EXPLAIN only plans a statement, unless it has ANALYZE, which a list of options could spell in quotes.
  if (first.text === "explain" && bare[1] !== "(" && !bare.some((word) => /^analy[sz]e$/.test(word))) {
    return effects.filter((effect) => !effect.does);
  }
  if (first.text === "update" && !bare.includes("where")) effects.push({ does: ["destroys"] });
  if (/^(?:(?:reset|purge) (?:master|binary)|create or replace table) /.test(`${bare.join(" ")} `))
    effects.push({ does: ["destroys"] });
  if (writes) effects.push({ does: ["sends"] });
  else if (!words.QUERY_STARTS.has(first.text) && !isTransaction(bare)) effects.push(UNKNOWN);
  return effects;
}

function isTransaction([first = "", ...rest]: readonly string[]): boolean {
  return words.TRANSACTION_STARTS.has(first) && rest.every((word) => /^(?:transaction|work|read|only)$/.test(word));
}

/** What one token adds. `bare` holds the statement's words and symbols, and "" in place of anything quoted. */
function readToken(tokens: readonly SqlToken[], bare: readonly string[], index: number): ProgramEffects {
  const [before = "", word = "", after = ""] = [bare[index - 1], bare[index], bare[index + 1]];
  const token = tokens[index];
  if (!token || token.kind === "symbol") return {};
  if (token.kind !== "word") return readQuoted(token, bare, index);
  if (bare[0] === "show" && index === 1) return {};
  if (words.WRITING_WORDS.has(word)) return readWritingWord(bare, index);
  if (words.OPAQUE_WORDS.has(word)) return UNKNOWN;
  if (after !== "(") return {};
  if (words.FILE_CALLS.has(word)) return readFileCall(tokens[index + 2], bare[index + 3]);
  if (word === "writefile") return { writes: [tokens[index + 2]?.text ?? ""], unknown: true };
  // A list of columns follows these, not a call's arguments.
  if (/^(?:into|as|recursive|references)$/.test(before) || (index === 1 && before === "with")) return {};
  if (bare[0] === "create" && (before === "table" || before === "exists")) return {};
  const inOwnSchema = before === "." && bare[index - 2] !== "pg_catalog";
  return words.PURE_CALLS.has(word) && !inOwnSchema ? {} : UNKNOWN;
}

function readWritingWord(bare: readonly string[], index: number): ProgramEffects {
  const [before = "", word = "", after = ""] = [bare[index - 1], bare[index], bare[index + 1]];
  // `ON DELETE CASCADE`, `GRANT DELETE` and MySQL's `TRUNCATE(1.5, 0)` remove nothing.
  const mentioned =
    /^(?:on|before|after|or|for|grant|revoke|,)$/.test(before) || (word === "truncate" && after === "(");
  const removes = word === "drop" ? !words.REBUILDABLE.has(after) : word === "delete" || word === "truncate";
  return { does: removes && !mentioned ? ["sends", "destroys"] : ["sends"] };
}

function readQuoted({ kind, text }: SqlToken, bare: readonly string[], index: number): ProgramEffects {
  const before = bare[index - 1] ?? "";
  if (before === "program") return { runs: [text], unknown: true };
  if (before === "outfile" || before === "dumpfile") return { writes: [text] };
  if (before === "to" && bare[0] === "copy") return { writes: [text] };
  if (before === "into" && bare[0] === "vacuum") return { writes: [text] };
  if (before === "infile" || (before === "from" && bare[0] === "copy")) return { does: ["sends"], prints: [text] };
  if (kind === "name" && (bare[index + 1] === "(" || words.OPAQUE_WORDS.has(text))) return UNKNOWN;
  // DuckDB takes the name of a data file for a table.
  const keyword = bare.slice(Math.max(0, index - 8), index).findLast((it) => it !== "(") ?? "";
  const isTable = /^(?:from|join|desc|describe|summarize|table|show|(?:un)?pivot)$/.test(keyword);
  if (isTable && text.includes("/") && bare[index + 1] === ".") return UNKNOWN;
  const isData = /\.(?:[ct]sv|jsonl?|ndjson|parquet|xlsx|(?:duck)?db|sqlite3?)(?:\.\w+)?(?:$|\?)|:\/\//i.test(text);
  return isData && (isTable || before === ",") ? readFile(text) : {};
}

function readFileCall(argument: SqlToken | undefined, next: string | undefined): ProgramEffects {
  return argument?.kind === "string" && (next === ")" || next === ",") ? readFile(argument.text) : UNKNOWN;
}

function readFile(name: string): ProgramEffects {
  if (name.includes("://")) return UNKNOWN;
  return /[*?[{'\\]/.test(name) ? { prints: [name], unknown: true } : { prints: [name] };
}

function readPragma([, name, next, ...rest]: readonly SqlToken[]): ProgramEffects {
  const inspects = words.INSPECTING_PRAGMAS.has(name?.text ?? "") && rest.length <= 2;
  return inspects || (words.REPORTING_PRAGMAS.has(name?.text ?? "") && !next) ? {} : UNKNOWN;
}

function readCommand(command: string): ProgramEffects {
  if (HARMLESS_COMMANDS.some((pattern) => pattern.test(command))) return {};
  const shell = /(?:\\!|^\.(?:shell|system) |^(?:\\[gow]|\.once|\.output) +["']?\|)(.*)/.exec(command)?.[1];
  if (shell !== undefined) return { runs: [shell.trim()], unknown: true };
  if (command.startsWith("\\copy ")) return readSql(command.slice(1).replaceAll("\\", " "));
  const [name = "", argument] = command.split(/\s+/, 2);
  const files = argument ? [argument.replace(/^["']|["']$/g, "")] : [];
  if (/^(?:\\[gowT]|\.(?:output|once|save|backup))$/.test(name)) return { writes: files, unknown: true };
  if (/^(?:\\(?:ir?|include|\.)|\.(?:read|import))$/.test(name)) return { prints: files, unknown: true };
  return name === ".restore" ? { does: ["destroys"], unknown: true } : UNKNOWN;
}
