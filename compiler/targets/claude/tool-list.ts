/**
 * Splits `--allowedTools` or `--disallowedTools` as Claude Code does: at commas and spaces outside parentheses. It
 * counts neither depth nor escapes, so the first `)` ends the protection, and a rule that goes on past one is cut up.
 * Here, unlike in a file, `Tool()` is the whole tool.
 */
export function splitToolList(entries: readonly string[]): string[] {
  const words = entries.join(",").match(/(?:[^(, ]|\([^)]*\)?)+/g) ?? [];
  return words.map((word) => word.trim().replace(/(?<=^[^(]+)\(\)$/, "")).filter(Boolean);
}
