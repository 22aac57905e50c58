/*
 * Runs generated command lines that the specs say only read, under strace, and reports each one that changed a file or
 * started another program. The options come from the specs and from each program's own help.
 */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { compile } from "permc";
import { createEngine } from "permc/runtime";

const PROJECT = "/tmp/project";
const SAMPLE = "/tmp/sample";
const TRACE = "/tmp/trace";
const OPTIONS = { cwd: PROJECT, timeout: 1500, killSignal: "SIGKILL", encoding: "utf8", input: "" };

const SET_UP = `mkdir sub; printf 'b a\\na b\\n' | tee a.txt > sub/b.txt; echo '{"a":1}' > c.json
  printf '#!/bin/sh\\n: > ${PROJECT}/started\\n' > program; chmod +x program; tar -czf d.tgz a.txt
  git init -q; git add .; git -c user.name=a -c user.email=a@b.test commit -qm a; echo more >> a.txt
  touch -d 2020-01-01 * sub/*`;
/** A new name shows a write, and the program shows that a value is run. */
const VALUES = ["new", "./program"];
const OPERANDS = [[], ["a.txt"], ["a.txt", "new"], ["new"], ["."], ["d.tgz"]];

/** `commands` are `{ words, options }`. Of the lines for each, `most` are run. `helpers` may be started by any program. */
export function runReaders({ commands, most, helpers }) {
  mkdirSync(SAMPLE);
  execFileSync("sh", ["-c", SET_UP], { cwd: SAMPLE });
  let before = restore();
  const { table } = compile("enforce hook allow bash all that reads");
  const engine = createEngine(table, { cwd: PROJECT });
  const isInstalled = (name) => process.env.PATH.split(":").some((folder) => existsSync(`${folder}/${name}`));
  const installed = commands.filter(({ words }) => isInstalled(words[0]));
  /** What each program starts just to start itself, such as its interpreter. */
  const launchers = new Map();
  const faults = [];
  let count = 0;
  const explain = (words) => engine.explain({ tool: "Bash", input: { command: `'${words.join("' '")}'` } });
  for (const words of installed.flatMap((command) => spread(linesOf(command), most))) {
    const { decision, actions } = explain(words);
    if (decision !== "allow") continue;
    const named = actions.flatMap((action) => (action.kind === "run" ? action.program : []));
    if (!launchers.has(words[0])) launchers.set(words[0], run([words[0], "--version"]));
    const expected = [...named, ...helpers, ...launchers.get(words[0])];
    const others = run(words).filter((name) => !expected.includes(name));
    const hasChanged = snapshot() !== before;
    if (hasChanged) before = restore();
    if (hasChanged || others.length > 0)
      faults.push(
        `${words.join(" ")}: ${hasChanged ? "changed a file" : `started ${[...new Set(others)].join(", ")}`}`,
      );
    count++;
  }
  return { count, programs: launchers.size, faults };
}

/** `most` of the items, from all over the list. The step is a prime, so as not to keep time with how lines are made. */
function spread(items, most) {
  return items.length <= most
    ? items
    : Array.from({ length: most }, (_, at) => items[((at + 1) * 7919) % items.length]);
}

/** Each option alone and with a value, with the operands taking turns. */
function linesOf({ words, options }) {
  const { stdout, stderr } = spawnSync(words[0], [...words.slice(1), words[0] === "git" ? "-h" : "--help"], OPTIONS);
  const documented = `${stdout}${stderr}`.replaceAll("[no-]", "").match(/(?<=[\s,[|])--?[a-zA-Z][\w-]*/g) ?? [];
  const uses = [...new Set([...options, ...documented])].flatMap((option) => [
    [option],
    ...VALUES.map((value) => (option.startsWith("--") ? [`${option}=${value}`] : [option, value])),
  ]);
  const operands = (at) => (at % 4 < 3 ? ["a.txt"] : OPERANDS[(at >> 2) % OPERANDS.length]);
  return [...OPERANDS, ...uses.map((use, at) => [...use, ...operands(at)])].map((rest) => [...words, ...rest]);
}

/** The programs that the command started. */
function run(words) {
  const trace = ["--seccomp-bpf", "-fqqz", "-e", "trace=execve", "-e", "signal=none", "-o", TRACE];
  spawnSync("timeout", ["-sKILL", "0.5", "strace", ...trace, ...words], { ...OPTIONS, stdio: "ignore" });
  const started = Array.from(readFileSync(TRACE, "utf8").matchAll(/execve\("([^"]+)"/g), ([, path]) => basename(path));
  return started.slice(1);
}

function restore() {
  rmSync(PROJECT, { recursive: true, force: true });
  execFileSync("cp", ["-a", SAMPLE, PROJECT]);
  return snapshot();
}

/** Git refreshes its index and may add objects while it reads, which changes nothing that anyone sees. */
function snapshot(folder = PROJECT) {
  const entries = readdirSync(folder).map((name) => {
    const path = `${folder}/${name}`;
    if (/\/\.git\/(?:index|objects|hooks)$/.test(path)) return "";
    const stats = lstatSync(path);
    return stats.isDirectory() ? `${path} ${snapshot(path)}` : `${path} ${stats.size} ${stats.mtimeMs} ${stats.mode}`;
  });
  return entries.join("\n");
}
