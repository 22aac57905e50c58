import type { ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;

const specs: readonly ProgramSpec[] = [
  {
    names: ["jj"],
    switches: ["--no-pager", "--no-graph", "--stat", "--git", "--name-only", "--ignore-working-copy",
      ["-s", "--summary"],
      ["-p", "--patch"], ["-a", "--all"], "--quiet"],
    values: [["-r", "--revision", "--revisions"], ["-m", "--message"], ["-n", "--limit"], ["-T", "--template"],
      "--from", "--to", "--into", ["-d", "--destination"], ["-b", "--bookmark"], "--color"],
    options: [{ names: ["-R", "--repository"], value: "cwd" }],
    subcommands: [
      { names: [["status", "st"], "log", "show", "evolog", "root", "version"], does: ["reads"], operands: TEXT },
      { names: ["diff"], does: ["reads"], operands: ["print..."] },
      { names: ["file"], subcommands: [{ names: ["list"], does: ["reads"], operands: ["list..."] },
        { names: ["show", "annotate"], does: ["reads"], operands: ["print..."] }] },
      { names: [["bookmark", "b"], ["operation", "op"], "workspace", "tag"],
        subcommands: [{ names: ["list", "log"], does: ["reads"], operands: TEXT },
          { names: ["abandon"], does: ["destroys"], operands: TEXT }] },
      { names: ["new", ["describe", "desc"], "commit", "edit", "squash", "rebase"], does: ["edits"], operands: TEXT },
      { names: ["abandon", "restore"], does: ["destroys"], operands: TEXT },
      { names: ["git"], subcommands: [{ names: ["fetch"], does: ["queries"] }, { names: ["push"], does: ["sends"] }] },
    ],
    examples: { "jj log -r @": ["reads"], "jj describe -m a": ["edits"], "jj git push": ["sends"] },
  },
  {
    names: ["hg", "svn"],
    switches: [["-v", "--verbose"], ["-q", "--quiet"], "--stat", "--patch", "--graph", "--all"],
    values: [["-r", "--rev", "--revision"], ["-m", "--message"], ["-l", "--limit"]],
    subcommands: [
      { names: [["status", "st"], "log", "summary", "info", "branches", "heads", "tags", "root"], does: ["reads"],
        operands: ["list..."],
        cases: [{ operand: ["*://*"], unknown: true }] },
      { names: ["diff", "cat", ["annotate", "blame"]], does: ["reads"], operands: ["print..."],
        cases: [{ operand: ["*:*"], unknown: true }] },
      { names: ["add"], does: ["edits"], operands: ["read..."] },
      { names: ["push"], does: ["sends"], operands: ["remote"] },
      { names: ["revert", "purge", "strip", "rollback"], does: ["destroys"], operands: TEXT },
      { names: [["update", "up"]], options: [{ names: ["-C", "--clean"], does: ["destroys"] }], operands: TEXT },
    ],
    examples: { "hg status": ["reads"], "hg update -C": ["destroys"], "svn revert a": ["destroys"] },
  },
];

export default specs;
