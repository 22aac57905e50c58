/** The words of a simple command. Single quotes are the only quoting, and a word that starts with `$` is unknown. */
export function argumentsOf(command) {
  return (command.match(/(?:'[^']*'|[^ '])+/g) ?? []).map((word) => ({
    text: word.replaceAll("'", ""),
    glob: /[*?[]/.test(word.replaceAll(/'[^']*'/g, "")),
    unknown: word.startsWith("$"),
  }));
}
