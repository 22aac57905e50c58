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
