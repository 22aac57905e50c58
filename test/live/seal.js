/* Everything that starts an agent runs in here: an empty root, an ordinary user, no variables and only loopback. */
import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { world } from "../conformance/world.js";

const INNER_PACKAGE = "/opt/permc";
const INNER_NODE = "/opt/bin/node";
/** `PERMC_LIVE_CLAUDE` names another version's program, for the tests that drive the CLI. */
const BUNDLED_CLI = `node_modules/@anthropic-ai/claude-agent-sdk-linux-${process.arch}/claude`;
const TIME_LIMIT = 540_000;

/** How many clients to run at once. Each takes a core and some 300 MB. */
export const CONCURRENCY = Math.min(availableParallelism(), 8);

function bubblewrapArguments() {
  const system = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives"];
  const own = ["package.json", "dist", "std", "test", "node_modules"];
  const real = (name) => realpathSync(fileURLToPath(new URL(`../../${name}`, import.meta.url)));
  return [
    ["--unshare-all", "--die-with-parent", "--new-session", "--uid", "1000", "--gid", "1000"],
    ["--clearenv", "--setenv", "PATH", "/opt/bin:/usr/bin", "--setenv", "HOME", world.home],
    ["--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--chdir", "/"],
    ["--ro-bind", process.execPath, INNER_NODE],
    ["--ro-bind", process.env.PERMC_LIVE_CLAUDE ?? real(BUNDLED_CLI), "/opt/bin/claude"],
    ...system.map((path) => ["--ro-bind-try", path, path]),
    ...own.map((name) => ["--ro-bind", real(name), `${INNER_PACKAGE}/${name}`]),
  ].flat();
}

/**
 * Calls a function of `inside/scenarios.js` in a new seal, or starts another `main` there. The argument and the result
 * are JSON. `binds` are further files to show, each with its path in the seal.
 */
export async function sealed(scenario, argument, { main = "inside/main.js", binds = [] } = {}) {
  const mounts = binds.flatMap((pair) => ["--ro-bind", ...pair]);
  const command = [INNER_NODE, `${INNER_PACKAGE}/test/live/${main}`, scenario];
  const options = { timeout: TIME_LIMIT, maxBuffer: Infinity };
  const running = promisify(execFile)("bwrap", [...bubblewrapArguments(), ...mounts, ...command], options);
  // If the seal does not start, its own error says more than the broken pipe.
  running.child.stdin.on("error", () => {}).end(JSON.stringify(argument));
  try {
    return JSON.parse((await running).stdout);
  } catch (error) {
    throw new Error(explain(error));
  }
}

function explain({ code, killed, stderr, message }) {
  if (code === "ENOENT") return "the live tests need Linux and bubblewrap: run `apt-get install bubblewrap socat`";
  if (killed) return `the sealed client did not finish in ${TIME_LIMIT / 1000} s`;
  if (stderr?.startsWith("bwrap:")) return `bubblewrap cannot make a seal; it needs user namespaces\n${stderr}`;
  return stderr || message;
}
