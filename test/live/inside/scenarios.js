/* What `sealed` can run. Each scenario has a seal to itself. */
import { readdirSync, readFileSync } from "node:fs";
import { world } from "../../conformance/world.js";
import { layOut } from "./disk.js";
import { runSession } from "./session.js";

/** Puts a suite to the client. */
export function ask(suite) {
  layOut(suite);
  return runSession(suite);
}

/** The transcripts that a suite leaves, by their path under `~/.claude/projects`. */
export async function transcribe(suite) {
  await ask({ ...suite, options: { ...suite.options, persistSession: true } });
  const folder = `${world.home}/.claude/projects`;
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]));
}
