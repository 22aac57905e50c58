// Linters, scanners and generators.
import type { ProgramSpec } from "./spec.js";

/** A report of secrets quotes the lines around each. */
const QUOTES_FILES = { roles: { read: "print" }, recursive: true } as const;

const specs: readonly ProgramSpec[] = [
  {
    // Each reads the project's files and reports on them.
    names: ["radon", "deptry", "lint-imports", "pip-audit", "interrogate", "clj-kondo", "luacheck", "busted", "prove",
      "tflint", "tfsec", "ansible-lint", "cfn-lint", "kubeconform", "kube-linter", "hlint", "gcovr"],
    does: ["builds"],
    switches: ["-s", "-v", "-q", "-l", "-r", "--recursive", "--lint", "--quiet", "--strict", "-strict", "-summary",
      "-ignore-missing-schemas", "--print-summary"],
    operands: ["load..."],
    examples: { "tflint --recursive": ["builds"], "ansible-lint --fix": ["builds", "unknown"] },
  },
  {
    names: ["stylua", "buildifier", "scalafmt", "ormolu", "fourmolu", "nixfmt", "alejandra", "yapf", "autopep8",
      "autoflake", "pyupgrade", "mdformat", "djlint"],
    does: ["builds"],
    switches: ["-r", "--recursive", "-i", "--in-place"],
    options: [{ names: ["--check", "--diff", "--test"], roles: { write: "read" } }],
    operands: ["write..."],
    examples: { "stylua --check src": ["builds", "read src"] },
  },
  {
    names: ["sqlfluff", "taplo", "promtool", "opa", "conftest"],
    switches: ["--check", "-v"],
    values: ["--dialect"],
    subcommands: [
      { names: ["lint", "check", "test"], does: ["builds"], operands: ["load..."] },
      { names: ["fix", "fmt", "format"], does: ["builds"], operands: ["write..."] },
    ],
    examples: { "sqlfluff fix src": ["builds", "write src"] },
  },
  {
    names: ["hugo", "jekyll", "mdbook", "zola"],
    switches: ["--minify", "--gc", "-D", "--quiet"],
    cases: [{ option: ["--minify", "--gc"], does: ["builds"] }],
    subcommands: [{ names: ["build", "test", "check"], does: ["builds"] }, { names: ["deploy"], does: ["sends"] }],
    examples: { "mdbook build": ["builds"], "hugo --minify": ["builds"] },
  },
  {
    names: ["protoc"],
    does: ["builds"],
    values: ["--go_opt", "--go-grpc_opt"],
    options: [{ names: ["-I", "--proto_path"], value: "load" },
      { names: ["go", "go-grpc", "python", "pyi", "cpp", "java"].map((it) => `--${it}_out`), value: "write" }],
    operands: ["read..."],
    cases: [{ option: ["--go_out"], value: ["*:*"], unknown: true }],
    examples: { "protoc --go_out=build a.proto": ["builds", "read a.proto", "write build"] },
  },
  {
    // A pattern can match any text, so it is a search.
    names: ["semgrep"],
    recursive: true,
    defaultOperand: ".",
    skips: ["ignored"],
    switches: ["--json", "--sarif", "--error", ["-q", "--quiet"], ["-v", "--verbose"], "--disable-version-check"],
    values: [["-l", "--lang"], "--severity", "--metrics", "--include", "--exclude", "--timeout"],
    options: [{ names: ["-c", "-f", "--config"], value: "load", does: ["builds", "queries"] },
      { names: ["-e", "--pattern"], value: "text", does: ["builds"] }, { names: ["-o", "--output"], value: "write" },
      { names: ["-a", "--autofix"], roles: { print: "write" } }],
    operands: ["print..."],
    // It posts the report if `-o` is a URL.
    cases: [{ option: ["-o"], value: ["*:*"], unknown: true }],
    subcommands: [{ names: ["scan"], does: ["builds", "queries"], recursive: true, defaultOperand: ".", skips: ["ignored"],
      operands: ["print..."] }, { names: ["ci", "publish"], does: ["sends"], operands: ["print..."] }],
    examples: {
      "semgrep --config auto src": ["builds", "queries", "read src"],
      "semgrep scan -o https://x.test src": ["builds", "queries", "read src", "write https:/x.test", "unknown"],
      "semgrep ci": ["sends"],
    },
  },
  {
    names: ["trivy"],
    switches: [["-q", "--quiet"], "--no-progress", "--ignore-unfixed", "--skip-db-update"],
    values: [["-f", "--format"], ["-s", "--severity"], "--scanners", "--exit-code", "--skip-dirs", "--timeout"],
    options: [{ names: ["-o", "--output"], value: "write" }],
    cases: [{ option: ["-o"], value: ["plugin=*"], unknown: true }],
    subcommands: [
      { names: ["config"], does: ["builds", "queries"], operands: ["read"] },
      { names: [["filesystem", "fs"]], does: ["builds", "queries"], operands: ["read"],
        cases: [{ ...QUOTES_FILES, without: ["--scanners"] }, { ...QUOTES_FILES, option: ["--scanners"], value: ["*secret*"] }] },
    ],
    examples: { "trivy fs --scanners vuln src": ["builds", "queries", "read src"], "trivy plugin run a": ["unknown"] },
  },
  {
    names: ["vale"],
    does: ["builds"],
    switches: ["--no-exit", "--no-wrap"],
    values: ["--output", "--glob", "--minAlertLevel"],
    options: [{ names: ["--config"], value: "load" }],
    operands: ["read..."],
    // Any other style of output is a template file.
    cases: [{ option: ["--output"], valueNot: ["line", "json"], unknown: true }],
    subcommands: [{ names: ["sync"], does: ["installs"] }, { names: ["install", "host-*"] }],
    examples: { "vale --output=line README.md": ["builds", "read README.md"], "vale sync": ["installs"] },
  },
];

export default specs;
