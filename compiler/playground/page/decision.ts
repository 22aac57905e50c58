// Draws a decision: the verdict, the line with each part in its colour, and what each part does.
import type { Effects } from "../worker/effects.js";
import type { Citation, Explained } from "../worker/explain.js";
import { button, type Child, element, list, prose, sentence } from "./dom.js";
import { highlighted } from "./highlight.js";
import { placeLink, type PolicyActions } from "./policy-actions.js";

type Part = Explained["parts"][number];

const MEANINGS = { allow: "No prompt", ask: "Needs approval", deny: "Refused" };

export function drawDecision(result: Explained, policy: PolicyActions): Child {
  const { decision, reason, rule, mode, notes, line, parts, rest, remedies, test } = result;
  const verdict = element(
    "div",
    `verdict ${decision}`,
    element(
      "div",
      "verdict-head",
      element("strong", "verdict-word", decision),
      element("span", "muted grow", `${MEANINGS[decision]} · ${mode} mode`),
      test && button("small", "Add as a test", () => policy.append(test)),
    ),
    line !== undefined && parts.length > 0 && element("pre", "line", coloredLine(line, parts)),
    [reason, ...notes].map((text) => element("p", "", sentence(text))),
    drawRule(rule, policy),
    drawEffects(rest),
  );
  const drawPart = (part: Part) =>
    element(
      "li",
      "part",
      element("span", `badge ${part.decision}`, part.decision),
      element(
        "div",
        "grow",
        element(
          "div",
          "part-head",
          element("code", "command", line?.slice(part.start, part.end)),
          drawActivities(part),
        ),
        drawDetails(part),
        part.rule ? drawRule(part.rule, policy) : element("p", "muted", sentence(part.reason)),
      ),
    );
  return [verdict, parts.length > 0 && list("rows parts", parts, drawPart), drawRemedies(remedies, policy)];
}

/** Where parts nest, the shortest one gives the colour. */
function coloredLine(line: string, parts: readonly Part[]): Child {
  const shortestFirst = parts.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const cuts = [...new Set([0, ...parts.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.map((cut, at) => {
    const text = line.slice(cut, cuts[at + 1]);
    const part = shortestFirst.find(({ start, end }) => start <= cut && cut < end);
    return part ? element("mark", part.decision, text) : text;
  });
}

function drawRule(rule: Citation | undefined, policy: PolicyActions): Child {
  if (!rule) return undefined;
  const text = element("code", "grow", highlighted(rule.text.replaceAll(/\s*\n\s*/g, " ")));
  // The link is the keyboard's way. A pointer can use the whole row.
  text.addEventListener("click", () => policy.reveal(rule.place));
  return element("div", "rule", text, placeLink(rule.place, policy));
}

function drawEffects(effects: Effects): Child {
  return [drawActivities(effects), drawDetails(effects)];
}

function drawActivities({ does, mayDo }: Effects): Child {
  return [...does, ...mayDo.map((activity) => `${activity}?`)].map((word) => element("span", "chip", word));
}

function drawDetails({ details }: Effects): Child {
  return details.length > 0 && element("p", "muted", "It ", prose(details.join(", ")), ".");
}

function drawRemedies(remedies: readonly string[], policy: PolicyActions): Child {
  const text = remedies.join("\n");
  const add = button("small", "Add to the policy", () => policy.append(text));
  const head = element("div", "card-head", element("h3", "grow", "To allow it"), add);
  return text !== "" && element("div", "card", head, element("pre", "", highlighted(text)));
}
