/* The real transcripts that `permc replay` is tested on. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { absolute, bash, mcp, read, webFetch, write } from "./calls.js";
import { mapPooled } from "./pool.js";
import { sealed } from "./seal.js";

const FOLDER = fileURLToPath(new URL("../replay/fixtures/projects", import.meta.url));

const settings = {
  project: {
    permissions: { allow: ["Bash(npm test *)"], ask: ["Bash(git push *)"], deny: ["Bash(curl *)", "Read(.env)"] },
  },
};
const approve = true;
const agent = "reviewer";
const edit = { tool: "Edit", input: { file_path: absolute("src/index.ts"), old_string: "text", new_string: "code" } };

const SESSIONS = [
  {
    mode: "default",
    calls: [
      bash("npm test"),
      bash("git status"),
      bash("make build", { approve }),
      bash("make build && make lint", { approve }),
      bash("make clean"),
      bash("git push origin main", { approve }),
      bash("git push --force"),
      bash("curl https://example.com"),
      read("src/index.ts"),
      read("missing.txt"),
      read(".env"),
      { ...edit, approve },
      write("/srv/data/new.csv"),
      webFetch("https://example.com/guide"),
      mcp("tracker", "get_issue", { approve }),
      { tool: "Bash", input: {} },
      bash("git log --oneline", { agent }),
      bash("make lint", { agent, approve }),
      bash("curl https://example.com", { agent }),
      read("README.md", { agent }),
    ],
  },
  { mode: "acceptEdits", calls: [write("src/new.ts"), bash("mkdir out"), bash("make build", { approve })] },
  { mode: "dontAsk", calls: [bash("npm test -- --watch=false"), bash("make build")] },
  { mode: "bypassPermissions", calls: [bash("rm -rf build"), bash("curl https://example.com")] },
  { mode: "default", hook: "deny", calls: [bash("npm test")] },
];

/** The other rows hold Claude Code's own prompts, and facts about the machine. */
const KEPT_ROWS = new Set(["user", "assistant", "call-started", "queue-operation", "last-prompt", "tools-used"]);
const LONGEST_TEXT = 200;

function sanitise(transcript) {
  const rows = transcript.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  const kept = rows.filter((row) => KEPT_ROWS.has(row.type) || row.attachment?.type === "date");
  const shorten = (_key, value) => (typeof value === "string" ? value.slice(0, LONGEST_TEXT) : value);
  return kept.map((row) => `${JSON.stringify(row, shorten)}\n`).join("");
}

/** Replaces the transcripts, and resolves to the number of files. */
export async function recordTranscripts() {
  const sessions = await mapPooled([...SESSIONS.entries()], ([index, session]) => {
    const sessionId = `00000000-0000-4000-8000-${String(index + 1).padStart(12, "0")}`;
    return sealed("transcribe", { ...session, settings, options: { sessionId } });
  });
  const files = sessions.flatMap(Object.entries);
  rmSync(FOLDER, { recursive: true, force: true });
  for (const [name, text] of files) {
    // A subagent's identifier is random, and would rename its files each time.
    const steady = (it) => it.replaceAll(/\ba[\da-f]{16}\b/g, "a0000000000000001");
    const path = `${FOLDER}/${steady(name)}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, steady(name.endsWith(".jsonl") ? sanitise(text) : text));
  }
  return files.length;
}
