import { redactSecrets } from "../../runtime/redact.js";
import { type Breach, breachesBeside } from "../analysis/never/invariants.js";
import { describeApproval } from "../analysis/never/problems.js";
import { at, type Check, type Finding } from "./check.js";

export const neverBypassed: Check = {
  slug: "never-bypassed",
  summary: "Another source's rule or setting approves what a `never` forbids.",
  run: (scene) =>
    scene.layers.flatMap(({ compiled, source }) =>
      compiled && scene.layers.length > 1 && scene.heeds(source)
        ? breachesBeside(compiled, scene.rulesBeside(compiled), scene.settings).map(describe)
        : [],
    ),
};

function describe({ invariant, counterexample }: Breach): Finding {
  return at(invariant.location, {
    severity: "warning",
    message: `with the other settings here, this \`never\` does not hold: ${redactSecrets(describeApproval(counterexample))}`,
    help: "a `never` adds no rule: a deny rule with the same pattern holds against every source",
  });
}
