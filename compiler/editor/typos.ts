/* Fixes for syntax errors. They are guesses, so an editor may offer them but `check --fix` does not apply them. */
import type { Diagnostic, Fix } from "../diagnostics/diagnostic.js";

export function typoFix(found: Diagnostic, text: string): Fix | undefined {
  return found.code === "curly-quote" ? straighten(found, text) : respell(found, text);
}

function respell({ help = "", start, end }: Diagnostic, text: string): Fix | undefined {
  const meant = /^did you mean `(\w+)`\?/.exec(help)?.[1];
  if (meant === undefined || !/^\w+$/.test(text.slice(start, end))) return undefined;
  return { title: `replace with \`${meant}\``, edits: [{ start, end, text: meant }] };
}

/** To the end of the line, and only quotes of the same kind: an apostrophe within double quotes is text. */
function straighten({ start }: Diagnostic, text: string): Fix {
  const [rest = ""] = text.slice(start).split(/[\r\n]/, 1);
  const straight = /^[“”]/.test(rest) ? rest.replaceAll(/[“”]/g, '"') : rest.replaceAll(/[‘’]/g, "'");
  return { title: "use straight quotes", edits: [{ start, end: start + rest.length, text: straight }] };
}
