// How rules match a host, or the call itself.
import type { NetworkAction, ToolAction } from "./action.js";
import { matchConditions } from "./conditions.js";
import type { Request } from "./context.js";
import { isExcepted } from "./exceptions.js";
import { matchGlob, matchHost } from "./pattern.js";
import { COMMAND_FIELDS, type Effect, type Selector, type Subject, type TableRule } from "./table.js";
import { type Certainty, NO, type Text, YES } from "./text.js";

/** The rules that match, or may. */
export function matchingRules(
  effect: Effect,
  action: NetworkAction | ToolAction,
  request: Request,
): [TableRule, Certainty][] {
  const find = (subject: Subject, text: Text, isWanted: (rule: TableRule) => boolean = () => true) =>
    request.rules
      .candidates(effect, subject, [text])
      .filter(isWanted)
      .flatMap((rule): [TableRule, Certainty][] => {
        let certainty = matchName(rule, text);
        if (certainty !== NO)
          certainty = Math.min(certainty, YES - isExcepted(rule, request, (it) => matchName(it, text)));
        if (certainty !== NO) certainty = Math.min(certainty, matchConditions(rule, action, request));
        return certainty === NO ? [] : [[rule, certainty]];
      });
  if (action.kind === "network") return find("fetch", action.host);
  const { family, name, subjects = [] } = action;
  const byName = find("tool", name);
  if (family === "bash") return [...byName, ...find("bash", "", coversEveryLine)];
  if (family === "mcp" || family === "other") return byName;
  const each = subjects.map((text) => find(family, text));
  // An allow has to hold for every PowerShell command of a line.
  return [...byName, ...(effect === "allow" && each.some((found) => found.length === 0) ? [] : each.flat())];
}

function matchName({ pattern }: Selector, text: Text): Certainty {
  if (!pattern || pattern.kind === "path") return YES;
  return pattern.kind === "host" ? matchHost(pattern, text) : matchGlob(pattern.glob, text);
}

/** `bash all`, with no clause that looks at a command. It holds even for a line that is not understood. */
function coversEveryLine({ pattern, with: words, that, except, when = [] }: TableRule): boolean {
  const looksAtCommand = when.some(({ field }) => COMMAND_FIELDS.some((it) => it === field));
  return !pattern && !words && !that && !except && !looksAtCommand;
}
