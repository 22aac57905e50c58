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
  {
    // Graphite. `up` and `down` are left out: under Gas Town, which is also `gt`, they start and stop services.
    names: ["gt"],
    switches: ["--interactive", ["-q", "--quiet"], ["-a", "--all"], "--stack"],
    values: ["--branch"],
    options: [{ names: ["--cwd"], value: "cwd" }],
    subcommands: [
      { names: ["log"], does: ["reads"], subcommands: [{ names: ["short", "long"], does: ["reads"] }] },
      { names: ["ls", "ll", "parent", "children", "trunk"], does: ["reads"] },
      { names: ["info"], does: ["reads"], switches: ["--stat", "--diff", "--body"], operands: ["text"] },
      { names: [["create", "c"], ["modify", "m"]], does: ["edits"], actsAs: "git commit",
        switches: [["-u", "--update"], ["-c", "--commit"]], values: [["-m", "--message"]], operands: ["text"] },
      { names: [["checkout", "co"], "top", "bottom", "track"], does: ["edits"], values: [["-p", "--parent"]],
        operands: ["text"] },
      { names: ["restack", "continue"], does: ["edits"], actsAs: "git rebase", switches: ["--upstack", "--downstack", "--only"] },
      { names: [["submit", "s"], "ss"], does: ["sends"], actsAs: "git push", switches: ["--edit", ["-d", "--draft"], "--publish"],
        options: [{ names: ["-f", "--force"], adds: ["destroys"] }] },
      { names: ["merge"], does: ["sends"], actsAs: "gh pr merge" },
      { names: ["sync", "get", ["delete", "dl"]], options: [{ names: ["-f", "--force"], adds: ["destroys"] }], operands: TEXT },
    ],
    examples: {
      "gt log short": ["reads"],
      "gt create a -am b --no-interactive": ["edits"],
      "gt modify --no-verify": ["edits", "unknown"],
      "gt submit --stack --no-edit": ["sends"],
      "gt ss -f": ["sends", "destroys"],
      "gt sync -f": ["destroys", "unknown"],
    },
  },
];

export default specs;
