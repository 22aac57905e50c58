import type { CommandSpec, OptionSpec, ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;
const METHOD = ["-X", "--method"];
const RAW_FIELD = ["-f", "--raw-field"];
const FIELD = ["-F", "--field"];
/** A jq program can print the environment, and with it the token. */
const JQ: OptionSpec = { names: ["-q", "--jq"], value: "jq" };
/** The programs that pick the number of a run or a pull request. */
const NUMBERS = ["", ".[0]", ".[]"].flatMap((item) => [`${item}.databaseId`, `${item}.number`]);
const DIRECTORY: OptionSpec = { names: ["-D", "--dir"], value: "write" };
const SHOW_TOKEN: OptionSpec = { names: ["-t", "--show-token"], adds: ["reveals"] };

/** `gh api` and `glab api`. A field makes the request a POST, unless a method is given. */
const API: CommandSpec = {
  names: ["api"],
  does: ["queries"],
  values: [METHOD, RAW_FIELD, ["-H", "--header"], ["-t", "--template"], ["-p", "--preview"], "--cache"],
  options: [{ names: FIELD, value: "data" }, { names: ["--input"], value: "print" },
    { names: ["--form"], value: "data" },
    { names: ["--hostname"], value: "url", adds: ["fetches"] }],
  operands: ["remote"],
  cases: [
    { option: ["-f", "-F", "--input", "--form"], without: ["-X"], fewest: 1, does: ["sends"] },
    { option: ["-X"], valueNot: ["GET", "HEAD"], fewest: 1, does: ["sends"] },
    { option: ["-X"], value: ["DELETE"], does: ["sends", "destroys"] },
    { option: ["-H"], value: ["*method*:*"], unknown: true },
    { operand: ["http*graphql*", "graphql*", "/graphql*"], option: ["-f", "-F", "--input"], unknown: true },
  ],
  subcommands: [{
    names: [["graphql", "/graphql"]],
    does: ["queries"],
    options: [{ names: RAW_FIELD, value: "graphql" }, { names: FIELD, value: "graphql" },
      { names: ["--input"], value: "print", unknown: true }],
  }],
};

const LOOKING: CommandSpec = {
  names: [["list", "ls"], "view", "status", "diff", "checks", "check", "watch", "get", "search", "trace", "*-list",
    "verify"],
  does: ["queries"],
  operands: TEXT,
};
const DELETING: CommandSpec = { names: [["delete", "remove", "rm", "del"], "delete-*", "*-delete"],
  does: ["sends", "destroys"],
  operands: TEXT };
const CHANGING: CommandSpec = {
  names: [["create", "new"], "edit", "update", "close", "reopen", "comment", "note", "review", "approve", "revoke",
    "merge", "ready", "revert", "rebase", "lock", "unlock", "pin", "unpin", "transfer", "update-branch", "cancel",
    "rerun", "retry", "run", "trigger", "enable", "disable", "set", "add", "rename", "archive", "unarchive", "copy",
    "link", "unlink", "item-*", "field-create", "stop", "subscribe", "unsubscribe"],
  does: ["sends"],
  switches: ["--admin", "--auto", "--squash", "--delete-branch"],
  values: [["-t", "--title"], ["-b", "--body"], "--comment", "--description", "--message"],
  options: [{ names: ["-F", "--body-file"], value: "print" },
    { names: ["--env-file", "--recover", "--attach", "--from-file", "-T"], value: "print" }],
  operands: TEXT,
};
const VERBS = [LOOKING, DELETING, CHANGING];
const CHECKOUT: CommandSpec = { names: [["checkout", "co"]], does: ["queries", "edits"], values: [["-b", "--branch"]],
  options: [{ names: ["-f", "--force"], adds: ["destroys"] }, { names: ["--worktree"], value: "write" }],
  operands: ["text"] };
/** What follows `--` goes to `git clone`. */
const CLONE: CommandSpec = { names: ["clone"], does: ["fetches", "edits"], operands: ["remote", "write"],
  cases: [{ dashes: true, unknown: true }] };
const HELP: CommandSpec = { names: ["help", "version", "completion"], does: ["reads"], operands: TEXT };

const specs: readonly ProgramSpec[] = [
  {
    names: ["gh"],
    otherOptions: "harmless",
    variables: ["GH_REPO", "GH_PROMPT_DISABLED", "GH_NO_UPDATE_NOTIFIER", "GH_FORCE_TTY"],
    values: [["-R", "--repo"], "--json", "--template", "--search", "--label", "--limit", "--state", "--author",
      "--hostname"],
    options: [JQ],
    cases: [
      { option: ["--jq"], value: NUMBERS, output: "word" },
      { option: ["--jq"], valueNot: NUMBERS, output: "text" },
      { option: ["-R"], value: ["*.*/*/*"], valueNot: ["github.com/*", "https://github.com/*"], unknown: true },
      { operand: ["http*://*"], operandNot: ["https://github.com/*", "https://gist.github.com/*",
        "https://api.github.com/*"],
        at: 0, unknown: true },
    ],
    subcommands: [
      API,
      HELP,
      { names: ["co"], sameAs: "gh pr checkout" },
      { names: ["status"], does: ["queries"] },
      { names: ["search"], does: ["queries"], operands: TEXT },
      { names: ["browse"], options: [{ names: ["-n", "--no-browser"], does: ["queries"] }], operands: TEXT },
      {
        names: ["pr", "issue", "discussion", "workflow", "label", "cache", "project", "org", ["ruleset", "rs"],
          "ssh-key", "gpg-key", ["agent-task", "agent"]],
        subcommands: [...VERBS, CHECKOUT],
      },
      {
        names: ["secret", "variable"],
        subcommands: [LOOKING, DELETING,
          { names: ["set"], does: ["sends"], options: [{ names: ["-f", "--env-file"], value: "print" }], operands: TEXT }],
      },
      {
        names: ["run"],
        subcommands: [LOOKING, DELETING, { names: ["cancel", "rerun"], does: ["sends"], operands: TEXT },
          { names: ["download"], does: ["queries", "edits"], values: [["-n", "--name"], ["-p", "--pattern"]],
            options: [DIRECTORY], operands: ["text"], cases: [{ without: ["--dir"], unknown: true }] }],
      },
      {
        names: ["release"],
        subcommands: [
          LOOKING,
          DELETING,
          { names: [["create", "new"], "upload", "edit"], does: ["sends"],
            values: [["-n", "--notes"], ["-t", "--title"], "--target", "--tag", "--notes-start-tag"],
            options: [{ names: ["-F", "--notes-file"], value: "print" }], operands: ["text", "print..."] },
          { names: ["download"], does: ["fetches", "edits"], values: [["-p", "--pattern"], ["-A", "--archive"]],
            options: [DIRECTORY, { names: ["-O", "--output"], value: "write" }], operands: ["text"],
            cases: [{ without: ["--dir", "--output"], unknown: true }] },
        ],
      },
      {
        names: ["repo"],
        subcommands: [
          LOOKING,
          DELETING,
          CLONE,
          { names: [["create", "new"], "edit", "fork", "rename", "archive", "unarchive"], does: ["sends"],
            operands: TEXT },
          { names: ["read-dir", "read-file"], does: ["queries"],
            options: [{ names: ["-o", "--output"], value: "write" }],
            operands: TEXT },
          { names: ["sync"], does: ["sends", "edits"], options: [{ names: ["--force"], adds: ["destroys"] }],
            operands: TEXT },
          { names: ["set-default"], does: ["edits"], options: [{ names: ["-v", "--view"], does: ["reads"] }],
            operands: ["text"] },
          { names: ["deploy-key", "autolink", "gitignore", "license"],
            subcommands: [LOOKING, DELETING, { names: ["add", "create"], does: ["sends"], operands: TEXT }] },
        ],
      },
      {
        names: ["gist"],
        subcommands: [LOOKING, DELETING, CLONE,
          { names: [["create", "new"], "edit", "rename"], does: ["sends"],
            values: [["-d", "--desc"], ["-f", "--filename"]],
            options: [{ names: ["-a", "--add"], value: "print" }], operands: ["print..."] }],
      },
      {
        names: [["codespace", "cs"]],
        values: [["-c", "--codespace"]],
        subcommands: [{ names: [["list", "ls"], "view", "logs", "ports"], does: ["queries"] }, DELETING,
          { names: ["create", "edit", "stop", "rebuild"], does: ["sends"] },
          { names: ["ssh"], elsewhere: true, operands: ["joined"] }],
      },
      {
        names: ["auth"],
        subcommands: [{ names: ["status"], does: ["queries"], values: [["-h", "--hostname"]], options: [SHOW_TOKEN] },
          { names: ["token", "git-credential"], does: ["reveals"], values: ["-h", ["-u", "--user"]], operands: TEXT }],
      },
      {
        names: ["config", "alias"],
        subcommands: [{ names: ["get", ["list", "ls"]], does: ["reads"], values: [["-h", "--host"]], operands: ["text"],
          cases: [{ operand: ["*token*"], does: ["reveals"] }] },
          { names: ["delete"], does: ["edits"], unknown: true }],
      },
      {
        names: [["extension", "extensions", "ext"]],
        subcommands: [{ names: [["list", "ls"], "search"], does: ["queries"], operands: TEXT },
          { names: ["install", "upgrade", ["remove", "uninstall"]], does: ["installs"], operands: TEXT }],
      },
    ],
    examples: {
      "gh -R a/b pr view 1 --json title --jq .title": ["queries"],
      "gh pr view https://github.com/a/b/pull/1": ["queries"],
      "gh pr list -R x.test/a/b": ["queries", "unknown"],
      "gh pr create -t delete -F notes.md": ["sends", "read notes.md"],
      "gh pr checkout 1 --force": ["queries", "edits", "destroys"],
      "gh repo delete a/b --yes": ["sends", "destroys"],
      "gh gist create .env": ["sends", "read .env"],
      "gh auth status --hostname git-team.example.com": ["queries"],
      "gh auth status -t": ["queries", "reveals"],
      "gh auth token": ["reveals"],
      "gh api repos/a/b --paginate": ["queries"],
      "gh api -XGET search/issues -f q=bug": ["queries"],
      "gh api repos/a/b/issues -F body=@.env": ["sends", "read .env"],
      "gh api --method delete repos/a/b": ["sends", "destroys"],
      "gh api graphql -f query='{ viewer { login } }' -F n=1": ["queries"],
      "gh api graphql -f query='mutation { deleteIssue(id: 1) { id } }'": ["queries", "sends", "destroys"],
      "gh some-extension list": ["unknown"],
    },
  },
  {
    names: ["glab"],
    otherOptions: "harmless",
    values: [["-R", "--repo"]],
    options: [{ names: ["--jq"], value: "jq" }, { names: ["--with-variables"], adds: ["reveals"] }],
    cases: [{ option: ["-R"], value: ["*.*/*/*"], valueNot: ["gitlab.com/*", "https://gitlab.com/*"], unknown: true },
      { operand: ["http*://*"], operandNot: ["https://gitlab.com/*"], at: 0, unknown: true }],
    subcommands: [
      API,
      HELP,
      {
        names: ["mr", "issue", "incident", ["ci", "pipe", "pipeline"], "label", "milestone", "iteration", "schedule",
          ["repo", "project"], "ssh-key", "gpg-key", "deploy-key"],
        subcommands: [...VERBS, CHECKOUT, CLONE, { names: ["lint"], does: ["queries"], operands: ["print"] },
          { names: ["issues", "approvers", "contributors"], does: ["queries"], operands: TEXT }],
      },
      { names: ["release", "snippet"], subcommands: [LOOKING, DELETING,
        { names: ["create", "upload"], does: ["sends"], options: [{ names: ["-F", "--notes-file"], value: "print" }],
          operands: ["print..."] }] },
      { names: [["variable", "var"]], subcommands: [DELETING,
        { names: ["set", "update"], does: ["sends"], operands: TEXT },
        { names: ["get", "export", ["list", "ls"]], does: ["queries", "reveals"], operands: TEXT }] },
      { names: ["token"], subcommands: [{ names: [["list", "ls"]], does: ["queries"] },
        { names: ["create", "rotate"], does: ["sends", "reveals"], operands: TEXT }] },
      { names: ["auth"], subcommands: [{ names: ["status"], does: ["queries"], values: ["--hostname"],
        options: [SHOW_TOKEN] },
        { names: ["token", "git-credential", "docker-helper"], does: ["reveals"], operands: TEXT }] },
      { names: ["config"], subcommands: [{ names: ["get"], does: ["reads"], values: [["-h", "--host"]],
        operands: ["text"],
        cases: [{ operand: ["*token*"], does: ["reveals"] }] }] },
    ],
    examples: {
      "glab mr view 1": ["queries"],
      "glab ci delete 1": ["sends", "destroys"],
      "glab api -X PUT projects/1": ["sends"],
      "glab variable get KEY": ["queries", "reveals"],
    },
  },
];

export default specs;
