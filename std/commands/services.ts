// The CLIs of hosting and other services. Most share one grammar: groups, then a verb.
import type { CommandSpec, ProgramSpec } from "./spec.js";

const LOSING = ["delete*", "*-delete", "destroy*", "remove*", "rm", "del", "purge*", "drop", "clear", "clean", "prune",
  "wipe", "reset", "flush", "truncate", "revoke", "rebuild", "rmm", "terminate", "permanent-delete"];

const VERBS: readonly CommandSpec[] = [
  {
    names: ["list", "ls", "get", "describe", "show", "view", "info", "inspect", "status", "whoami", "logs"],
    does: ["queries"],
    operands: ["text..."],
  },
  {
    names: ["create", "add", "update", "set", "put", "edit", "deploy", "publish", "upload", "import", "restart",
      "start", "stop", "scale", "rollback", "promote", "enable", "disable", "cancel", "trigger", "run", "post", "new",
      "pub", "req", "request", "send", "apply", "sync", "restore", "migrate", "rename", "move", "copy", "attach",
      "detach", "activate", "deactivate", "pause", "resume", "suspend", "resize", "reboot", "shutdown",
      "power*", "kill"],
    does: ["sends"],
    operands: ["text..."],
  },
  {
    names: LOSING,
    does: ["sends", "destroys"],
    operands: ["text..."],
  },
  // What these hold may be a credential, and what these run may be anything.
  {
    names: ["*secret*", "*token*", "*key", "*keys", "*credential*", "*password*", "*config", "env", "variables", "vars",
      "auth", "api", "ssh", "exec", "shell", "connect"],
    does: ["queries"],
    unknown: true,
    operands: ["text..."],
    cases: [{ operand: LOSING, at: 0, does: ["sends", "destroys"] },
      { operand: ["drop *", "truncate *", "delete from *"], does: ["sends", "destroys"] }],
  },
];

/** Options that only choose what to show. */
const SELECT = {
  switches: ["--json", "--all"],
  values: [["-a", "--app"], ["-p", "--project"], "--name", "--id", ["--env", "--environment"], "--limit", "--format"],
} as const;

