import { describe, expect, test } from "vitest";
import { loadSettings } from "../../compiler/index.js";
import { createEngine } from "../../runtime/index.js";
import { describeCall, readRecording, recordingNames } from "./recordings.js";
import { virtualDisk } from "./virtual-disk.js";
import { world } from "./world.js";

const places = { cwd: world.cwd, home: world.home, platform: "linux" };

function disagreements(suite) {
  const { host, reader } = virtualDisk(suite);
  const { table } = loadSettings({ ...places, ...suite.options, reader });
  const engine = createEngine(table, { ...places, cwd: suite.options?.cwd ?? world.cwd, host });
  // The client rejected an invalid call before it looked at permissions.
  const decided = suite.calls.filter(({ decision }) => decision !== "invalid");
  return decided.flatMap(({ decision: recorded, ...call }) => {
    const { decision, reason } = engine.decide(call, { mode: suite.mode, hook: suite.hook, agent: call.agent });
    return decision === recorded ? [] : `${describeCall(call)}: client ${recorded}, permc ${decision} (${reason})`;
  });
}

describe.for(recordingNames())("%s", (file) => {
  test.for(readRecording(file).map((suite) => [suite.name, suite]))("%s", ([, suite]) => {
    expect(disagreements(suite)).toEqual([]);
  });
});
