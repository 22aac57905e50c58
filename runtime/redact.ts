const MARK = "[redacted]";

const SECRET_NAME = "(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)[_-]?key)";
/** A quoted or bare value. A variable or a substitution only names a secret, so it stays. `…` ends a cut text. */
const VALUE = String.raw`(?:\\?"(?![$\x60])[^"\n]{1,4096}["…]|'[^'\n]{1,4096}['…]|(?![$\x60<*[-])[^\s"'\\;&|),]+)`;

/**
 * Group 1 of each is the text that stays. Every pattern starts at a fixed word and bounds what it may scan without
 * matching, so the time is linear.
 */
const SHAPES: readonly (readonly [source: string, flags: string])[] = [
  [String.raw`()-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,32}PRIVATE KEY-----|$)`, "g"],
  [
    String.raw`()\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?!config|package)|hf_|pypi-|dop_v1_)(?:[\w-]{20,}|[\w-]+(?=…))`,
    "g",
  ],
  [String.raw`()(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|xox[abeprs]-|AIza|ya29\.)(?=[\w-]{0,64}[A-Z\d])[\w-]{16,}`, "g"],
  [String.raw`()\b(?:AKIA|ASIA)[A-Z\d]{16}\b`, "g"],
  [String.raw`()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, "g"],
  [String.raw`(hooks\.slack\.com/services/)[\w/]{16,}`, "g"],
  [String.raw`(://[^\s/:@]{0,128}:)(?![$*[])[^\s/@]{1,256}(?=[@…])`, "g"],
  [String.raw`(\bBearer |\bAuthorization: {0,4}(?:Basic|Token) )[\w.~+/=-]{6,}`, "gi"],
  [String.raw`(\b(?:Authorization|Cookie): {0,4})(?! |Bearer |Basic |Token |[$*[])[^"'\n]+`, "gi"],
  [String.raw`(${SECRET_NAME}(?:_[a-z\d_]{1,32})?(?:=|["']: {0,4}|: {1,4}(?=\S{0,64}\d)))${VALUE}`, "gi"],
  [String.raw`((?:_PWD|_KEY|_AUTH|_PAT|(?<!BY)PASS|PW)=)${VALUE}`, "g"],
  [String.raw`((?:[_?&-](?:pass|pwd?)=|--pass {1,4}|\bredis-cli\b[^\n|;]{0,256}? -a ))${VALUE}`, "g"],
  [String.raw`((?:--[a-z-]{0,32}${SECRET_NAME}|aws_secret_access_key|\bsshpass -p) {1,4})${VALUE}`, "gi"],
  [String.raw`(\bcurl\b[^\n|;]{0,256}? (?:-u|--user)[ =]?["']?[^\s:]{1,128}:)(?![$*[])[^\s"']+`, "g"],
  [String.raw`(\b(?:(?:mysql|mariadb)\w{0,8}\b[^\n|;]{0,256}? -p|docker login\b[^\n|;]{0,256}? -p ))${VALUE}`, "g"],
];

let patterns: readonly RegExp[] | undefined;

/** Replaces what looks like a password, token or private key. It goes by shape, so it can miss one. */
export function redactSecrets(text: string): string {
  patterns ??= SHAPES.map(([source, flags]) => new RegExp(source, flags));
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
