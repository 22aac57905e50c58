import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dependsOnThePast, readRecording, recordingNames } from "../../conformance/recordings.js";
import { virtualDisk } from "../../conformance/virtual-disk.js";
import { world } from "../../conformance/world.js";
import { createEngine, loadSettings } from "../built.js";
import { figure, median, percentile } from "../figures.js";
import { timeBatch } from "../measure.js";

const ROUNDS = 9;
const places = { cwd: world.cwd, home: world.home, platform: "linux" };

/** Recorded commands cannot be varied, so each round meets them with new engines, whose indexes alone are warm. */
export function everyday(options) {
  const suites = readSuites(options).map(prepare);
  const rounds = Array.from({ length: ROUNDS }, () => suites.flatMap(timeSuite));
  const microseconds = rounds[0].map((_, call) => 1000 * median(rounds.map((times) => times[call])));
  const detail = `${microseconds.length.toLocaleString("en")} commands on ${suites.length} settings`;
  return [
    figure("recorded commands, p50", percentile(microseconds, 0.5), " µs", { detail }),
    figure("recorded commands, p99", percentile(microseconds, 0.99), " µs"),
  ];
}

function readSuites({ suites: file, "settings-folder": folder = "." }) {
  const suites = file ? JSON.parse(readFileSync(file, "utf8")) : recordingNames().flatMap(readRecording);
  return suites
    .map((suite) => ({ ...suite, calls: suite.calls.filter((it) => it.tool === "Bash" && it.decision !== "invalid") }))
    .filter(({ calls }) => calls.length > 0)
    .map((suite) =>
      suite.realSettings
        ? { ...suite, settings: { project: readFileSync(join(folder, suite.realSettings), "utf8") } }
        : suite,
    );
}

function prepare(suite) {
  const { host, reader } = virtualDisk(suite);
  return { ...suite, host: remembering(host), table: loadSettings({ ...places, ...suite.options, reader }).table };
}

/** The imitation of a disk is slow, and is not what is measured. */
function remembering(host) {
  const remember =
    (lookUp, known = new Map()) =>
    (path) => {
      if (!known.has(path)) known.set(path, outcomeOf(lookUp, path));
      const outcome = known.get(path);
      if (outcome instanceof Error) throw outcome;
      return outcome;
    };
  return Object.fromEntries(Object.entries(host).map(([name, lookUp]) => [name, remember(lookUp)]));
}

function outcomeOf(lookUp, path) {
  try {
    return lookUp(path);
  } catch (failure) {
    return failure;
  }
}

function timeSuite({ table, host, calls, mode, hook, options }) {
  const engine = createEngine(table, { ...places, cwd: options?.cwd ?? world.cwd, host });
  const decide = (call) => {
    const ours = engine.decide(call, { mode, hook, agent: call.agent });
    const isKnownDifference = ours.decision !== call.decision && dependsOnThePast(calls, call.at, ours);
    return isKnownDifference ? call.decision : ours.decision;
  };
  engine.decide({ tool: "Bash", input: { command: "warm up" } });
  return calls.map((call, at) =>
    timeBatch({ decide, next: () => ({ call: { ...call, at }, expected: call.decision }) }, 1),
  );
}
