import { describe, expect, test } from "vitest";
import { loadSettings } from "../../compiler/index.js";
import { createEngine } from "../../runtime/index.js";
import { dependsOnThePast, describeCall, readRecording, recordingNames } from "./recordings.js";
import { virtualDisk } from "./virtual-disk.js";
import { world } from "./world.js";

const places = { cwd: world.cwd, home: world.home, platform: "linux" };

function disagreements(suite) {
  const { host, reader } = virtualDisk(suite);
  const { table } = loadSettings({ ...places, ...suite.options, reader });
  const engine = createEngine(table, { ...places, cwd: suite.options?.cwd ?? world.cwd, host });
  return suite.calls.flatMap(({ decision: recorded, ...call }, at) => {
    // Claude Code rejected an invalid call before it looked at permissions.
    if (recorded === "invalid") return [];
    const ours = engine.decide(call, { mode: suite.mode, hook: suite.hook, agent: call.agent });
    if (ours.decision === recorded || dependsOnThePast(suite.calls, at, ours)) return [];
    return `${describeCall(call)}: client ${recorded}, permc ${ours.decision} (${ours.reason})`;
  });
}

describe.for(recordingNames())("%s", (file) => {
  test.for(readRecording(file).map((suite) => [suite.name, suite]))("%s", ([, suite]) => {
    expect(disagreements(suite)).toEqual([]);
  });
});
