import { posix } from "node:path";
import type { Rule } from "../call.js";
import type { Anchor } from "../matcher.js";
import type { Workspace } from "./workspace.js";

const ANCHORED = /^(?:Read|Edit)\((\/\/|~\/|\/)(.*)\)$/s;

/** For a path rule that starts at a fixed place: that anchor, and the segments before its first wildcard. */
export function anchoredStart({ native, base }: Rule): { anchor: Anchor; literal: string } | undefined {
  const based = base === undefined ? native : native.replace(/(?<=^\w+\()\/(?!\/)/, () => `${base}/`);
  const [, anchor, pattern = ""] = ANCHORED.exec(based) ?? [];
  const segments = pattern.split("/");
  const glob = segments.findIndex((segment) => /[*?[]/.test(segment.replaceAll(/\\./gs, "")));
  const literal = segments.slice(0, glob < 0 ? undefined : glob).join("/");
  return anchor === undefined ? undefined : { anchor: anchor as Anchor, literal: literal.replaceAll(/\\(.)/gs, "$1") };
}

/** The same start on a machine: the anchor's directory, and the whole path. */
export function placeOfStart(
  rule: Rule,
  workspace: Workspace,
): { anchor: Anchor; directory: string; path: string } | undefined {
  const start = anchoredStart(rule);
  if (!start) return undefined;
  const directory = start.anchor === "//" ? "/" : start.anchor === "~/" ? workspace.home : workspace.root;
  return { anchor: start.anchor, directory, path: workspace.style.resolve("/", posix.join(directory, start.literal)) };
}
