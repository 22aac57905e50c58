// What the text of a policy's pattern means. The evaluator matches the result, and each export is checked against it.
import type { Subject } from "../../grammar/index.js";
import { type Anchor, type Effect, type PathPattern, type Pattern, readGlob } from "../../runtime/core/index.js";
import { parseGitignore, parseHost, parseToolName } from "../../runtime/patterns.js";
import { commandPattern } from "../../runtime/shell/command/variants.js";

/** `effect` is `deny` for an exception. The result is undefined for a path pattern that can match nothing. */
export function parsePattern(subject: Exclude<Subject, "native">, text: string, effect: Effect): Pattern | undefined {
  switch (subject) {
    case "bash":
      return commandPattern(text);
    case "powershell":
      return commandPattern(text.toLowerCase());
    case "read":
    case "edit":
      return parsePath(text, effect);
    case "fetch":
      return parseHost(text);
    case "mcp":
    case "tool":
      return { kind: "text", glob: parseToolName(text) };
    case "skill":
      // A skill may be written as it is typed: `/review *` is `review*`.
      return { kind: "text", glob: readGlob(text.replace(/^\//, "").replace(/ \*$/, "*")) };
    case "agent":
      return { kind: "text", glob: readGlob(text) };
  }
}

const ANCHORS = new Map<string | undefined, Anchor>([
  ["/", "//"],
  ["~", "~/"],
  [".", "/"],
]);

/** Where a path pattern starts, and the rest of it as written. */
export function splitPath(text: string): { anchor: Anchor; rest: string } {
  const [, start, rest] = /^(~(?=\/|$)|\.(?=\/|$)|\/)?\/*(.*)$/s.exec(text) ?? [];
  return { anchor: ANCHORS.get(start) ?? "./", rest: rest || "**" };
}

/** `folder/**` covers the folder itself. With no other slash it matches at any depth, but in an allow only at the top. */
function parsePath(text: string, effect: Effect): PathPattern | undefined {
  const { anchor, rest } = splitPath(text.replaceAll(/\/{2,}/g, "/"));
  const body = rest.replace(/(?<=.)\/\*\*$/s, "").replace(/(?<=.)\/\*\*\/$/s, "/");
  const isPinned = anchor !== "./" || (body !== rest && (effect === "allow" || body.endsWith("/")));
  return parseGitignore(anchor, isPinned ? `/${body}` : body);
}
