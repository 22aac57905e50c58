// What a call does: its commands, with their activities, files and hosts.
import type { Call } from "../../../runtime/call.js";
import { type Action, hasHole, relativeTo, type RunAction } from "../../../runtime/core/index.js";
import { fillHoles } from "../../../runtime/shell/context/fields.js";
import type { Explanation } from "../../../runtime/engine.js";
import { nodeWorkspace } from "../../../runtime/node.js";
import { analyzeCall } from "../../../runtime/targets/actions.js";
import { groupBy } from "../../collections.js";
import { printable, truncate } from "../../text.js";
import { colors } from "../output.js";
import type { Session } from "../session.js";

const LONGEST_TEXT = 80;
const MOST_LINES = 40;
const VERBS = { read: "reads", write: "writes", delete: "deletes" } as const;

/** Without the hook the engine has not analysed the call, and what it does is worth knowing all the same. */
export function actionsOf(call: Call, { actions }: Explanation, { root, options }: Session): Action[] {
  const environment = { workspace: nodeWorkspace({ cwd: root }), cwd: options.cwd, runners: [] };
  return (actions.length > 0 ? actions : analyzeCall(call, environment).actions).filter(({ kind }) => kind !== "tool");
}

/** `via` is the place in the list of the command that does it. What is not known before the line runs is `…`. */
export function actionsAsJson(actions: readonly Action[]): object[] {
  const places = new Map(actions.map((action, at) => [action, at]));
  return actions.map((action) => {
    const { kind, certain, span, via } = action;
    return {
      kind,
      ...detailsOf(action),
      certain,
      span: span && { start: span.start, end: span.end },
      via: via && places.get(via),
    };
  });
}

function detailsOf(action: Action): object {
  if (action.kind === "network") return { host: known(action.host), sends: action.sends };
  if (action.kind === "tool") return { name: action.name };
  if (action.kind !== "run") return { path: known(action.path), recursive: action.recursive };
  const { program, subcommands, cwd, does, mayDo, described } = action;
  return { text: textOf(action), program: known(program), subcommands, cwd: known(cwd), does, mayDo, described };
}

/** Under each command stand its files and hosts, and the commands that it starts. */
export function actionLines(actions: readonly Action[], root: string): string[] {
  const byStarter = groupBy(actions, ({ via }) => via);
  const linesOf = (starter: RunAction | undefined): string[] => {
    const blocks = (byStarter.get(starter) ?? []).map((action) => {
      const inner = action.kind === "run" ? linesOf(action) : [];
      return [describe(action, root), ...inner.map((line) => `  ${line}`)].join("\n");
    });
    // A loop does the same thing many times.
    return [...new Set(blocks)].flatMap((block) => block.split("\n"));
  };
  const lines = linesOf(undefined);
  const rest = lines.length - MOST_LINES;
  return rest > 0 ? [...lines.slice(0, MOST_LINES), colors.dim(`and ${rest} more, which --json lists`)] : lines;
}

function describe(action: Action, root: string): string {
  const show = (text: string) => printable(truncate(known(text), LONGEST_TEXT));
  if (action.kind === "run") return `${show(textOf(action))}  ${colors.cyan(activitiesOf(action))}`;
  if (action.kind === "tool") return show(action.name);
  if (action.kind === "network") return `${colors.dim(action.sends ? "sends to" : "contacts")} ${show(action.host)}`;
  const path = hasHole(action.path.charAt(0)) ? action.path : (relativeTo(root, action.path) ?? action.path) || ".";
  const verb = action.use === "list" ? "lists" : VERBS[action.kind];
  const notes = [
    ...(action.recursive ? ["with all in it"] : []),
    ...(action.certain && !action.assumed ? [] : ["perhaps"]),
  ];
  return `${colors.dim(verb)} ${show(path)}${notes.length > 0 ? colors.dim(` (${notes.join(", ")})`) : ""}`;
}

function activitiesOf({ does, mayDo, described }: RunAction): string {
  const doubts = [
    ...(mayDo.length > 0 ? [`depending on unknown words, ${mayDo.join(", ")}`] : []),
    ...(described ? [] : [does.length > 0 ? "perhaps more" : "what it does is not known"]),
  ];
  return [does.join(", "), ...doubts].filter(Boolean).join("; ");
}

function textOf({ words }: RunAction): string {
  const spelled = words.map(({ text, written }) => (hasHole(text) || /\s/.test(text) ? (written ?? text) : text));
  return known(spelled.join(" "));
}

function known(text: string): string {
  return fillHoles(text, "…");
}
