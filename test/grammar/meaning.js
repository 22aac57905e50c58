import { parse } from "../../grammar/index.js";

/** What a policy says, apart from where it says it. */
export function meaningOf(source) {
  const { tree, problems } = parse(source);
  const withoutSpans = JSON.stringify(tree.statements, (key, value) =>
    key === "start" || key === "end" ? undefined : value,
  );
  return {
    statements: JSON.parse(withoutSpans),
    comments: tree.comments.map(({ text }) => text.trimEnd()),
    problems: problems.map(({ code }) => code),
  };
}
