/* Some targets run a call that no rule covers without asking, as Codex does in its sandbox. */
import { adapterOf } from "../../../runtime/targets/adapters.js";
import { WHOLE_TOOLS } from "../../../runtime/targets/claude/rows/format.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { isPathDomain } from "../domain.js";
import { callsAbout } from "../examples.js";
import { ANYTHING, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import { engineIn } from "../layout.js";
import type { Approval, Question } from "./approval.js";
import { protectedPaths } from "./paths.js";

const MCP_TOOLS = text("mcp__", ANYTHING);
const KINDS_OF_TOOL = [
  { sample: "mcp__x__x", language: MCP_TOOLS },
  { sample: "x", language: difference([ANYTHING], [MCP_TOOLS]) },
];

/** The runtime is asked about one call of each kind, under no rules. If that runs, any call of the kind may. */
export function uncoveredApprovals({ target, mode, domain, layout, tools }: Question): Approval[] {
  const adapter = adapterOf(target);
  if (!adapter?.runsUncovered) return [];
  const engine = engineIn(layout, buildTable([], { permissions: {} }));
  const runs = (sample: string) =>
    callsAbout(domain, sample, layout, tools).some(
      (call) => engine.decide(call, { target, mode }).decision === "allow",
    );
  const kinds =
    domain === WHOLE_TOOLS
      ? KINDS_OF_TOOL
      : [{ sample: isPathDomain(domain) ? `${layout.root}/x` : "x", language: ANYTHING }];
  const by = `${adapter.title}, which runs what no rule covers,`;
  const outside = domain === "Edit" ? [protectedPaths] : [];
  return kinds.flatMap(({ sample, language }) => (runs(sample) ? { language, outside, by } : []));
}
