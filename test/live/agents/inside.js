/* The program in the seal: it builds a policy for one agent, and has that agent's driver make the calls. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { json } from "node:stream/consumers";
import { createEngine } from "../../../dist/runtime.js";
import { FILES } from "./calls.js";
import { HOME, pathOf, ROOT, write } from "./machine.js";

const PACKAGE = "/opt/permc";
const HOOK = ".claude/policy.hook.cjs";

if (!import.meta.url.startsWith(`file://${PACKAGE}/`)) throw new Error("this runs only in the seal");

const driver = await import(`./${process.argv[2]}`);
// `files` are written before the build and `later` after it. `options` are the driver's own.
const { policy, calls, fault, userPolicy, targets, files, later = {}, options } = await json(process.stdin);

execFileSync("git", ["init", "--quiet", "--initial-branch=work", ROOT]);
for (const [file, content] of Object.entries({ ...FILES, ...driver.files, ...files })) write(file, content);
write(".claude/policy.perm", `target ${targets ?? `[claude, ${driver.target}]`}\n${policy}`);
if (userPolicy) {
  write("~/.claude/policy.perm", `target ${driver.target}\n${userPolicy}`);
  execFileSync(process.execPath, [`${PACKAGE}/dist/permc.cjs`, "build", "--scope", "user"], { cwd: HOME });
}
execFileSync(process.execPath, [`${PACKAGE}/dist/permc.cjs`, "build"], { cwd: ROOT });

const engine = createEngine(JSON.parse(readFileSync(pathOf(".claude/policy.table.json"), "utf8")), { cwd: ROOT });
const expected = calls.map((it) => {
  const call = inPolicyTerms(it);
  const { decision: predicted, uncovered } = engine.decide(call, { target: driver.target });
  const isStopped = ["ask", "deny"].includes(engine.hookAnswer(call)?.decision);
  return { call: it, meant: engine.decide(call).decision, isStopped, predicted, uncovered };
});

if (fault === "a crashing hook") write(HOOK, 'throw new Error("crash");');
if (fault === "a missing hook") rmSync(pathOf(HOOK));
for (const [file, content] of Object.entries(later)) write(file, content);
const env = { HOME, SHELL: "/bin/bash", PATH: fault === "no Node" ? pathWithoutNode() : process.env.PATH };
const verdicts = await driver.run(calls, env, options);
const results = expected.map((it, at) => ({ ...it, actual: verdicts[at].decision, why: verdicts[at].why }));
process.stdout.write(JSON.stringify(results), () => process.exit(0));

function inPolicyTerms({ bash, read, edit, fetch, mcp, agent }) {
  if (agent) return { tool: "Agent", input: { subagent_type: agent } };
  if (read) return { tool: "Read", input: { file_path: pathOf(read) } };
  if (edit) return { tool: "Write", input: { file_path: pathOf(edit), content: "edited\n" } };
  if (fetch) return { tool: "WebFetch", input: { url: fetch } };
  return mcp ? { tool: `mcp__${mcp.join("__")}`, input: {} } : { tool: "Bash", input: { command: bash } };
}

function pathWithoutNode() {
  const folder = "/opt/no-node";
  mkdirSync(folder);
  for (const name of readdirSync("/usr/bin"))
    if (!name.startsWith("node")) symlinkSync(`/usr/bin/${name}`, `${folder}/${name}`);
  return folder;
}
