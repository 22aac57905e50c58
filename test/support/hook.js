import { createEngine } from "../../runtime/index.js";
import { virtualDisk } from "../conformance/virtual-disk.js";
import { HOME, ROOT, tableOf } from "./policy.js";

/** An engine for a policy, in the file system of the recordings plus `files`. */
export function engineInWorld(source, files = {}) {
  return createEngine(tableOf(source), { cwd: ROOT, home: HOME, platform: "linux", host: virtualDisk({ files }).host });
}

export function bash(command) {
  return { tool: "Bash", input: { command } };
}
