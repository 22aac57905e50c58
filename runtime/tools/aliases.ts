const FORMER_NAMES = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
  ["ListPeers", "ListAgents"],
]);

/** The client still takes some tools' former names, in rules and in calls. */
export function currentName(tool: string): string {
  return FORMER_NAMES.get(tool) ?? tool;
}
