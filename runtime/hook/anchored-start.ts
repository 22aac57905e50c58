import type { Rule } from "../call.js";

const ANCHORED = /^(?:Read|Edit)\((\/\/|~\/|\/)(.*)\)$/s;

/** For a path rule that starts at a fixed place: that anchor, and the segments before its first wildcard. */
export function anchoredStart({ native, base }: Rule): { anchor: string; literal: string } | undefined {
  const based = base === undefined ? native : native.replace(/(?<=^\w+\()\/(?!\/)/, () => `${base}/`);
  const [, anchor, pattern = ""] = ANCHORED.exec(based) ?? [];
  const segments = pattern.split("/");
  const glob = segments.findIndex((segment) => /[*?[]/.test(segment.replaceAll(/\\./gs, "")));
  const literal = segments.slice(0, glob < 0 ? undefined : glob).join("/");
  return anchor === undefined ? undefined : { anchor, literal: literal.replaceAll(/\\(.)/gs, "$1") };
}
