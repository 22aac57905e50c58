import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { isProtected } from "./protected.js";
import { matchPath } from "./rules.js";

/** How the client's file tools judge reading an absolute path. */
export function assessRead(path: string, context: Context): Finding {
  const spellings = context.workspace.spellings(path);
  const denied = matchPath(context, "deny", "Read", spellings);
  if (denied) return ruleFinding(denied);
  const inside = isInside(spellings, context);
  if (!inside && context.settings.permissions.blockReadsOutsideWorkingDirectories) {
    return { kind: "denied", reason: "reads outside the working directories are blocked" };
  }
  const asked = matchPath(context, "ask", "Read", spellings);
  if (asked) return ruleFinding(asked);
  if (inside) return { kind: "built-in", reason: "reading inside the working directories needs no rule" };
  const allowed = matchPath(context, "allow", "Read", spellings) ?? matchPath(context, "allow", "Edit", spellings);
  return allowed ? ruleFinding(allowed) : outside(path);
}

/** How the client's file tools judge writing an absolute path. */
export function assessEdit(path: string, context: Context): Finding {
  const spellings = context.workspace.spellings(path);
  const denied = matchPath(context, "deny", "Edit", spellings) ?? matchPath(context, "deny", "Read", spellings);
  if (denied) return ruleFinding(denied);
  const inside = isInside(spellings, context);
  if (!inside && context.settings.permissions.blockWritesOutsideWorkingDirectories) {
    return { kind: "denied", reason: "writes outside the working directories are blocked" };
  }
  const asked = matchPath(context, "ask", "Edit", spellings);
  if (asked) return ruleFinding(asked);
  if (spellings.some(isProtected)) return { kind: "protected", reason: `\`${path}\` is a protected path` };
  if (context.mode === "plan") return { kind: "planned", reason: "plan mode changes no files" };
  if (inside && (context.mode === "acceptEdits" || context.mode === "auto")) {
    return { kind: "built-in", reason: `${context.mode} approves edits inside the working directories` };
  }
  const allowed = matchPath(context, "allow", "Edit", spellings);
  if (allowed) return ruleFinding(allowed);
  return inside ? { kind: "unapproved", reason: `no rule allows editing \`${path}\`` } : outside(path);
}

export function isInside(spellings: readonly string[], { workspace }: Context): boolean {
  return spellings.every((path) => workspace.contains(path));
}

function outside(path: string): Finding {
  return { kind: "unapproved", reason: `\`${path}\` is outside the working directories` };
}
