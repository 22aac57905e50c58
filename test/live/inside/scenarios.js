/* What `sealed` can run. Each scenario has a seal to itself. */
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { loadSettings } from "permc";
import { createEngine } from "permc/runtime";
import { withPolicy } from "permc/sdk";
import { world } from "../../conformance/world.js";
import { layOut, put } from "./disk.js";
import { build, evaluate } from "./permc.js";
import { answering, runSession } from "./session.js";

export { shadowWarnings } from "./shadow.js";

/** Puts a suite to the client. `exist` then says which of the suite's `watched` paths are there. */
export async function ask(suite) {
  layOut(suite);
  return { ...(await runSession(suite)), exist: suite.watched?.filter((path) => existsSync(path)) };
}

/** The transcripts that a suite leaves, by their path under `~/.claude/projects`. */
export async function transcribe(suite) {
  await ask({ ...suite, options: { ...suite.options, persistSession: true } });
  const folder = `${world.home}/.claude/projects`;
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.jsonl?$/.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]));
}

/** Builds a suite's `policy` for its `scope`, and asks both the client and the built table. */
export async function enforce(suite) {
  layOut(suite);
  const decided = decideAll(build(suite), suite);
  return { ...(await runSession(suite)), decided };
}

/** As `enforce`, with `permc eval` in place of the table. */
export async function enforceAndEvaluate(suite) {
  layOut(suite);
  build(suite);
  const decided = evaluate(suite.calls, suite.mode);
  return { ...(await runSession(suite)), decided };
}

/** Builds a policy, and then puts `hookText` in place of its hook, or deletes the hook if there is none. */
export function breakHook({ hookText, ...suite }) {
  layOut(suite);
  build(suite);
  rmSync(".claude/policy.hook.cjs");
  if (hookText !== undefined) put(".claude/policy.hook.cjs", hookText);
  return runSession(suite);
}

/** As `enforce`, through `permc/sdk` alone. `ownHook` is the answer of a hook of the caller's. */
export async function adapt(suite) {
  layOut(suite);
  const table = build(suite, "--out", "/tmp/unused/settings.json");
  const decided = decideAll(table, suite);
  const hooks = suite.ownHook ? [answering(suite.ownHook)] : [];
  const adapted = (options) =>
    withPolicy(
      table,
      { ...options, hooks: { ...options.hooks, PreToolUse: hooks } },
      { otherRules: loadSettings(options).table },
    );
  return { ...(await runSession(suite, adapted)), decided };
}

function decideAll(table, { calls, mode, options }) {
  const engine = createEngine(table, { cwd: options?.cwd ?? world.cwd });
  return calls.map((call) => engine.decide(call, { mode, agent: call.agent }));
}
