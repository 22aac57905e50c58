import { expect, test } from "vitest";
import { readGraphql } from "../../../../runtime/shell/languages/graphql.js";

test.each([
  ["{ viewer { login } }", {}],
  ["query=query($n: Int!) { issue(number: $n) { deletedAt } }", {}],
  ["title=mutation", {}],
  ["query=mutation { addStar(input: {}) { deletedAt } }", { does: ["sends"] }],
  ['query=mutation { addComment(body: "delete(x)") { id } }', { does: ["sends"] }],
  ["query=query A { a } # note\rmutation B { b }", { does: ["sends"] }],
  ["query=mutation { x: deleteIssue (input: {}) { id } }", { does: ["sends", "destroys"] }],
  ["mutation{issueDelete(id:1){id}}", { does: ["sends", "destroys"] }],
  ['query={ search(query: "mutation") { id } }', { unknown: true }],
  ["query=@a.graphql", { prints: ["a.graphql"], unknown: true }],
  ["query=@-", { prints: [], unknown: true }],
  ["body=@.env", { prints: [".env"] }],
])("%j", (program, effects) => {
  expect(readGraphql(program)).toEqual(effects);
});
