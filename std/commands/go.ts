// Go, and its linters, formatters and test runners.
import type { ProgramSpec } from "./spec.js";

/** The build flags that write a file, or that run a program of the caller's choice. */
const BUILD = {
  values: ["-tags", "-mod", "-p", "-ldflags", "-gcflags", "-asmflags"],
  options: [{ names: ["-o", "-pkgdir", "-debug-trace", "-debug-actiongraph", "-debug-runtime-trace"], value: "write" },
    { names: ["-modfile", "-overlay"], value: "load" },
    { names: ["-exec", "-toolexec", "-vettool", "-fixtool"], value: "shell", adds: ["executes"] },
    { names: ["-compiler", "-gccgoflags"], value: "text", unknown: true }],
} as const;

const GO_VARIABLES = ["CGO_ENABLED", "GOOS", "GOARCH", "GOWORK", "GOMAXPROCS", "GOEXPERIMENT", "GODEBUG", "GOCACHE",
  "GOLANGCI_LINT_CACHE"];

const specs: readonly ProgramSpec[] = [
  {
    names: ["go"],
    syntax: ["single-dash"],
    variables: GO_VARIABLES,
    options: [{ names: ["-C"], value: "cwd" }],
    cases: [
      {
        option: ["-ldflags", "-gcflags", "-asmflags"],
        value: ["*-extld*", "*-extar*", "*-o *", "*-o=*", "*profile*", "*@*"],
        unknown: true,
      },
    ],
    subcommands: [
      { names: ["build", "vet", "generate", "fix"], does: ["builds"], otherOptions: "harmless",
        values: [...BUILD.values, "-run"], options: BUILD.options, operands: ["load..."] },
      { names: ["test"], does: ["builds"], otherOptions: "harmless",
        values: [...BUILD.values, "-run", "-skip", "-bench", "-benchtime", "-fuzz", "-fuzztime", "-count", "-timeout",
          "-parallel", "-cpu", "-list", "-coverpkg", "-covermode"],
        options: [
          ...BUILD.options,
          {
            names: ["-coverprofile", "-cpuprofile", "-memprofile", "-blockprofile", "-mutexprofile", "-trace",
              "-outputdir"],
            value: "write",
          },
          {
            names: ["-test.coverprofile", "-test.cpuprofile", "-test.memprofile", "-test.blockprofile",
              "-test.mutexprofile", "-test.trace", "-test.outputdir", "-test.testlogfile"],
            value: "write",
          },
        ],
        operands: ["load..."] },
      { names: ["run"], does: ["builds"], syntax: ["single-dash", "before"], switches: ["-race", "-v", "-trimpath"],
        values: BUILD.values, options: BUILD.options, operands: ["load", "rest"],
        cases: [{ operand: ["*@*"], at: 0, adds: ["executes"] }] },
      { names: ["fmt"], does: ["builds"], switches: ["-n", "-x"], operands: ["write..."] },
      { names: ["list", "doc", "version", "help"], does: ["reads"], otherOptions: "harmless",
        values: [...BUILD.values, "-f"], options: [...BUILD.options, { names: ["-http"], unknown: true }],
        operands: ["text..."] },
      { names: ["env"], does: ["reads"], switches: ["-json", "-changed"],
        options: [{ names: ["-w", "-u"], unknown: true }], operands: ["text..."] },
      { names: ["get", "install"], does: ["installs"], switches: ["-u", "-t", "-v", "-tool", "-trimpath"],
        values: BUILD.values, options: BUILD.options, operands: ["text..."] },
      { names: ["clean"], does: ["builds"], switches: ["-cache", "-testcache", "-fuzzcache", "-modcache", "-n", "-x"],
        operands: ["load..."] },
      {
        names: ["mod"],
        subcommands: [
          { names: ["graph", "why", "verify"], does: ["reads"], switches: ["-m"], operands: ["text..."] },
          { names: ["tidy", "vendor"], does: ["builds"], switches: ["-v", "-e", "-diff"], values: ["-go", "-compat"] },
          { names: ["download"], does: ["installs"], switches: ["-x", "-json"], operands: ["text..."] },
          { names: ["init", "edit"], does: ["edits"], switches: ["-fmt"],
            values: ["-go", "-require", "-droprequire", "-dropreplace"],
            options: [{ names: ["-json", "-print"], does: ["reads"] }], operands: ["text..."] },
        ],
      },
      {
        names: ["work"],
        subcommands: [{ names: ["init", "use", "sync"], does: ["edits"], switches: ["-r"], operands: ["load..."] }],
      },
      {
        names: ["tool"], does: [], syntax: ["single-dash", "before"], defaultSubcommand: "run",
        subcommands: [
          { names: ["cover"], does: ["builds"],
            options: [{ names: ["-func", "-html"], value: "read" }, { names: ["-o"], value: "write" }] },
          { names: ["nm", "objdump", "buildid"], does: ["reads"], operands: ["read..."] },
          { names: ["pprof"], does: ["builds"], switches: ["-top", "-text", "-cum"],
            values: ["-list", "-nodecount", "-sample_index"], operands: ["read..."],
            cases: [{ operand: ["*:*"], unknown: true }] },
          { names: ["run"], does: [], syntax: ["before"], operands: ["command"] },
        ],
      },
    ],
    examples: {
      "go test -race -run TestA -count=1 ./...": ["builds"],
      "go test -coverprofile=docs/c.out ./...": ["builds", "write docs/c.out"],
      "go test -exec 'cat a' ./...": ["builds", "executes", "run cat", "read a"],
      "go build -ldflags '-extld=sh' .": ["builds", "unknown"],
      "go run a.test/b@latest": ["builds", "executes"],
      "go env -w GOFLAGS=-x": ["reads", "unknown"],
      "go install a.test/b@latest": ["installs"],
    },
  },
  {
    names: ["gofmt", "goimports", "gofumpt", "golines"],
    does: ["builds"],
    syntax: ["single-dash"],
    switches: ["-s", "-e", "-extra"],
    values: ["-r", "-local"],
    options: [{ names: ["-l", "-d"], roles: { print: "read" } }, { names: ["-w"], roles: { print: "write" } }],
    operands: ["print..."],
    examples: { "gofmt -l -w src": ["builds", "write src"], "gofmt -l src": ["builds", "read src"] },
  },
  {
    names: ["golangci-lint"],
    otherOptions: "harmless",
    variables: GO_VARIABLES,
    values: ["--timeout", ["-E", "--enable"], ["-D", "--disable"], "--enable-only", "--build-tags", "--new-from-rev",
      "--color"],
    options: [{ names: ["-c", "--config"], value: "load" }],
    subcommands: [
      { names: ["run"], does: ["builds"], values: ["--out-format"],
        options: [
          { names: ["--fix"], roles: { read: "write" } },
          { names: ["--cpu-profile-path", "--mem-profile-path", "--trace-path"], value: "write" },
          {
            names: ["--output.text.path", "--output.json.path", "--output.tab.path", "--output.html.path",
              "--output.checkstyle.path", "--output.code-climate.path", "--output.junit-xml.path",
              "--output.teamcity.path", "--output.sarif.path"],
            value: "write",
          },
        ],
        operands: ["read..."], cases: [{ option: ["--out-format"], value: ["*:*"], unknown: true }] },
      { names: ["fmt"], does: ["builds"], options: [{ names: ["-d", "--diff"], roles: { write: "read" } }],
        operands: ["write..."] },
      { names: ["version", "linters", "formatters", "help", "config"], does: ["reads"], operands: ["text..."] },
      { names: ["cache"], does: ["builds"], operands: ["text..."] },
    ],
    examples: { "golangci-lint run --timeout 5m ./...": ["builds", "read ..."] },
  },
  {
    names: ["benchstat"],
    does: ["reads"],
    syntax: ["single-dash"],
    values: ["-row", "-col", "-table", "-filter", "-ignore", "-format", "-alpha", "-confidence"],
    operands: ["print..."],
    examples: { "benchstat a.txt b.txt": ["reads", "read a.txt", "read b.txt"] },
  },
  {
    names: ["staticcheck", "govulncheck", "deadcode", "errcheck", "revive", "gocyclo", "dupl", "gosec"],
    does: ["builds"],
    syntax: ["single-dash"],
    switches: ["-test", "-json", "-quiet", "-version"],
    values: ["-tags", "-checks", "-over", ["-t", "-threshold"], "-show"],
    options: [{ names: ["-config"], value: "use" }],
    operands: ["load..."],
    examples: { "staticcheck ./...": ["builds"] },
  },
  {
    names: ["gotestsum"],
    does: ["builds"],
    variables: GO_VARIABLES,
    switches: ["--rerun-fails"],
    values: [["-f", "--format"], "--packages"],
    options: [{ names: ["--junitfile", "--jsonfile"], value: "write" },
      { names: ["--post-run-command"], value: "shell" }],
    operands: ["load..."],
    cases: [
      {
        operand: ["-*exec*", "-*profile*", "-*tool*", "-o", "-o=*", "-*flags*", "-*trace*", "-*dir*", "-overlay*",
          "--o", "--o=*"],
        unknown: true,
      },
    ],
    examples: { "gotestsum -- -race ./...": ["builds"] },
  },
  {
    names: ["goreleaser"],
    does: ["sends"],
    switches: ["--clean", "--single-target"],
    options: [{ names: ["-f", "--config"], value: "load" }],
    subcommands: [
      { names: ["check", "build"], does: ["builds"], switches: ["--snapshot"] },
      { names: ["release"], does: ["builds", "sends"], options: [{ names: ["--snapshot"], does: ["builds"] }] },
    ],
    examples: { "goreleaser release --clean": ["builds", "sends"] },
  },
  {
    names: ["templ"],
    syntax: ["single-dash"],
    subcommands: [{ names: ["generate"], does: ["builds"], options: [{ names: ["-f", "-path"], value: "load" }] },
      { names: ["fmt"], does: ["builds"], operands: ["write..."] }, { names: ["version"], does: ["reads"] }],
    examples: { "templ generate": ["builds"], "templ fmt src": ["builds", "write src"] },
  },
];

export default specs;
