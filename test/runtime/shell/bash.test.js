/* The reader against bash itself. Lines are made of made-up command names, and run where no real program can be found. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine } from "../../../runtime/index.js";
import { bash } from "../../support/hook.js";
import { tableOf } from "../../support/policy.js";
import { lines } from "./lines.js";

const BASH = "/bin/bash";
const NAMES = ["a1", "b2", "c3", "d4", "e5", "f6"];
const recorded = JSON.parse(readFileSync(new URL("shell-lines.json", import.meta.url), "utf8"));
const folder = mkdtempSync(join(tmpdir(), "permc-bash-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function hookFor(statements) {
  const engine = createEngine(tableOf(`enforce hook\n${statements}`), { cwd: folder, home: folder });
  return (line) => engine.hookAnswer(bash(line))?.decision;
}

const allowing = (names) => hookFor(`mode acceptEdits allow bash "{${names.join(",")}} *"`);
const approvesWithout = new Map(NAMES.map((name) => [name, allowing(NAMES.filter((other) => other !== name))]));
const denies = new Map(NAMES.map((name) => [name, hookFor(`deny bash "${name} *"`)]));
const approves = allowing(NAMES);

/** For each line, the commands that ran, each as its words. Those that start with `b` or `d` fail. */
function runInBash(commands) {
  const prelude = `command_not_found_handle() { local IFS=$'\\x1f'; printf '%s\\x1e' "\${*//$'\\n'/ }" >&9; [[ $1 != [bd]* ]]; }`;
  const script = join(folder, ".script");
  const runs = commands.map((line) => `(eval '${line.replaceAll("'", `'\\''`)}'); printf '\\x1d' >&9`);
  writeFileSync(script, [prelude, "exec 9>&1 >/dev/null 2>&1 </dev/null", ...runs].join("\n"));
  const options = { cwd: folder, env: { PATH: join(folder, "none"), HOME: folder }, encoding: "utf8" };
  const outputs = spawnSync(BASH, ["--norc", script], options).stdout.split("\x1d").slice(0, -1);
  expect(outputs).toHaveLength(commands.length);
  return outputs.map((output) =>
    output
      .split("\x1e")
      .slice(0, -1)
      .map((words) => words.split("\x1f")),
  );
}

function oversights(line, names) {
  return [...new Set(names)].flatMap((name) => {
    if ((approvesWithout.get(name) ?? approves)(line) === "allow")
      return [`approved with no rule for ${name}: ${line}`];
    return denies.has(name) && denies.get(name)(line) === undefined ? [`got past a deny of ${name}: ${line}`] : [];
  });
}

describe("lines with bash's recorded verdicts", () => {
  test("nothing that ran is missed", () => {
    expect(recorded.flatMap(({ command, bashRuns }) => oversights(command, bashRuns ?? []))).toEqual([]);
  });

  test("nothing that bash rejects is approved", () => {
    expect(recorded.filter(({ command, bashValid }) => !bashValid && approves(command) === "allow")).toEqual([]);
  });

  test("everyday lines raise no doubt", () => {
    const hook = hookFor("");
    expect(recorded.filter(({ kind, command }) => kind === "real" && hook(command) === "ask")).toEqual([]);
  });
});

describe.skipIf(!existsSync(BASH))("generated lines", () => {
  const commands = fc.sample(lines(NAMES), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 150),
  });

  test("nothing that runs is missed, and no argument that a rule forbids", { timeout: 600_000 }, () => {
    const forbids = hookFor(`allow bash "{${NAMES.join(",")}} *" deny bash "{${NAMES.join(",")}} *" with "--bad"`);
    const isForbidden = (words) => NAMES.includes(words[0]) && words.includes("--bad");
    const ran = runInBash(commands);
    const missed = commands.flatMap((line, at) => [
      ...oversights(
        line,
        ran[at].map(([name]) => name),
      ),
      ...(ran[at].some(isForbidden) && !["deny", "ask"].includes(forbids(line)) ? [`--bad got past: ${line}`] : []),
    ]);
    expect(ran.filter((runs) => runs.some(isForbidden)).length).toBeGreaterThan(commands.length / 20);
    expect(missed.sort((a, b) => a.length - b.length)).toEqual([]);
    expect(commands.filter((line) => approves(line) === "allow").length).toBeGreaterThan(commands.length / 10);
  });
});
