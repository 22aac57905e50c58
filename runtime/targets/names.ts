/** The coding agents that a policy can be built for. */
export const TARGET_NAMES = ["claude", "codex", "gemini", "opencode", "copilot", "cursor"] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

export function isTargetName(name: unknown): name is TargetName {
  return TARGET_NAMES.includes(name as TargetName);
}
