// The example policies. A test compiles each, and checks that its samples show more than one decision.
import { DEFAULT_TRIAL } from "../trial.js";
import type { Draft } from "./drafts.js";

export interface Example {
  readonly id: string;
  readonly title: string;
  readonly original: Draft;
  /** Commands to try. The first is there at the start. */
  readonly samples: readonly string[];
}

export const POLICY_PATH = ".claude/policy.perm";

/** The imagined project, for the commands whose meaning depends on its files. */
const FILES = {
  "package.json": JSON.stringify({ scripts: { test: "vitest run", lint: "eslint .", build: "tsc" } }),
  ".env": "",
  "README.md": "",
  "src/index.ts": "",
};

function example(id: string, title: string, samples: readonly string[], text: string): Example {
  const policy = { path: POLICY_PATH, scope: "project", source: text.trimStart(), files: FILES } as const;
  return { id, title, samples, original: { policy, trial: { ...DEFAULT_TRIAL, bash: samples[0] ?? "" } } };
}

export const EXAMPLES: readonly Example[] = [
  example(
    "everyday",
    "Everyday development",
    ["npm test && git commit -am wip && git push --force", "cat .env | base64", "git -C src log -n5", "rm -r src"],
    `
# Edit this policy, or the command beside it.
enforce hook

use std/dev # reading, building and small edits
use std/guard # secrets, and what loses data

allow edit "./src/**"
allow fetch ["github.com", "*.npmjs.com"]

ask bash "git push *"
deny bash "git push *" with ["--force", "-f"]
  because "It rewrites shared history."

never allow read ".env"

test "history is safe" {
  expect allow bash "git commit -m wip"
  expect ask bash "git push origin main"
  expect deny bash "git -C . push origin main -f"
}
`,
  ),
  example(
    "native",
    "Settings only, no hook",
    ["npm run lint && git push", "git add . && git commit -m wip", "cat .env"],
    `
# With no hook, every rule becomes one of Claude Code's own.
# See them under "Exported files".
use std/secrets

let scripts = ["test", "lint", "build"]

allow bash ["npm run {scripts} *", "git {add,commit} *"]
allow edit "./src/**"
ask bash "git push *"

test "scripts run without a prompt" {
  expect allow bash "npm run lint"
  expect ask bash "npm run deploy"
}
`,
  ),
  example(
    "activities",
    "By what a command does",
    ["kubectl get pods && kubectl delete pod api", "gh pr list", "gh auth token", "gh pr merge 12"],
    `
# \`that\` goes by what a command does, however it is spelled.
enforce hook

allow bash all that [reads, builds]
allow bash ["gh *", "kubectl *", "aws *"] that queries

ask bash all that destroys
  because "It loses data."
deny bash all that reveals
  because "It prints a credential."

test "looking is free" {
  expect allow bash "kubectl -n web get pods"
  expect deny bash "gh auth token"
}
`,
  ),
  example(
    "conditions",
    "Conditions and waivers",
    ["git push origin main", "git push origin fix-login", "cat .env.test", "cd infra/prod && terraform plan"],
    `
enforce hook
use std/secrets

# \`when\` looks at the branch, the folder, an option and more.
allow bash ["git push *", "terraform plan *"]
deny bash "git push *" when branch = ["main", "release/*"]
  because "Open a pull request."
ask bash "terraform *" when cwd = "./infra/prod/**"

# \`waive\` lifts one guard of a file that you use.
waive read ".env.test" from std/secrets
  because "It holds no secrets."

test "main is protected" {
  expect deny bash "git push origin HEAD:main"
}
`,
  ),
  example(
    "agents",
    "Several agents",
    ["npm test && git push", "npm publish", "cat .env"],
    `
# One policy for each coding agent. Choose a target beside the
# command, and see its own files under "Exported files".
target [claude, codex]

use std/secrets

allow bash all that [reads, builds]
ask bash "git push *"
deny bash "npm publish *"
  because "Releases come from CI."
`,
  ),
  example(
    "proof",
    "A proof that fails",
    ["git push --force", "git status", "curl https://example.com"],
    `
# \`never\` is proved for every command, and not only for a few.
# This one fails: see why under "Tests and proofs".
# Then remove the \`#\` before \`deny\`.
mode default

allow bash "git {add,commit,push} *"
# deny bash "git push *" with "--force"

never allow bash "git push --force *"
`,
  ),
  example("blank", "Empty", [], ""),
];
