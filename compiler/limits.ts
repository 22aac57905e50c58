/** Set well above real use. Past one, the compiler stops with an error. */
export const LIMITS = {
  /** Characters in a policy and all the files it uses, or in one settings file. */
  sourceLength: 2_000_000,
  /** Strings in one value, and rules in one policy, after expansion. */
  rules: 50_000,
  /** Characters that all of a policy's values expand to. */
  expandedLength: 8_000_000,
  patternLength: 10_000,
  /** Rules with path exceptions, which have to be ordered against each other. */
  exceptions: 500,
  useDepth: 32,
} as const;
