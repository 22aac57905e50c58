import { suggest } from "../../grammar/suggest.js";
import { at, type Check } from "./check.js";
import { directivesOf } from "./findings/silence.js";
import { code } from "./findings/spelling.js";

export function unknownCheck(others: readonly Check[]): Check {
  const slugs = [...others.map(({ slug }) => slug), "unknown-check"];
  return {
    slug: "unknown-check",
    summary: "A `permc-ignore` comment names no check.",
    run: ({ documents }) =>
      documents
        .filter(({ isOwn }) => isOwn)
        .flatMap(directivesOf)
        .flatMap(({ slugs: named, location }) => {
          const unknown = named.find((slug) => !slugs.includes(slug));
          if (named.length > 0 && unknown === undefined) return [];
          const message = unknown
            ? `there is no check ${code(unknown)}`
            : "this comment names no check, so it silences nothing";
          return [at(location, { severity: "warning", message, help: slugHelp(unknown ?? "", slugs) })];
        }),
  };
}

export function slugHelp(unknown: string, slugs: readonly string[]): string {
  const meant = suggest(unknown, slugs);
  return meant ? `did you mean ${code(meant)}?` : "give the name in a finding's brackets, such as `glued-star`";
}
