// Task runners, version managers, and linters that belong to no one language.
import type { ProgramSpec } from "./spec.js";

/** Recipes paste their arguments into shell code, so an argument with one of these can run anything. */
const SHELL_SYNTAX = ["*;*", "*&*", "*$(*", "*${*", "*`*", "*>*", "*<*", "*| *", "* |*", "*'*", "*\"*"];

/** Variables that makefiles commonly take as input. Any other could name the program that a recipe runs. */
const MAKE_INPUTS = ["V", "VERBOSE", "DEBUG", "CI", "ARGS", "TEST", "TESTS", "TEST_ARGS", "TESTARGS", "RUN", "FILTER",
  "PKG", "PKGS", "PACKAGE", "FILE", "FILES", "NAME", "VERSION", "BUILD_TYPE", "JOBS"];

const specs: readonly ProgramSpec[] = [
  {
    names: [["make", "gmake"]],
    does: ["builds"],
    syntax: ["abbreviates", "assignments"],
    switches: [["-s", "--silent", "--quiet"], ["-k", "--keep-going"], ["-B", "--always-make"],
      ["-i", "--ignore-errors"], ["-w", "--print-directory"], ["-q", "--question"], "-r", "--trace"],
    values: MAKE_INPUTS,
    options: [{ names: ["-j", "--jobs"], value: "text", optional: true },
      { names: ["-C", "--directory"], value: "cwd" },
      { names: ["-f", "--file", "--makefile", "-I", "--include-dir"], value: "load" },
      { names: ["-n", "--dry-run", "--just-print", "--recon"], dryRun: true },
      { names: ["-E", "--eval", "-o", "-W"], value: "text", unknown: true }, { names: ["-v"], does: ["reads"] }],
    operands: ["task..."],
    cases: [
      { option: MAKE_INPUTS, value: [...SHELL_SYNTAX, "*|*"], adds: ["executes"] },
      { option: ["-f"], value: ["-"], adds: ["executes"] },
    ],
    examples: {
      "make -j4 lint test V=1": ["builds"],
      "make deploy": ["builds", "sends"],
      "make test SHELL=/tmp/x": ["builds", "unknown"],
      "make test 'ARGS=; id'": ["builds", "executes"],
    },
  },
  {
    names: ["just"],
    does: ["builds"],
    syntax: ["before"],
    switches: [["-q", "--quiet"], ["-v", "--verbose"], ["-u", "--unsorted"]],
    options: [{ names: ["-f", "--justfile"], value: "load" }, { names: ["-d", "--working-directory"], value: "cwd" },
      { names: ["-l", "--list", "--summary", "--dump"], does: ["reads"], roles: { task: "text" } },
      { names: ["-s", "--show"], value: "text", does: ["reads"] }, { names: ["-n", "--dry-run"], dryRun: true },
      { names: ["-c", "--command"], value: "command" }],
    operands: ["task..."],
    cases: [{ operand: [...SHELL_SYNTAX, "*|*"], adds: ["executes"] }, { operand: ["*=*"], at: 0, unknown: true }],
    examples: { "just test": ["builds"], "just --list": ["reads"] },
  },
  {
    names: ["task", "mage", "invoke", "poe"],
    does: ["builds"],
    switches: [["-s", "--silent"], ["-v", "--verbose"], ["-p", "--parallel"], ["-l", "--list"], ["-a", "--list-all"]],
    options: [{ names: ["-d", "--dir"], value: "cwd" }, { names: ["-t", "--taskfile"], value: "load" }],
    operands: ["task..."],
    cases: [{ operand: [...SHELL_SYNTAX, "*|*", "*=*"], unknown: true }],
    examples: { "task lint": ["builds"] },
  },
  {
    names: ["mise"],
    switches: [["-q", "--quiet"], ["-v", "--verbose"], ["-y", "--yes"]],
    values: [["-j", "--jobs"]],
    options: [{ names: ["-C", "--cd"], value: "cwd" }],
    defaultSubcommand: "run",
    subcommands: [
      { names: [["run", "r"]], does: ["builds"], switches: [["-f", "--force"], ["-c", "--continue-on-error"]],
        values: [["-o", "--output"]], options: [{ names: ["-n", "--dry-run"], dryRun: true }], operands: ["task..."],
        cases: [{ operand: SHELL_SYNTAX, adds: ["executes"] }] },
      { names: [["exec", "x"]], does: [], options: [{ names: ["-c", "--command"], value: "shell" }],
        operands: ["text...", "command"], cases: [{ operand: ["*@*", "*:*"], at: 0, adds: ["executes"] }] },
      { names: [["ls", "list"], "current", "where", "which", "version", ["doctor", "dr"], "bin-paths"],
        does: ["reads"], switches: [["-J", "--json"], "--current", "--installed"], operands: ["text..."] },
      { names: ["ls-remote", "latest", "outdated", "registry", "search"], does: ["queries"], operands: ["text..."] },
      { names: [["install", "i"], ["use", "u"], ["upgrade", "up"], "uninstall", ["unuse", "rm"], "prune"],
        does: ["installs"], switches: [["-g", "--global"], ["-f", "--force"]], operands: ["text..."] },
      {
        names: [["tasks", "task", "t"]], does: ["reads"], switches: [["-J", "--json"], "--hidden"],
        subcommands: [
          { names: ["ls", "info", "deps"], does: ["reads"], operands: ["text..."] },
          { names: [["run", "r"]], sameAs: "mise run" },
        ],
      },
      { names: [["env", "e"]], does: ["reveals"], operands: ["text..."] },
      { names: ["implode"], does: ["destroys"] },
      // Listed so that they are not taken for tasks.
      { names: ["activate", "alias", "cache", ["config", "cfg"], "deactivate", "en", ["generate", "gen", "g"], "link",
          "lock", "mcp", ["plugins", "plugin", "p"], "reshim", "self-update", "set", "settings", ["shell", "sh"],
          "sync", "tool*", "trust", "unset", ["watch", "w"]],
        operands: ["text..."] },
    ],
    examples: {
      "mise run test:ci": ["builds"],
      "mise exec -- go vet": ["builds", "run go"],
      "mise x node@20 -- cat a": ["executes", "run cat", "read a"],
      "mise trust": ["unknown"],
    },
  },
  {
    names: ["asdf", "rbenv", "pyenv", "nodenv", "fnm", "nvm", "volta", "devbox"],
    subcommands: [
      { names: [["list", "ls"], "versions", "version", "current", "which", "where", "root", "prefix"], does: ["reads"],
        operands: ["text..."] },
      { names: ["install", "uninstall"], does: ["installs"], operands: ["text..."] },
      { names: ["exec", "run"], does: [], syntax: ["before"], operands: ["command"] },
    ],
    examples: { "pyenv exec pytest": ["builds", "run pytest"] },
  },
  {
    names: ["pre-commit", "prek", "lefthook"],
    subcommands: [
      { names: ["run"], does: ["builds"],
        switches: [["-a", "--all-files"], ["-v", "--verbose"], "--show-diff-on-failure", "--files"],
        values: ["--color", "--hook-stage", "--from-ref", "--to-ref"],
        options: [{ names: ["-c", "--config"], value: "load" }], operands: ["read..."] },
      { names: ["validate-config", "validate"], does: ["reads"] },
    ],
    examples: { "pre-commit run --all-files": ["builds"] },
  },
  {
    names: ["shellcheck", "hadolint", "yamllint", "zizmor"],
    does: ["builds"],
    otherOptions: "harmless",
    values: [["-e", "--exclude"], ["-s", "--shell"], ["-S", "--severity"], ["-f", "--format"], "-P", "-d"],
    options: [{ names: ["-c", "--config", "--rcfile"], value: "use" }, { names: ["--fix"], roles: { read: "write" } },
      { names: ["--output"], value: "write" }],
    operands: ["read..."],
    examples: { "shellcheck -S error a.sh": ["builds", "read a.sh"] },
  },
  {
    names: ["actionlint"],
    does: ["builds"],
    packages: ["github-actionlint"],
    syntax: ["single-dash"],
    switches: ["-color", "-no-color", "-oneline", "-verbose"],
    values: ["-ignore", "-format"],
    options: [{ names: ["-config-file"], value: "use" }, { names: ["-shellcheck", "-pyflakes"], value: "shell" }],
    operands: ["read..."],
    examples: { "actionlint -shellcheck 'cat a'": ["builds", "run cat", "read a"] },
  },
  {
    names: ["shfmt"],
    does: ["builds"],
    syntax: ["single-dash"],
    switches: ["-s", "-ci", "-bn", "-sr", ["-d", "-diff"], ["-l", "-list"]],
    values: ["-i", "-ln"],
    options: [{ names: ["-w", "-write"], roles: { print: "write" } }],
    operands: ["print..."],
    examples: { "shfmt -w a.sh": ["builds", "write a.sh"] },
  },
  {
    names: ["codespell", "typos"],
    does: ["builds"],
    values: ["-L", "--skip", "--format"],
    options: [{ names: ["-w", "--write-changes"], roles: { read: "write" } }],
    operands: ["read..."],
    examples: { "typos -w docs": ["builds", "write docs"] },
  },
  {
    names: ["bats"],
    does: ["builds"],
    switches: [["-r", "--recursive"], ["-t", "--tap"]],
    values: [["-f", "--filter"], ["-j", "--jobs"]],
    operands: ["load..."],
    examples: { "bats src": ["builds"] },
  },
  {
    names: ["buf", "sqlc"],
    subcommands: [
      { names: ["lint", "generate", "compile", "vet", "build"], does: ["builds"], operands: ["load"] },
      { names: ["push"], does: ["sends"], operands: ["text..."] },
    ],
    examples: { "buf lint": ["builds"] },
  },
];

export default specs;
