const MARK = "[redacted]";

const SECRET_NAME = "(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)[_-]?key)";
/** A quoted or bare value. A variable or a substitution only names a secret, so it stays. `…` ends a cut text. */
const VALUE = /(?:\\?"(?![$`])[^"\n]{1,4096}["…]|'[^'\n]{1,4096}['…]|(?![$`<>*[-]|\d>)[^\s"'\\;&|),]+)/.source;
/** Further words of the same command. */
const GAP = "\\b[^\\n|;&]{0,256}?";
/** What makes a command take a secret from its input. */
const READS_SECRET = "(?:--password-stdin|--with-token|secret (?:set|put)|sudo -S)";

/** A secret that is told by what comes before it, and perhaps by what comes after. */
const valueAfter = (before: string, flags = "g", after = "") => new RegExp(`(${before})${VALUE}${after}`, flags);

/**
 * Group 1 of each is the text that stays. Every pattern starts at a fixed word and bounds what it may scan without
 * matching, so the time is linear.
 */
const shapes = (): RegExp[] => [
  /()-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,32}PRIVATE KEY-----|$)/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?!config|package)|hf_|pypi-|dop_v1_|hv[bs]\.)(?:[\w-]{20,}|[\w-]+(?=…))/g,
  /()(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|xox[abeprs]-|AIza|ya29\.)(?=[\w-]{0,64}[A-Z\d])[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(hooks\.slack\.com\/services\/)[\w/]{16,}/g,
  // A URL's user is a token if no password follows, unless it is a short name of letters.
  /(https?:\/\/)(?![A-Z]?[a-z.-]{1,19}[@:])[\w%.-]{1,256}(?=:?@|:x-oauth)/g,
  /(:\/\/[^\s/:@]{0,128}:)(?![$*[])[^\s/@]{1,256}(?=[@…])/g,
  /(\bBearer |\bAuthorization: {0,4}(?:Basic|Token) )[\w.~+/=-]{6,}/gi,
  /(\b(?:Authorization|Cookie): {0,4})(?! |Bearer |Basic |Token |[$*[])[^"'\n]+/gi,
  /(\bcurl\b[^\n|;]{0,256}? (?:-u|--user)[ =]?["']?[^\s:]{1,128}:)(?![$*[])[^\s"']+/g,
  // After a name that says so.
  valueAfter(`${SECRET_NAME}(?:_\\w{1,32})?(?:=|["']: {0,4}|: {1,4}(?=\\S{0,64}\\d))`, "gi"),
  valueAfter("(?:_PWD|_KEY|_AUTH|_PAT|(?<!BY)PASS|PW|_auth|[_?&-](?:pass|pwd?))="),
  valueAfter(
    `(?:(?:--[a-z-]{0,32}|\\bconfig(?:ure)?(?: set| --\\w{1,9}){0,3} \\S{0,128})(?:${SECRET_NAME}|_auth)|--pass|aws_secret_access_key) {1,4}`,
    "gi",
  ),
  // Given to a command that logs in.
  valueAfter(
    `\\b(?:sshpass -p|vault login|redis-cli${GAP} -a|(?:az|docker|podman|registry) login${GAP} -p) {1,4}|\\b(?:mysql|mariadb)\\w{0,8}${GAP} -p`,
  ),
  // Given to a command that stores a secret.
  valueAfter(
    `\\bsecrets? set${GAP} (?:-b |--(?:body|value)[ =])|--from-literal(?<=\\bsecret .{0,512})[ =]["']?[\\w.-]{1,128}=`,
  ),
  // Given to either on its input.
  valueAfter("\\b(?:echo(?: -n)?|printf(?: ['\"]?%s\\S{0,3})?) ", "g", `(?= ?\\| ?${GAP}${READS_SECRET})`),
  valueAfter(`${READS_SECRET}${GAP}<<< ?`),
];

let patterns: readonly RegExp[] | undefined;

/** Replaces what looks like a password, token or private key. It goes by shape, so it can miss one. */
export function redactSecrets(text: string): string {
  patterns ??= shapes();
  return patterns.reduce((redacted, pattern) => redacted.replace(pattern, `$1${MARK}`), text);
}

export function containsSecret(text: string): boolean {
  return redactSecrets(text) !== text;
}

/** A copy of a JSON value with its strings redacted, and the whole of any field that is named like a secret. */
export function redactJson(value: unknown): unknown {
  if (typeof value === "string") return redactSecrets(value);
  if (Array.isArray(value)) return value.map(redactJson);
  if (typeof value !== "object" || value === null) return value;
  const secretField = new RegExp(`(?:${SECRET_NAME}|authorization|cookie)$`, "i");
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, secretField.test(name) ? MARK : redactJson(field)]),
  );
}
