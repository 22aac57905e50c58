/** Set well above real use. Past one, the compiler stops with an error. */
export const LIMITS = {
  /** Characters in a policy and all the files it uses. */
  sourceLength: 2_000_000,
  usedFiles: 1000,
  useDepth: 32,
  patternLength: 10_000,
  /** Characters that all of a policy's values expand to, those of `let` included. */
  expandedLength: 8_000_000,
  /** Strings in one value, and rules in one policy, after expansion. */
  rules: 50_000,
  /** Characters in those rules, each with its clauses and its reason. */
  ruleLength: 4_000_000,
  /** Each makes a piece of regex that is many times its length. */
  wildcards: 200_000,
  /** Path rules with exceptions, and likewise their exceptions: each has to be ordered against the others. */
  exceptions: 500,
  /** Each is a separate edit of the settings file. */
  keys: 100,
} as const;

/** A larger policy or settings file is refused unread. UTF-8 takes up to three bytes for one UTF-16 unit. */
export const MOST_FILE_BYTES = 3 * LIMITS.sourceLength;
