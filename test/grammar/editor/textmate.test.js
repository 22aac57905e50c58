import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { expect, test } from "vitest";
import definition from "../../../grammar/editor/perm.tmLanguage.json" with { type: "json" };
import { CONTEXTUAL_KEYWORDS, KEYWORDS } from "../../../grammar/index.js";
import { lex } from "../../../grammar/lexer.js";
import { Quoted } from "../../../grammar/tokens.js";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => definition });
const grammar = await registry.loadGrammar("source.perm");
const KEYWORD_SCOPE = /^(keyword|support\.type|constant\.language)\./;

/** The innermost scope of each character. */
function scopes(source) {
  let state = textmate.INITIAL;
  return source.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return Array.from({ length: line.length + 1 }, (_, at) =>
      tokens.findLast((token) => token.startIndex <= at).scopes.at(-1),
    );
  });
}

const scopeOf = (source, text) => scopes(source)[source.lastIndexOf(text)];

test("lists exactly the lexer's keywords", () => {
  const listed = definition.repository.keywords.patterns.flatMap(({ match }) =>
    /\(\?:([a-z|]+)\)/.exec(match)[1].split("|"),
  );
  expect(listed.toSorted()).toEqual(KEYWORDS.toSorted());
});

test.each(KEYWORDS)("`%s` is a keyword only as a whole word", (keyword) => {
  expect(scopeOf(keyword, keyword)).toMatch(KEYWORD_SCOPE);
  for (const name of [`${keyword}-list`, `my_${keyword}`, `${keyword}é`]) {
    expect(scopeOf(`let ${name} `, name)).toBe("variable.other.perm");
  }
});

test.each(CONTEXTUAL_KEYWORDS)("`%s` is a name in a let", (name) => {
  expect(scopeOf(`let ${name} = "x"`, name)).toBe("variable.other.perm");
});

test("agrees with the lexer on every token of the sample", () => {
  const sample = readFileSync(new URL("../sample.perm", import.meta.url), "utf8");
  const painted = scopes(sample);
  const { tokens, comments } = lex(sample);
  const keywords = [...KEYWORDS, ...CONTEXTUAL_KEYWORDS];
  for (const { image, startOffset, tokenType } of tokens.filter((token) => /^["'\w]/.test(token.image))) {
    expect(KEYWORD_SCOPE.test(painted[startOffset]), image).toBe(keywords.includes(image));
    expect(painted[startOffset].startsWith("string.quoted"), image).toBe(tokenType === Quoted);
  }
  expect(comments.map(({ start }) => painted[start])).toEqual(comments.map(() => "comment.line.number-sign.perm"));
});

test.each([
  ['allow bash "run {tasks}"', "{tasks}", "variable.other.interpolated"],
  ['allow bash "git {a,b}"', "{a,b}", "constant.other.choice"],
  ['allow bash "echo ${a}"', "{a}", "string.quoted.double"],
  ['allow bash "\\{a}"', "\\{", "constant.character.escape"],
  ['allow read "C:\\x"', "\\x", "invalid.illegal.escape"],
  ["allow bash '{a} \\x'", "{a}", "string.quoted.single"],
  ['allow bash "a # b"', "#", "string.quoted.double"],
  ['deny bash "x" because\n"not {a}"', "{a}", "string.quoted.double"],
  ['deny bash "x" because "y"\nallow bash "{a}"', "{a}", "variable.other.interpolated"],
  ['test "t" { expect ask bash "{a,b}" }', "{a,b}", "string.quoted.double"],
  ['allow bash "unclosed\ndeny', "deny", "keyword.control.effect"],
])("in %j, %j is %s", (source, text, scope) => {
  expect(scopeOf(source, text)).toBe(`${scope}.perm`);
});
