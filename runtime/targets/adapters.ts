// The adapter of each target. Claude Code has none, since it is modelled in full: see claude/hook.ts.
import type { Adapter } from "./adapter.js";
import { codex } from "./codex/adapter.js";
import { copilot } from "./copilot/adapter.js";
import { cursor } from "./cursor/adapter.js";
import { gemini } from "./gemini/adapter.js";
import { opencode } from "./opencode/adapter.js";

export const ADAPTERS: readonly Adapter[] = [
  codex, // Codex CLI
  gemini, // Gemini CLI
  copilot, // GitHub Copilot CLI
  cursor, // Cursor
  opencode,
];

/** Undefined for Claude Code, which is the default. */
export function adapterOf(target: string = "claude"): Adapter | undefined {
  const adapter = ADAPTERS.find(({ name }) => name === target);
  if (adapter || target === "claude") return adapter;
  throw new TypeError(
    `unknown target \`${target}\`: use one of claude, ${ADAPTERS.map(({ name }) => name).join(", ")}`,
  );
}
