// The tests that `init` writes. They pin what a later edit should not undo unnoticed.
import { join } from "node:path";
import type { Call } from "../../../runtime/call.js";
import { createEngine } from "../../../runtime/node.js";
import { describeExample } from "../../analysis/describe.js";
import { withStartingMode } from "../../analysis/testing/starting-mode.js";
import { placesOf } from "../../analysis/testing/verify.js";
import { callOf } from "../../calls.js";
import type { Compiled } from "../../compile.js";
import { plainestCall } from "./effects.js";

const HARMFUL = [callOf("bash", "git push --force"), callOf("bash", "git reset --hard"), callOf("read", ".env")];

/** A file at the top of a project, and how such a project is tested. */
const TEST_COMMANDS = [
  ["package.json", "npm test"],
  ["pyproject.toml", "pytest"],
  ["Cargo.toml", "cargo test"],
  ["go.mod", "go test ./..."],
] as const;

/** Of the user's own guards, this many are pinned. */
const MOST_OWN = 2;

/** Only decisions that a rule makes are pinned. Empty if there are none. */
export function starterTests(compiled: Compiled): string {
  const { table, policy, files, host, root } = compiled;
  const engine = createEngine(withStartingMode(table), placesOf(compiled));
  const expect = (isWanted: (effect: string) => boolean) => (call: Call) => {
    const { decision, rule } = engine.decide(call);
    return rule && isWanted(decision) ? [`  expect ${decision} ${describeExample({ call })}\n`] : [];
  };
  const [stopped, allowed] = [expect((it) => it !== "allow"), expect((it) => it === "allow")];
  const guards = policy.rules.filter(
    ({ effect, statement }) => effect !== "allow" && statement.file === files.at(-1)?.file,
  );
  const own = guards.flatMap((rule) => plainestCall(rule, policy.scope) ?? []).flatMap(stopped);
  const everyday = TEST_COMMANDS.find(([file]) => host.exists(join(root, file)))?.[1] ?? "git commit -m wip";
  const lines = new Set([...HARMFUL.flatMap(stopped), ...own.slice(0, MOST_OWN), ...allowed(callOf("bash", everyday))]);
  return lines.size > 0 ? `test "the decisions that matter most" {\n${[...lines].join("")}}\n` : "";
}
