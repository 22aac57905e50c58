import type { LanguageReader } from "./language.js";

const FIELD = /^([\w.[\]-]+)=(.*)$/s;
const STRINGS_AND_COMMENTS = /""".*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|#[^\r\n]*/gs;
const MUTATION = /\bmutation\b/;
const DELETING = /delete|destroy|purge/i;

/** Reads a GraphQL document, or a `NAME=VALUE` field of `gh api graphql`, where `query` is the document. */
export const readGraphql: LanguageReader = (program) => {
  const [, name = "query", value = program] = FIELD.exec(program) ?? [];
  const isDocument = /^query\b/.test(name);
  if (value.startsWith("@")) {
    return { prints: value === "@-" ? [] : [value.slice(1)], ...(isDocument && { unknown: true }) };
  }
  if (!isDocument || !MUTATION.test(value)) return {};
  const code = value.replace(STRINGS_AND_COMMENTS, " ");
  // The word is only in a string or a comment. A server might end those elsewhere, so this is not approved.
  if (!MUTATION.test(code)) return { unknown: true };
  const calls = [...code.matchAll(/(\w+)\s*(\()?/g)].filter((match) => match[2]);
  return { does: calls.some(([call]) => DELETING.test(call)) ? ["sends", "destroys"] : ["sends"] };
};
