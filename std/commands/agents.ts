// Coding agents, and the tools that they are often given.
import type { ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;

const specs: readonly ProgramSpec[] = [
  {
    // An agent can do anything, so only `--version` and `--help` are approved.
    names: ["claude", "codex", "gemini", "opencode", "cursor-agent", "aider"],
    operands: TEXT,
    examples: { "codex --version": ["reads"], "claude -p hello": ["unknown"] },
  },
  {
    // GitHub's agent shares its name with AWS Copilot, whose subcommands these are.
    names: ["copilot"],
    operands: TEXT,
    subcommands: [{ names: ["app", "env", "svc"], subcommands: [{ names: ["delete"], does: ["sends", "destroys"] }] }],
    examples: { "copilot -p delete": ["unknown"], "copilot svc delete": ["sends", "destroys"] },
  },
  {
    names: ["code", "code-insiders", "codium"],
    switches: ["--show-versions"],
    options: [{ names: ["--list-extensions"], does: ["reads"] }],
    examples: { "code --version": ["reads"], "code --list-extensions": ["reads"], "code .": ["unknown"] },
  },
  {
    names: ["ollama"],
    subcommands: [
      { names: [["list", "ls"], "ps", "show"], does: ["queries"], operands: TEXT },
      { names: ["pull"], does: ["installs"], operands: TEXT },
      { names: ["push"], does: ["sends"], operands: TEXT },
    ],
    examples: { "ollama list": ["queries"], "ollama rm a": ["destroys", "unknown"] },
  },
  {
    names: ["permc"],
    subcommands: [
      { names: ["check", "test", "diff", "explain", "std"], does: ["reads"], switches: ["--json", "--strict"], operands: TEXT },
    ],
    examples: { "permc explain 'git push'": ["reads"], "permc check --fix": ["reads", "unknown"] },
  },
  {
    // Beads keeps a project's tasks in its own folder.
    names: ["bd"],
    switches: ["--json", "--readonly", ["-q", "--quiet"], "--all", "--long"],
    values: [["-s", "--status"], ["-p", "--priority"], ["-t", "--type"], ["-a", "--assignee"], ["-l", "--label", "--labels"],
      ["-n", "--limit"], ["-d", "--description"], ["-r", "--reason"], "--title", "--notes", "--append-notes", "--design",
      "--acceptance", "--parent", "--deps", "--sort", "--external-ref", "--set-metadata", "--add-label"],
    subcommands: [
      { names: ["show", "list", "ready", "blocked", "search", "stats", "status", "count", "prime", "version"],
        does: ["reads"], operands: TEXT },
      { names: ["create", "update", "close", "reopen", "comment", "comments", "dep", "label"], does: ["edits"],
        switches: ["--claim"], operands: TEXT },
      { names: ["sync"], does: ["sends"] },
      { names: ["delete", "prune", "purge"], does: ["destroys"], operands: TEXT },
    ],
    examples: { "bd show a-1 --json": ["reads"], "bd close a-1 -r done": ["edits"], "bd delete a-1": ["destroys"] },
  },
];

export default specs;
