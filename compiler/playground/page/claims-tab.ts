// The tab of tests and proofs.
import { hasErrors } from "../../diagnostics/diagnostic.js";
import type { Claim, Claims } from "../worker/claims.js";
import { byId, type Child, element, empty, fill, list, sentence } from "./dom.js";
import { highlighted } from "./highlight.js";
import { notCompiled, placeLink, type PolicyActions, problemText } from "./policy-actions.js";

const holds = ({ failures }: Claim) => !hasErrors(failures);

/** While they are being checked, `claims` is undefined and the last results stay, dimmed. */
export function showClaims(claims: Claims | null | undefined, policy: PolicyActions): void {
  const [panel, count] = [byId("claims"), byId("claims-count")];
  panel.setAttribute("aria-busy", String(claims === undefined));
  if (claims === undefined) {
    count.classList.remove("allow", "deny");
    return;
  }
  const all = claims ? [...claims.tests.flatMap(({ expectations }) => expectations), ...claims.proofs] : [];
  const held = all.filter(holds).length;
  count.className = `badge ${held === all.length ? "allow" : "deny"}`;
  fill(count, all.length > 0 && `${held}/${all.length}`);
  fill(panel, claims ? drawClaims(claims, policy) : notCompiled());
}

function drawClaims({ tests, proofs, proofSummary }: Claims, policy: PolicyActions): Child {
  const draw = (claim: Claim) =>
    element(
      "li",
      `mark ${holds(claim) ? "pass" : "error"}`,
      element("span", "unseen", holds(claim) ? "Holds:" : "Fails:"),
      element("div", "grow", element("code", "", highlighted(claim.text)), claim.failures.map(problemText)),
      placeLink(claim.place, policy),
    );
  const card = (title: Child, claims: readonly Claim[]) =>
    element("div", "card", element("div", "card-head", element("h3", "", title)), list("rows", claims, draw));
  const invite = (text: string, example: string) => empty(text, element("code", "", highlighted(example)));
  return [
    element("h2", "", "Proofs"),
    proofs.length > 0
      ? card(sentence(proofSummary ?? "not all of these are proved"), proofs)
      : invite("A proof covers every call of a kind. Add one like this: ", 'never allow read ".env"'),
    element("h2", "", "Tests"),
    tests.length > 0
      ? tests.map(({ name, expectations }) => card(name, expectations))
      : empty("A test pins the decision for one call. Try a call, and choose “Add as a test”."),
  ];
}
