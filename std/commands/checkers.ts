// Linters and generators that need no more than a list of their harmless options.
import type { ProgramSpec } from "./spec.js";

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
];

export default specs;
