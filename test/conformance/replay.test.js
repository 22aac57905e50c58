import { describe, expect, test } from "vitest";
import { loadSettings } from "../../compiler/index.js";
import { createEngine } from "../../runtime/index.js";
import { describeCall, readRecording, recordingNames } from "./recordings.js";
import { virtualDisk } from "./virtual-disk.js";
import { world } from "./world.js";

const places = { cwd: world.cwd, home: world.home, platform: "linux" };

/**
 * The one known difference in these recordings. The client asks about a line that sets a variable only until the session
 * has run a command. A decision knows no past, so permc always asks.
 */
function dependsOnThePast({ calls }, at, { reason }) {
  const isRun = ({ tool, decision }) => tool === "Bash" && decision === "allow";
  return isRun(calls[at]) && calls.slice(0, at).some(isRun) && reason.includes("which other programs may see");
}

function disagreements(suite) {
  const { host, reader } = virtualDisk(suite);
  const { table } = loadSettings({ ...places, ...suite.options, reader });
  const engine = createEngine(table, { ...places, cwd: suite.options?.cwd ?? world.cwd, host });
  return suite.calls.flatMap(({ decision: recorded, ...call }, at) => {
    // The client rejected an invalid call before it looked at permissions.
    if (recorded === "invalid") return [];
    const ours = engine.decide(call, { mode: suite.mode, hook: suite.hook, agent: call.agent });
    if (ours.decision === recorded || dependsOnThePast(suite, at, ours)) return [];
    return `${describeCall(call)}: client ${recorded}, permc ${ours.decision} (${ours.reason})`;
  });
}

describe.for(recordingNames())("%s", (file) => {
  test.for(readRecording(file).map((suite) => [suite.name, suite]))("%s", ([, suite]) => {
    expect(disagreements(suite)).toEqual([]);
  });
});
