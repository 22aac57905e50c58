import { type Check, deadSeverity, eachPattern } from "./check.js";
import { code, show } from "./findings/spelling.js";

export const straySpace: Check = {
  slug: "stray-space",
  summary: "A space between the choices in braces becomes part of the pattern.",
  isConclusive: true,
  run: eachPattern((rule) => {
    const meant = rule.origin?.withoutStraySpaces;
    if (meant === undefined) return undefined;
    return {
      severity: deadSeverity(rule),
      message: `this expands to ${show(rule)}, since a space in braces is part of its choice`,
      help: `remove the space${rule.hasSecret ? "" : ` to get ${code(meant)}`}; if it is meant, write the pattern out without braces`,
    };
  }),
};
