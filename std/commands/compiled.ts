// The build tools of Dart, Elixir and other languages, and those of monorepos.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: ["dart", "flutter"],
    switches: [["-v", "--verbose"]],
    subcommands: [
      { names: ["analyze", "test", "build", "fix", "gen-l10n", "clean", "compile"], does: ["builds"],
        switches: ["--fatal-infos", "--fatal-warnings", "--pub", "--coverage", "--update-goldens", "--debug",
          "--release", "--apply", "--dry-run", "--codesign", "--simulator", "--profile", "--fail-fast"],
        values: [["-n", "--name"], "--plain-name", ["-r", "--reporter"], ["-j", "--concurrency"], "--tags", "--flavor",
          "--dart-define", "--exclude-tags", "--timeout"],
        options: [{ names: ["-o", "--output"], value: "write" }], operands: ["load..."] },
      { names: ["run"], does: ["builds"], syntax: ["before"], values: [["-d", "--device-id"]],
        operands: ["load", "rest"] },
      { names: ["format"], does: ["builds"], switches: ["--set-exit-if-changed"], values: [["-l", "--line-length"]],
        options: [{ names: ["-o", "--output"], value: "text", roles: { write: "read" } }], operands: ["write..."],
        cases: [{ option: ["-o"], value: ["write"], roles: { read: "write" } }] },
      { names: ["doctor", "devices"], does: ["reads"] },
      {
        names: ["pub"],
        subcommands: [
          { names: ["deps"], does: ["reads"], switches: ["--json", "--dev"], values: [["-s", "--style"]] },
          { names: ["outdated"], does: ["queries"] },
          { names: ["get", "upgrade", "add", "remove"], does: ["installs"],
            switches: ["--offline", ["-d", "--dev"], "--major-versions"], operands: ["text..."] },
          { names: ["run"], does: ["builds"], syntax: ["before"], operands: ["load", "rest"] },
          { names: ["publish"], does: ["sends"], switches: [["-f", "--force"]],
            options: [{ names: ["-n", "--dry-run"], dryRun: true }] },
        ],
      },
    ],
    examples: { "dart analyze src": ["builds"], "flutter pub publish -n": ["reads"] },
  },
  {
    names: ["mix"],
    variables: ["MIX_ENV"],
    defaultSubcommand: "task",
    subcommands: [
      { names: ["test", "compile", "format", "credo", "dialyzer"], does: ["builds"],
        switches: ["--check-formatted", "--warnings-as-errors", "--force", "--strict", "--cover", "--failed", "--stale",
          "--trace", "--all", "--start", "--deps-check", "--color", "--quiet"],
        values: ["--only", "--exclude", "--include", "--seed", "--max-failures", "--max-cases", "--format"], operands: ["load..."] },
      { names: ["ecto.migrations", "hex.outdated", "hex.info", "hex.audit", "hex.search"], does: ["queries"],
        operands: ["text..."] },
      { names: ["ecto.gen.*", "phx.gen.*", "deps.compile", "xref", "help"], does: ["builds"], operands: ["text..."] },
      { names: ["deps.get", "deps.update", "archive.install", "escript.install"], does: ["installs"],
        operands: ["text..."] },
      { names: ["ecto.drop", "ecto.reset", "ecto.rollback"], does: ["sends", "destroys"], operands: ["text..."] },
      { names: ["ecto.*", "hex.publish", "hex.retire", "hex.owner"], does: ["sends"], operands: ["text..."] },
      {
        names: ["run", "eval"], does: ["executes"], options: [{ names: ["-e"], value: "code" }], operands: ["text..."],
      },
      { names: ["cmd"], does: [], operands: ["joined"] },
      { names: ["do", "hex.*", "local.*"], operands: ["task..."] },
      { names: ["task"], does: ["builds"], operands: ["task"] },
    ],
    examples: { "mix ecto.reset": ["sends", "destroys"] },
  },
  {
    names: ["fvm"],
    subcommands: [{ names: ["flutter", "dart"], sameAs: "flutter" }, { names: ["list"], does: ["reads"] }],
    examples: { "fvm flutter test": ["builds"] },
  },
  {
    names: ["zig", "cabal", "stack", "opam", "dune", "gleam", "rebar3", "forge", "shards", "wasm-pack", "maturin"],
    switches: ["--check", "--fast", "--release", "--pedantic", "-v"],
    values: ["--summary", "--target", "--match-test", "--match-contract", "--features"],
    subcommands: [
      { names: ["build", "test", "fmt", "format", "check", "compile", "runtest", "eunit", "ct", "dialyzer", "develop"],
        does: ["builds"], operands: ["load..."] },
      { names: ["exec"], does: [], syntax: ["before"], operands: ["command"] },
      { names: ["upload", "publish"], does: ["sends"], operands: ["text..."] },
    ],
    examples: { "stack exec -- cat a": ["reads", "run cat", "read a"], "gleam test": ["builds"] },
  },
  {
    names: ["rscript", "julia", "lua", "luajit", "elixir"],
    capitals: "Rscript",
    does: [],
    syntax: ["before"],
    switches: ["--vanilla"],
    options: [{ names: ["-e", "-E", "--eval"], value: "code" }, { names: ["--project"], value: "load", optional: true }],
    operands: ["script"],
    stdin: "code",
    examples: { "julia --project=. src/a.jl": ["builds"], "lua -e 'print(1)'": ["executes"] },
  },
  {
    names: [["bazel", "bazelisk"], "buck2"],
    subcommands: [
      { names: ["build", "test", "coverage", "query", "cquery", "aquery", "targets", "info", "version"],
        does: ["builds"], switches: [["-k", "--keep_going"], "--verbose_failures", "--nocache_test_results"],
        values: ["-c", "--config", "--test_output", "--test_filter", "--output", "--jobs", "--runs_per_test"],
        operands: ["text..."] },
      { names: ["run"], does: ["builds"], operands: ["task", "rest"] },
    ],
    examples: { "bazel test //...": ["builds"] },
  },
  {
    names: ["pants", "moon", "rush", "melos"],
    values: ["--to", "--only", "--scope", "--changed-since"],
    subcommands: [{ names: ["run", "build", "test", "lint", "check", "fmt", "format", "analyze", "list"],
      does: ["builds"], operands: ["task..."] }],
    examples: { "moon run :test": ["builds"], "melos run deploy": ["builds", "sends"] },
  },
];

export default specs;
