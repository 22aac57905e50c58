import { fromLiterals, matches } from "../../runtime/hook/line/wildcard.js";
import { pathsOverlap } from "../lower/overlap.js";
import { alternatives, type Glob, type PathPattern, type Pattern } from "../native/pattern.js";

/** Whether an allow rule could approve a call that a deny or ask rule stops. It errs towards yes. */
export function couldApprove(allowed: Pattern, stopped: Pattern): boolean {
  if (allowed.kind === "tool" || stopped.kind === "tool") {
    return toolsOf(allowed).some((a) => toolsOf(stopped).some((b) => globsOverlap(a, b)));
  }
  if (allowed.kind === "command" && stopped.kind === "command") {
    return allowed.shell === stopped.shell && globsOverlap(allowed.glob, stopped.glob);
  }
  if (allowed.kind === "name" && stopped.kind === "name") {
    return allowed.tool === stopped.tool && globsOverlap(allowed.glob, stopped.glob);
  }
  if (allowed.kind === "host" && stopped.kind === "host") return globsOverlap(hostGlob(allowed), hostGlob(stopped));
  if (allowed.kind !== "path" || stopped.kind !== "path") return false;
  // An Edit allow also approves reading, but a Read allow approves no edit.
  if (allowed.access === "Read" && stopped.access === "Edit") return false;
  return anchorOf(allowed) !== anchorOf(stopped) || pathsOverlap(withContents(allowed), withContents(stopped));
}

/** The client is taken to start at the project root. */
export function anchorOf({ anchor }: PathPattern): string {
  return anchor === "./" ? "/" : anchor;
}

export function toolsOf(pattern: Pattern): Glob[] {
  const named = (names: string) => names.split(" ").map((name) => ({ literals: [name] }));
  switch (pattern.kind) {
    case "tool":
      return [pattern.glob];
    case "command":
      return named(pattern.shell);
    case "host":
      return named("WebFetch");
    case "path":
      return named(pattern.access === "Read" ? "Read Grep Glob" : "Edit Write NotebookEdit");
    default:
      return named(pattern.tool);
  }
}

export function hostGlob({ subdomains, labels }: Extract<Pattern, { kind: "host" }>): Glob {
  const written = [...(subdomains ? ["*"] : []), ...labels.map(({ literals }) => literals.join("*"))];
  return { literals: written.join(".").split("*") };
}

function withContents(pattern: PathPattern): PathPattern {
  return { ...pattern, segments: [...pattern.segments, "**"] };
}

function globsOverlap(a: Glob, b: Glob): boolean {
  return alternatives(a).some((x) => alternatives(b).some((y) => literalsOverlap(x, y)));
}

/** Two globs that both have a star share a text if their beginnings agree and their ends do. */
function literalsOverlap(a: readonly string[], b: readonly string[]): boolean {
  if (a.length === 1 || b.length === 1)
    return a.length === 1 ? matches(fromLiterals(b), a.join("")) : literalsOverlap(b, a);
  const [startA = "", startB = "", endA = "", endB = ""] = [a[0], b[0], a.at(-1), b.at(-1)];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}
