import { join } from "node:path";
import type { SystemHost } from "../../runtime/host.js";
import { claude } from "./claude/target.js";
import { codex } from "./codex/target.js";
import { copilot } from "./copilot/target.js";
import { cursor } from "./cursor/target.js";
import { gemini } from "./gemini/target.js";
import { opencode } from "./opencode/target.js";
import type { Target } from "./target.js";

export const TARGETS: readonly Target[] = [
  claude, // Claude Code
  codex, // Codex CLI
  copilot, // GitHub Copilot CLI
  gemini, // Gemini CLI
  opencode,
  cursor, // Cursor
];

/** The targets whose files a project has. */
export function targetsUsedIn(root: string, host: SystemHost): Target[] {
  return TARGETS.filter(({ markers }) => markers.some((marker) => host.exists(join(root, marker))));
}
