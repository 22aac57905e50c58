/* The policy that `permc init` writes, on commands of the kinds that agents run, with cc-safety-net beside it. */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readCases } from "../../intent/cases.js";
import { compile, createEngine } from "../built.js";
import { duration, figure, median, percentile, ratio } from "../figures.js";
import { interleave } from "../measure.js";
import { createScratch, POLICY } from "../scratch.js";

const DEFAULT_POLICY = "use std/dev\nuse std/guard\nenforce hook\nmode acceptEdits\n";
const HOOK = ".claude/policy.hook.cjs";
const RIVAL = fileURLToPath(new URL("../../../node_modules/cc-safety-net/dist/bin/cc-safety-net.js", import.meta.url));
const PROCESSES = 150;
const PASSES = 7;

export async function traffic(options) {
  const scratch = createScratch();
  mkdirSync(join(scratch.root, "src"));
  for (const file of ["README.md", ".env", "src/index.ts"]) scratch.write(file, "text\n");
  scratch.write("package.json", JSON.stringify({ scripts: { test: "vitest run", lint: "eslint ." } }));
  scratch.write(POLICY, DEFAULT_POLICY);
  scratch.permc(["build"]);
  const commands = readCommands(options.commands, scratch.root);
  return [
    ...asProcess(scratch, commands),
    ...(await inProcess(scratch, commands)),
    figure("the hook's file", statSync(join(scratch.root, HOOK)).size / 1000, " KB", { atMost: 250 }),
  ];
}

/** A file has one JSON object a line, with a `command`. Its project is taken to be `/home/dev/app`. */
function readCommands(file, root) {
  const lines = readFileSync(file ?? new URL("../../std/everyday.cases", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const commands = file
    ? lines.map((it) => JSON.parse(it).command)
    : readCases(lines.filter(Boolean)).map((it) => it.input.command);
  return commands.map((command) => command.replaceAll("/home/dev", dirname(root)));
}

function asProcess(scratch, commands) {
  const run = (args, command) => {
    const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
    return scratch.node(args, {
      input: JSON.stringify({ ...call, cwd: scratch.root, permission_mode: "acceptEdits" }),
    });
  };
  const rivalArgs = [RIVAL, "hook", "--coding-cli"];
  const first = run([HOOK], "git reset --hard");
  assert.match(first.stdout, /"permissionDecision":"(?:ask|deny)"/);
  assert.match(run(rivalArgs, "git reset --hard").stdout, /"permissionDecision":"deny"/);
  const sample = (round) => commands[Math.floor((round * commands.length) / PROCESSES)];
  const { node, permc, rival } = interleave(
    {
      node: () => scratch.node(["-e", "0"]).time,
      permc: (round) => run([HOOK], sample(round)).time,
      rival: (round) => run(rivalArgs, sample(round)).time,
    },
    PROCESSES,
  );
  const tail = (times) => percentile(times, 0.95) / percentile(node, 0.95);
  const document = run([HOOK], `cat > notes.md <<'EOF'\n${"Some text with $(words) in it.\n".repeat(78_000)}EOF`);
  assert.match(document.stdout, /too long/);
  return [
    ratio("the hook as a process, median, against `node -e 0`", permc, node, { atMost: 1.3 }),
    figure("the same, 95th percentile", tail(permc), "×", { atMost: 1.6 }),
    ratio("cc-safety-net's hook, median", rival, node),
    figure("cc-safety-net's hook, 95th percentile", tail(rival), "×"),
    figure("the hook's first call, which saves its bytecode", first.time, " ms"),
    figure("the hook on a 2.4 MB here-document", document.time / 1000, " s", { atMost: 1 }),
  ];
}

/** Nothing remembers a result between calls, so the first passes only let V8 optimise. */
async function inProcess({ root, place }, all) {
  Object.assign(process.env, place.env);
  const { checkCommand } = await import("cc-safety-net/api");
  const engineOf = (policy) => createEngine(compile(policy).table, { cwd: root, home: place.env.HOME });
  const [hooked, bare] = [DEFAULT_POLICY, ""].map(engineOf);
  const call = (command) => ({ tool: "Bash", input: { command } });
  // How long it takes to look through a folder elsewhere depends on what the machine holds.
  const looksElsewhere = ({ recursive, path }) => recursive && !path.startsWith(place.env.HOME);
  const commands = all.filter((command) => !hooked.explain(call(command)).actions.some(looksElsewhere));
  const timesOf = (decide, list) =>
    list.map((command) => {
      const start = performance.now();
      decide(command);
      return performance.now() - start;
    });
  const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;
  const passes = interleave(
    {
      hook: () => timesOf((it) => hooked.hookAnswer(call(it)), commands),
      none: () => timesOf((it) => bare.decide(call(it)), commands),
    },
    PASSES,
  );
  const [hook, none] = [passes.hook, passes.none].map((each) => each.slice(2).map(mean));
  const checkAll = (list) => timesOf((command) => checkCommand({ command, cwd: root }), list);
  checkAll(commands.slice(0, 200));
  const detail = `${commands.length.toLocaleString("en")} commands; the median takes ${duration(median(passes.hook.at(-1)))}`;
  return [
    ratio("the hook's decision in process, mean, against no policy", hook, none, { atMost: 2 }),
    figure("the hook's decision in process, mean", 1000 * median(hook), " µs", { detail }),
    figure("cc-safety-net's API, mean", 1000 * mean(checkAll(commands)), " µs"),
  ];
}
