// A command's actions in a reader's words.
import { type Action, type Activity, relativeTo, type Workspace } from "../../../runtime/core/index.js";
import { fillHoles } from "../../../runtime/shell/context/fields.js";

const MOST_DETAILS = 8;

export interface Effects {
  /** The words that `that` would match. */
  readonly does: readonly Activity[];
  readonly mayDo: readonly Activity[];
  /** The files, the hosts and the further commands, each as a clause with its subject in backticks. */
  readonly details: readonly string[];
}

export function effectsOf(actions: readonly Action[], workspace: Workspace): Effects {
  const commands = actions.filter((action) => action.kind === "run");
  const does = new Set(commands.flatMap((command) => command.does));
  const mayDo = new Set(commands.flatMap((command) => command.mayDo).filter((activity) => !does.has(activity)));
  const details = [...new Set(actions.flatMap((action) => describe(action, workspace) ?? []))];
  const more = details.length - MOST_DETAILS;
  return {
    does: [...does],
    mayDo: [...mayDo],
    details: [...details.slice(0, MOST_DETAILS), ...(more > 0 ? [`and ${more} more`] : [])],
  };
}

function describe(action: Action, workspace: Workspace): string | undefined {
  const clause = (verb: string, subject: string) =>
    `${action.certain ? `${verb}s` : `may ${verb}`} \`${fillHoles(subject, "…")}\``;
  switch (action.kind) {
    case "run":
      return action.startedBy && clause("run", action.words.map(({ text }) => text).join(" "));
    case "network":
      return clause("contact", action.host);
    case "tool":
      return undefined;
    default:
      if (action.use === "setting") return undefined;
      return clause(action.use === "list" ? "list" : action.kind, shorten(action.path, workspace));
  }
}

function shorten(path: string, { root, home }: Workspace): string {
  const [inProject, atHome] = [relativeTo(root, path), relativeTo(home, path)];
  if (inProject !== undefined) return inProject || ".";
  return atHome === undefined ? path : `~/${atHome}`;
}
