/* `npm run record [NAME…]`: asks the installed client again, rewrites the fixtures, and prints what changed. */
import { basename } from "node:path";
import { describeCall, readRecording, recordingNames, writeRecording } from "../conformance/recordings.js";
import { mapPooled } from "./pool.js";
import { sealed } from "./seal.js";
import { recordTranscripts } from "./transcripts.js";

const TRANSCRIPTS = "transcripts";

async function recordSuite(suite) {
  const { client, outcomes } = await sealed("ask", suite).catch((error) => {
    throw new Error(`cannot record \`${suite.name}\`: ${error.message}`);
  });
  return { ...suite, client, calls: suite.calls.map((call, at) => ({ ...call, decision: outcomes[at].decision })) };
}

function changes(before, after) {
  return after.calls.flatMap((call, at) => {
    const { decision = "new" } = before.calls[at];
    return decision === call.decision ? [] : `  ${decision} -> ${call.decision}  ${after.name}: ${describeCall(call)}`;
  });
}

async function record(name) {
  if (name === TRANSCRIPTS) return console.log(`${name}: wrote ${await recordTranscripts()} files`);
  const before = readRecording(`${name}.json`);
  const after = await mapPooled(before, recordSuite);
  writeRecording(`${name}.json`, after);
  const changed = after.flatMap((suite, at) => changes(before[at], suite));
  const total = after.flatMap(({ calls }) => calls).length;
  console.log([`${name}: ${changed.length} of ${total} decisions changed`, ...changed].join("\n"));
}

const nameOf = (path) => basename(path, ".json");
const known = [...recordingNames().map(nameOf), TRANSCRIPTS];
const named = process.argv.slice(2).map(nameOf);
try {
  const unknown = named.find((name) => !known.includes(name));
  if (unknown) throw new Error(`there is no fixture \`${unknown}\`: choose from ${known.join(", ")}`);
  for (const name of named.length > 0 ? named : known) await record(name);
} catch (error) {
  console.error(`record: ${error.message}`);
  process.exit(2);
}
