/* What `sealed` can run. Each scenario has a seal to itself. */
import { execFileSync } from "node:child_process";
import { runCli } from "./cli.js";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { compile, loadSettings } from "permc";
import { createEngine } from "permc/runtime";
import { createSessionPolicy, withPolicy } from "permc/sdk";
import { world } from "../../conformance/world.js";
import { layOut, put } from "./disk.js";
import { build, evaluate, permc } from "./permc.js";
import { answering, runSession } from "./session.js";

export { runReaders } from "./reads.js";
export { shadowWarnings } from "./shadow.js";

/** Puts a suite to Claude Code. `exist` then says which of the suite's `watched` paths are there. */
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

/** Builds a suite's `policy` for its `scope`, and asks both Claude Code and the built table. */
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
  if (suite.committed) commitAll();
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

/** Starts a session with `policy`, and replaces that with each of `later` before the first call. */
export function replace({ policy, later, tools, ...suite }) {
  layOut(suite);
  let session;
  const adapted = (options) => (session = createSessionPolicy(compile(policy).table, options, { tools })).options;
  return runSession(suite, adapted, async (running) => {
    for (const next of later) await session.replacePolicy(compile(next).table, running);
  });
}

function decideAll(table, { calls, mode, options }) {
  const engine = createEngine(table, { cwd: options?.cwd ?? world.cwd });
  return calls.map((call) => engine.decide(call, { mode, agent: call.agent }));
}

/** Builds a policy in a repository that has a worktree at `../linked`, and starts the CLI in `start`. */
export async function enforceInCli({
  policy,
  scope,
  files = {},
  untracked = {},
  start = ".",
  hasNode = true,
  ...session
}) {
  layOut({});
  for (const [path, text] of Object.entries(files)) put(path, text);
  if (policy) build({ policy, scope });
  commitAll();
  git("worktree", "add", "--quiet", "../linked");
  for (const [path, text] of Object.entries(untracked)) put(path, text);
  return { outcomes: await runCli({ ...session, cwd: start, env: hasNode ? {} : { PATH: "/tmp/no-programs" } }) };
}

function commitAll() {
  git("add", "--", ".", ":!.claude/*.local.*");
  git("commit", "--quiet", "--message=start");
}

function git(...args) {
  execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args]);
}

/** Deploys the Linux folder of a policy's bundle, removes what it was built from, and starts the CLI in the project. */
export async function deployBundle({ policy, files = {}, calls }) {
  layOut({});
  for (const [path, text] of Object.entries(files)) put(path, text);
  put("/tmp/platform/baseline.perm", policy);
  permc(["build", "/tmp/platform/baseline.perm", "--scope", "managed", "--bundle", "/tmp/platform/out"]);
  cpSync("/tmp/platform/out/linux", "/etc/claude-code", { recursive: true });
  rmSync("/tmp/platform", { recursive: true });
  return { outcomes: await runCli({ calls, cwd: "." }) };
}

/** Builds a policy and, unlike the other scenarios, lets approved commands run. They have to be harmless. */
export async function runCommands({ policy, files, calls, args }) {
  layOut({});
  for (const [path, text] of Object.entries(files)) put(path, text);
  build({ policy, scope: "local" });
  return { outcomes: await runCli({ calls, args, cwd: ".", env: { CLAUDE_CODE_SHELL_PREFIX: undefined } }) };
}