const specs: readonly ProgramSpec[] = [
  {
    names: ["auth0", "stripe", "fastly", "circleci", "sentry-cli", "datadog-ci", "newrelic", "pd", "ldcli", "flipt",
      "unleash", "algolia", "apigeecli", "splunk", "twilio", "doctl", "hcloud", "linode-cli", "scw", "render", "koyeb",
      "neonctl", "pscale", "turso", "nats", "velero", "rabbitmqadmin", "rpk", "temporal", "databricks", "openstack",
      "pulsar-admin"],
    switches: [...SELECT.switches, "--no-header"],
    values: [...SELECT.values, ["-n", "--namespace"], "--service-id", "--version", "--flag"],
    groups: 3,
    subcommands: [
      // Listings of databases show their connection strings.
      { names: ["databases"], operands: ["text..."], cases: [{ operand: LOSING, does: ["sends", "destroys"] }] },
    ],
    verbs: VERBS,
    examples: {
      "fastly service describe --service-id a": ["queries"],
      "stripe customers delete list": ["sends", "destroys", "queries"],
      "algolia apikeys list": ["queries", "unknown"],
      "nats pub status up": ["sends", "queries"],
      "nats stream purge A": ["sends", "destroys"],
    },
  },
  {
    names: [["vercel", "vc"]],
    does: ["sends"],
    switches: ["--prod", ["-y", "--yes"]],
    values: [["-S", "--scope"], ["-t", "--token"]],
    options: [{ names: ["--cwd"], value: "cwd" }],
    groups: 1,
    subcommands: [
      { names: ["build", "dev"], does: ["builds"] },
      {
        names: ["env"],
        subcommands: [
          { names: [["ls", "list"]], does: ["queries"], operands: ["text..."] },
          { names: ["pull"], does: ["queries"], operands: ["write"] },
          { names: ["add", "update"], does: ["sends"], operands: ["text..."] },
          { names: [["rm", "remove"]], does: ["sends", "destroys"], operands: ["text..."] },
        ],
      },
    ],
    verbs: VERBS,
    examples: { "vercel --prod": ["sends"], "vercel rm a": ["sends", "destroys"] },
  },
  {
    names: [["fly", "flyctl"], "railway"],
    switches: [...SELECT.switches, ["-n", "--no-tail"], ["-y", "--yes"]],
    values: SELECT.values,
    groups: 2,
    subcommands: [
      { names: ["up", "launch"], does: ["sends"] },
      { names: ["down"], does: ["sends", "destroys"] },
      { names: ["run"], does: ["sends"], syntax: ["before"], operands: ["command"] },
      { names: ["variables"], does: ["reveals"], operands: ["text..."] },
      {
        names: ["auth"],
        subcommands: [{ names: ["token"], does: ["reveals"] }, { names: ["whoami"], does: ["queries"] }],
      },
      {
        names: ["secrets"],
        subcommands: [
          { names: ["list"], does: ["queries"] },
          { names: ["set", "import"], does: ["sends"], operands: ["text..."] },
          { names: ["unset"], does: ["sends", "destroys"], operands: ["text..."] },
        ],
      },
      {
        names: ["ssh"],
        subcommands: [
          { names: ["console"], options: [{ names: ["-C", "--command"], value: "shell" }], elsewhere: true },
        ],
      },
    ],
    verbs: VERBS,
    examples: { "fly apps destroy a": ["sends", "destroys"], "fly auth token": ["reveals"] },
  },
  {
    names: ["wrangler"],
    switches: ["--json", "--remote", "--local"],
    values: ["--name", ["-e", "--env"], "--namespace-id", "--binding"],
    options: [{ names: ["-c", "--config"], value: "load" }],
    groups: 3,
    subcommands: [
      { names: ["dev", "types"], does: ["builds"], values: ["--port"] },
      { names: ["deploy", "publish"], does: ["builds", "sends"], switches: ["--minify"],
        options: [{ names: ["--dry-run"], dryRun: true }], operands: ["load"] },
      {
        names: ["secret"],
        subcommands: [
          { names: ["list"], does: ["queries"] },
          { names: ["put", "bulk"], does: ["sends"], operands: ["text..."] },
          { names: ["delete"], does: ["sends", "destroys"], operands: ["text..."] },
        ],
      },
      {
        names: ["d1"],
        subcommands: [
          { names: ["execute"], does: ["queries"], switches: [["-y", "--yes"]],
            options: [{ names: ["--command"], value: "sql" }, { names: ["--file"], value: "print", unknown: true }],
            operands: ["text"] },
        ],
      },
    ],
    verbs: VERBS,
    examples: {
      "wrangler r2 bucket delete a": ["sends", "destroys"],
      "wrangler d1 execute a --command 'drop table t'": ["queries", "sends", "destroys"],
    },
  },
  {
    names: ["supabase"],
    switches: ["--local", "--linked"],
    values: ["--project-ref"],
    groups: 2,
    subcommands: [
      { names: ["status"], does: ["reveals"] },
      {
        names: ["db"],
        subcommands: [
          { names: ["reset"], does: ["sends", "destroys"] },
          { names: ["push"], does: ["sends"], options: [{ names: ["--dry-run"], dryRun: true }] },
          { names: ["diff", "lint"], does: ["queries"] },
        ],
      },
      {
        names: ["migration"],
        subcommands: [
          { names: ["new"], does: ["edits"], operands: ["text"] },
          { names: ["up", "repair"], does: ["sends"], operands: ["text..."] },
          { names: ["down"], does: ["sends", "destroys"] },
        ],
      },
      {
        names: ["gen"],
        subcommands: [{ names: ["types"], does: ["queries"], values: ["--lang", "--schema"], operands: ["text..."] }],
      },
    ],
    verbs: VERBS,
    examples: { "supabase db reset --linked": ["sends", "destroys"] },
  },
  {
    names: ["heroku", ["netlify", "ntl", "netlify-cli"], ["firebase", "firebase-tools"]],
    packages: ["netlify-cli", "firebase-tools"],
    switches: [...SELECT.switches, ["-t", "--tail"], "--prod", ["-f", "--force"]],
    values: [...SELECT.values, ["-n", "--num"], "--only", "--confirm"],
    subcommands: [
      { names: ["config", "config:get", "env:get", "env:list", "auth:token", "*:credentials", "*:credentials:url",
          "functions:secrets:access", "functions:config:get", "login:ci"],
        does: ["reveals"], operands: ["text..."] },
      { names: ["*:destroy", "*:delete", "*:remove", "*:reset", "*:unset", "*:clear", "*:disable", "pg:backups:restore",
          "destroy"],
        does: ["sends", "destroys"], operands: ["text..."] },
      { names: ["apps", "ps", "logs", "releases", "addons", "domains", "status", "info", "whoami", "apps:info",
          "pg:info", "pg:ps", "pg:backups", "sites:list", "projects:list", "apps:list", "functions:list", "functions:log"],
        does: ["queries"] },
      { names: ["deploy", "*:deploy", "*:set", "*:create", "*:add", "*:scale", "*:restart", "*:rollback", "*:promote",
          "restart", "rollback"],
        does: ["sends"], operands: ["text..."] },
      { names: ["run"], does: ["sends"], operands: ["joined"], elsewhere: true },
      { names: ["pg:psql", "psql"], does: ["queries"], options: [{ names: ["-c", "--command"], value: "sql" }],
        operands: ["text"], stdin: "sql" },
      { names: ["emulators:exec"], operands: ["shell"] },
      { names: ["build"], does: ["builds"] },
    ],
    examples: {
      "heroku pg:reset -a a": ["sends", "destroys"],
      "heroku config -a a": ["reveals"],
      "firebase deploy --only hosting": ["sends"],
    },
  },
  {
    names: ["jenkins-cli", "jenkins-cli.jar"],
    values: ["-auth"],
    options: [{ names: ["-s"], value: "url", adds: ["fetches"] }],
    subcommands: [
      { names: ["delete-*", "clear-queue"], does: ["sends", "destroys"], operands: ["text..."] },
      { names: ["list-*", "who-am-i", "version"], does: ["queries"], operands: ["text..."] },
    ],
    examples: { "java -jar jenkins-cli.jar delete-job a": ["sends", "destroys", "builds"] },
  },
];

export default specs;
