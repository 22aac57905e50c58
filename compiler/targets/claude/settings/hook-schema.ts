import type { Node } from "jsonc-parser";
import {
  ANYTHING,
  BOOLEAN,
  either,
  type Fault,
  fields,
  listOf,
  members,
  number,
  oneOf,
  type Shape,
  shape,
  TEXT,
} from "./shape.js";

/** Claude Code skips a broken hook alone, unless it is for one of these events and so might be a guard. */
const GUARD_EVENTS = ["PreToolUse", "PermissionRequest"];

export function hooksShape(): Shape {
  const groups = listOf(fields({ matcher: TEXT, "hooks!": listOf(hookShape()) }));
  const unset = shape("null", ({ type }) => type === "null");
  const byEvent = fields({ [GUARD_EVENTS.join(" ")]: either(groups, unset) });
  return (node, name) => {
    const isForgiven = node.type !== "object" && !node.children?.some((child) => members(child).has("hooks"));
    return isForgiven ? [] : byEvent(node, name);
  };
}

function hookShape(): Shape {
  const url = shape("a URL", ({ value }) => typeof value === "string" && URL.canParse(value));
  const shell = oneOf("bash", "powershell");
  const onFailure = oneOf("continue", "block");
  const byType = new Map([
    ["command", fields({ "command!": TEXT, args: listOf(TEXT), "async asyncRewake": BOOLEAN, shell, onFailure })],
    ["prompt", fields({ "prompt! model": TEXT })],
    ["agent", fields({ "prompt! model": TEXT })],
    ["http", fields({ "url!": url, onFailure })],
    ["mcp_tool", fields({ "server! tool!": TEXT, onFailure })],
  ]);
  const timeout = number("a number above zero", (value) => value > 0);
  const common = fields({ "type!": oneOf(...byType.keys()), timeout, "if statusMessage": TEXT, once: BOOLEAN });
  return (node, name) => {
    const particular = byType.get(members(node).get("type")?.value as string) ?? ANYTHING;
    return [...common(node, name), ...particular(node, name)];
  };
}

/** Guard hooks that are written where Claude Code would not run them. */
export function misplacedHooks(root: Node): Fault[] {
  const top = members(root);
  const nested = [...top].flatMap(([key, node]) => (key === "hooks" ? [...members(node).values()] : [node]));
  const faultsIn = (holder: Node, isHook: (value: Node) => boolean): Fault[] =>
    GUARD_EVENTS.flatMap((event) => {
      const at = members(holder).get(event);
      const help = "move it directly under the top-level `hooks`";
      return at && isHook(at) ? [{ cause: `a misplaced \`${event}\``, help, at }] : [];
    });
  return [
    ...faultsIn(root, ({ type, children }) => type !== "null" && children?.length !== 0),
    ...nested.flatMap((holder) => faultsIn(holder, ({ children }) => Boolean(children?.length))),
  ];
}
