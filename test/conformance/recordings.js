import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const FOLDER = new URL("fixtures/", import.meta.url);

export function recordingNames() {
  return readdirSync(FOLDER).filter((name) => name.endsWith(".json"));
}

export function readRecording(name) {
  return JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));
}

/** One call a line, so that a diff shows exactly the decisions that changed. */
export function writeRecording(name, suites) {
  const texts = suites.map(({ calls, ...setup }) => {
    const lines = calls.map((call) => `  ${JSON.stringify(call)}`).join(",\n");
    return JSON.stringify({ ...setup, calls: [] }).replace(/\[\]\}$/, () => `[\n${lines}\n]}`);
  });
  writeFileSync(new URL(name, FOLDER), `[\n${texts.join(",\n")}\n]\n`);
}

export function describeCall({ tool, input, agent }) {
  return `${tool} ${JSON.stringify(input)}${agent ? ` as ${agent}` : ""}`;
}

/**
 * A known difference. Claude Code asks about a line that sets a variable only until the session has run a command. A
 * decision knows no past, so permc always asks. `recorded` holds a session's calls, each with Claude Code's decision.
 */
export function dependsOnThePast(recorded, at, { reason = "" }) {
  const isRun = ({ tool, decision }) => tool === "Bash" && decision === "allow";
  return isRun(recorded[at]) && recorded.slice(0, at).some(isRun) && reason.includes("which other programs may see");
}
