import type { CommandSpec, OptionSpec, ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;
const LISTS = { does: ["queries"], operands: TEXT } as const;
const SENDS = { does: ["sends"], operands: TEXT } as const;
const DESTROYS = { does: ["sends", "destroys"], operands: TEXT } as const;
const REVEALS = { does: ["queries", "reveals"], operands: TEXT } as const;
/** It runs the project's code to work out what would change. */
const PLANS = { does: ["queries", "builds"], operands: TEXT } as const;
const SHOW_SECRETS: OptionSpec = { names: ["--show-secrets"], adds: ["reveals"] };

const APPLYING: CommandSpec[] = [
  { names: ["apply"], ...SENDS, options: [{ names: ["-destroy"], adds: ["destroys"], actsAs: "terraform destroy" }] },
  { names: ["destroy"], ...DESTROYS },
  { names: ["plan"], ...PLANS, switches: ["-destroy", "-detailed-exitcode"],
    options: [{ names: ["-out", "-generate-config-out"], value: "write" }] },
];

const INVENTORY: OptionSpec = { names: ["-i", "--inventory"], value: "load" };

const specs: readonly ProgramSpec[] = [
  {
    names: ["terraform", "tofu", "terragrunt"],
    syntax: ["single-dash"],
    variables: ["TF_IN_AUTOMATION", "TF_INPUT", "TF_WORKSPACE", "AWS_PROFILE", "AWS_REGION"],
    switches: ["-no-color", "-json", "-input", "-lock", "-refresh", "-refresh-only", "-compact-warnings",
      "-auto-approve", "-all", "-non-interactive", "-terragrunt-non-interactive"],
    values: ["-var", "-target", "-replace", "-lock-timeout", "-parallelism"],
    options: [{ names: ["-chdir", "-working-dir", "-terragrunt-working-dir"], value: "cwd" },
      { names: ["-var-file"], value: "use" },
      { names: ["-state"], value: "read" }, { names: ["-show-sensitive"], adds: ["reveals"] }],
    subcommands: [
      ...APPLYING,
      { names: ["run", "run-all", "stack"], groups: 1, verbs: APPLYING },
      { names: ["apply-all"], ...SENDS },
      { names: ["destroy-all"], ...DESTROYS },
      { names: ["version"], does: ["reads"] },
      { names: ["fmt"], does: ["builds"], switches: ["-diff", "-list", "-write"], defaultOperand: ".",
        operands: ["write..."],
        options: [{ names: ["-recursive"] }, { names: ["-check"], does: ["reads"], roles: { write: "read" } }] },
      { names: ["validate", "graph"], does: ["builds"], switches: ["-no-tests", "-draw-cycles"], values: ["-type"] },
      { names: ["providers"], does: ["reads"], subcommands: [{ names: ["schema"], does: ["builds"] }] },
      { names: ["init", "get"], does: ["installs"], switches: ["-backend", "-upgrade", "-reconfigure", "-update"],
        values: ["-backend-config", "-lockfile"], options: [{ names: ["-migrate-state", "-force-copy"],
          adds: ["sends"] }] },
      // Sensitive values are hidden only in the listing that is meant for people.
      { names: ["output"], ...LISTS, switches: ["-raw"],
        cases: [{ option: ["-json", "-raw"], adds: ["reveals"] }, { fewest: 1, unknown: true }] },
      { names: ["show"], does: ["queries"], operands: ["print"], cases: [{ option: ["-json"], adds: ["reveals"] }] },
      { names: ["state"], subcommands: [{ names: ["list"], ...LISTS }, { names: ["show", "pull"], ...REVEALS },
        { names: ["rm", "push"], ...DESTROYS, options: [{ names: ["-dry-run"], dryRun: true }] },
        { names: ["mv", "replace-provider"], ...SENDS }] },
      { names: [["workspace", "env"]], subcommands: [{ names: ["list", "show"], does: ["queries"] },
        { names: ["new"], ...SENDS },
        { names: ["delete"], ...DESTROYS }] },
      { names: ["import", "refresh", "taint", "untaint", "force-unlock", "test"], ...SENDS },
    ],
    examples: {
      "terraform -chdir=src plan -var-file=.env": ["queries", "builds"],
      "terraform apply -destroy -auto-approve": ["sends", "destroys"],
      "terraform plan -destroy": ["queries", "builds"],
      "terraform state show a.b": ["queries", "reveals"],
      "tofu output -raw password": ["queries", "reveals", "unknown"],
      "terragrunt run-all destroy": ["sends", "destroys"],
    },
  },
  {
    names: ["pulumi"],
    switches: [["-y", "--yes"], ["-j", "--json"], "--non-interactive", "--diff", "--skip-preview", ["-a", "--all"],
      ["-f", "--force"]],
    values: [["-s", "--stack"], ["-m", "--message"], ["-t", "--target"], "--color"],
    options: [{ names: ["-C", "--cwd"], value: "cwd" }, SHOW_SECRETS,
      { names: ["--preview-only"], dryRun: true, unknown: true }],
    subcommands: [
      { names: ["version", "whoami", "about", "logs"], does: ["queries"] },
      { names: [["preview", "pre"]], ...PLANS },
      { names: [["up", "update"], "refresh", "import", "cancel"], ...SENDS },
      { names: [["destroy", "down", "dn"]], ...DESTROYS },
      { names: ["stack"], does: ["queries"], subcommands: [{ names: ["ls", "output", "history", "export"], ...LISTS },
        { names: [["rm", "remove"]], ...DESTROYS }, { names: ["init", "rename", "import"], ...SENDS }] },
      { names: ["config"], does: ["queries"], subcommands: [{ names: ["get"], ...REVEALS }] },
      { names: ["state"], subcommands: [{ names: ["delete"], ...DESTROYS }] },
      { names: ["env"], subcommands: [{ names: ["open"], ...REVEALS }, { names: ["rm"], ...DESTROYS }] },
    ],
    examples: { "pulumi preview -s dev": ["queries", "builds"], "pulumi down -y": ["sends", "destroys"],
      "pulumi stack output --show-secrets": ["queries", "reveals"] },
  },
  {
    names: ["cdk", "cdktf"],
    packages: ["aws-cdk", "cdktf-cli"],
    variables: ["AWS_PROFILE", "AWS_REGION"],
    switches: ["--all", ["-q", "--quiet"], ["-j", "--json"], ["-l", "--long"], ["-f", "--force"],
      ["-e", "--exclusively"], "--strict"],
    values: ["--profile", ["-c", "--context"], "--require-approval"],
    options: [{ names: ["-a", "--app"], value: "shell" }, { names: ["-o", "--output"], value: "write" }],
    subcommands: [
      { names: [["list", "ls"], ["synth", "synthesize"], "metadata"], does: ["builds"], operands: TEXT },
      { names: ["diff"], ...PLANS },
      { names: ["doctor", "notices", "context"], does: ["reads"] },
      { names: ["deploy", "bootstrap", "import", "watch", "rollback"], ...SENDS },
      { names: ["destroy", "gc"], ...DESTROYS },
    ],
    examples: { "cdk synth": ["builds"], "cdk destroy --all": ["sends", "destroys"] },
  },
  { names: ["aws-cdk"], sameAs: "cdk", examples: { "aws-cdk deploy": ["sends"] } },
  {
    names: ["sam"],
    switches: ["--lint", "--tail", "--cached", "--parallel", ["-u", "--use-container"], "--no-prompts"],
    values: ["--profile", "--region", "--stack-name", ["-n", "--name"], "--config-env"],
    options: [{ names: ["-t", "--template", "--template-file"], value: "load" }],
    subcommands: [{ names: ["validate", "build"], does: ["builds"], operands: TEXT },
      { names: ["list", "logs", "traces"], ...LISTS },
      { names: ["deploy", "sync", "package", "publish"], ...SENDS }, { names: ["delete"], ...DESTROYS }],
    examples: { "sam build": ["builds"], "sam delete --no-prompts": ["sends", "destroys"] },
  },
  {
    names: [["serverless", "sls"], "sst"],
    values: [["-s", "--stage"], ["-r", "--region"], ["-f", "--function"], "--aws-profile"],
    subcommands: [{ names: ["info", "logs", "metrics", "diff"], ...PLANS }, { names: ["package"], does: ["builds"] },
      { names: ["deploy", "rollback", "invoke"], ...SENDS }, { names: ["remove"], ...DESTROYS },
      { names: [["secret", "secrets"]], subcommands: [{ names: ["list", "get"], ...REVEALS }] }],
    examples: { "sls remove -s prod": ["sends", "destroys"], "serverless deploy": ["sends"] },
  },
  {
    names: ["ansible-playbook"],
    does: ["sends"],
    switches: [["-v", "--verbose"], ["-b", "--become"], ["-D", "--diff"], ["-C", "--check"]],
    values: [["-l", "--limit"], ["-t", "--tags"], "--skip-tags", ["-u", "--user"]],
    // A task may opt out of --check, so that is no dry run.
    options: [INVENTORY, { names: ["-e", "--extra-vars"], value: "data", unknown: true },
      { names: ["--syntax-check", "--list-tasks", "--list-hosts", "--list-tags"], does: ["builds"] }],
    operands: ["load..."],
    examples: { "ansible-playbook a.yml --check": ["sends"],
      "ansible-playbook a.yml --syntax-check": ["builds"] },
  },
  {
    names: ["ansible"],
    elsewhere: true,
    values: [["-m", "--module-name"], ["-u", "--user"], ["-l", "--limit"]],
    options: [INVENTORY, { names: ["-a", "--args"], value: "shell" }, { names: ["--list-hosts"], does: ["builds"] }],
    operands: ["text"],
    cases: [{ option: ["-a"], value: ["*state=absent*"], does: ["sends", "destroys"], unknown: true }],
    examples: { "ansible all -m ping": ["unknown"] },
  },
  {
    // `salt TARGET FUNCTION ARGUMENTS`
    names: ["salt", "salt-ssh"],
    elsewhere: true,
    operands: ["text", "text", "rest"],
    cases: [{ operand: ["cmd.run*", "cmd.shell"], at: 1, roles: { rest: "joined" } }],
    examples: { "salt '*' cmd.run 'git reset --hard'": ["destroys", "run git", "unknown"], "salt a test.ping": ["unknown"] },
  },
  {
    names: ["ansible-vault"],
    options: [{ names: ["--vault-password-file", "--vault-id"], value: "use" }],
    subcommands: [{ names: ["view", "decrypt"], does: ["reveals"], operands: ["print..."] }],
    examples: { "ansible-vault view a.yml": ["reveals", "read a.yml"] },
  },
  {
    names: ["packer", "vagrant"],
    syntax: ["single-dash"],
    switches: [["-f", "--force"]],
    subcommands: [{ names: ["version", "status", "global-status", "validate", "inspect"], does: ["builds"],
      operands: ["load"] },
      { names: ["destroy"], does: ["destroys"], operands: TEXT },
      { names: ["ssh"], elsewhere: true, options: [{ names: ["-c", "--command"], value: "shell" }],
        operands: ["text", "joined"] }],
    examples: { "vagrant destroy -f": ["destroys"], "packer validate .": ["builds"] },
  },
];

export default specs;
