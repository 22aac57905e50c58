// Backup tools, object stores, message queues and secret stores.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: ["restic"],
    switches: ["--json", ["-q", "--quiet"], "--no-lock"],
    values: ["--tag", ["-H", "--host"], "--path"],
    options: [{ names: ["-r", "--repo"], value: "remote" }, { names: ["-p", "--password-file"], value: "use" },
      { names: ["--password-command"], value: "shell" }],
    subcommands: [
      { names: ["snapshots", "ls", "find", "diff", "stats", "list", "check"], does: ["queries"],
        switches: [["-l", "--long"], ["-i", "--ignore-case"], ["-c", "--compact"]], values: ["--latest", "--mode"],
        operands: ["text..."] },
      { names: ["backup"], does: ["sends"], options: [{ names: ["-n", "--dry-run"], dryRun: true }],
        operands: ["read..."], recursive: true },
      { names: ["restore"], does: ["edits"],
        options: [{ names: ["-t", "--target"], value: "write" }, { names: ["--delete"], adds: ["destroys"] }],
        operands: ["text..."] },
      { names: ["forget", "prune"], does: ["sends", "destroys"], switches: ["--prune"],
        values: ["--keep-last", "--keep-daily", "--keep-weekly", "--keep-monthly"],
        options: [{ names: ["-n", "--dry-run"], dryRun: true }], operands: ["text..."] },
      { names: ["key"], subcommands: [{ names: ["remove"], does: ["sends", "destroys"], operands: ["text..."] }] },
    ],
    examples: { "restic forget --keep-last 3 --prune": ["sends", "destroys"], "restic snapshots": ["queries"] },
  },
  {
    names: ["borg"],
    subcommands: [
      { names: ["list", "info", "diff"], does: ["queries"], switches: ["--json", "--short"], values: ["--last"],
        operands: ["remote", "text..."] },
      { names: ["create"], does: ["sends"], operands: ["remote", "read..."], recursive: true },
      { names: ["delete", "prune", "compact", "recreate"], does: ["sends", "destroys"], switches: ["--list"],
        options: [{ names: ["-n", "--dry-run"], dryRun: true }], operands: ["text..."] },
    ],
    examples: { "borg prune repo": ["sends", "destroys"] },
  },
  {
    names: ["rclone"],
    switches: [["-v", "--verbose"], ["-q", "--quiet"], ["-P", "--progress"], ["-R", "--recursive"], "--json",
      "--fast-list"],
    values: ["--max-depth", "--include", "--exclude"],
    options: [{ names: ["-n", "--dry-run"], dryRun: true }, { names: ["--log-file"], value: "write" }],
    remotePaths: true,
    subcommands: [
      { names: ["ls", "lsd", "lsl", "lsf", "lsjson", "size", "tree", "about", "check", "listremotes", "version"],
        does: ["queries"], operands: ["text..."], cases: [{ operand: [":*", "*=*"], unknown: true }] },
      { names: ["copy", "copyto"], does: ["queries"], operands: ["source", "destination"], recursive: true,
        cases: [{ remote: "destination", adds: ["sends"] }, { operand: [":*", "*=*"], unknown: true }] },
      { names: ["sync", "bisync", "move", "moveto"], does: ["sends", "destroys"], operands: ["source", "destination"],
        recursive: true },
      { names: ["delete", "deletefile", "purge", "rmdir", "rmdirs", "cleanup", "dedupe"], does: ["sends", "destroys"],
        operands: ["text..."] },
      {
        names: ["config"],
        subcommands: [
          { names: ["show", "dump"], does: ["reveals"], operands: ["text..."] },
          { names: ["delete"], does: ["destroys"], operands: ["text..."] },
        ],
      },
    ],
    examples: { "rclone lsd a:b": ["queries"], "rclone purge a:b": ["sends", "destroys"] },
  },
  {
    names: ["mc", "mcli", "s3cmd"],
    switches: ["--json", ["-r", "--recursive"], "--force"],
    subcommands: [
      { names: ["ls", "du", "stat", "tree", "info"], does: ["queries"], operands: ["text..."] },
      { names: ["rm", "del", "rb"], does: ["sends", "destroys"], options: [{ names: ["--dry-run"], dryRun: true }],
        operands: ["text..."] },
      { names: ["cp", "mv", "put", "mb", "mirror", "sync"], does: ["sends"],
        options: [{ names: ["--remove", "--delete-removed"], adds: ["destroys"] }], operands: ["read..."] },
      {
        names: ["alias"],
        subcommands: [{ names: [["list", "ls"], "export"], does: ["reveals"], operands: ["text..."] }],
      },
    ],
    examples: { "mc mirror --remove src a/b": ["sends", "destroys", "read src", "read a/b"] },
  },
  {
    names: ["kafka-topics", "kafka-topics.sh", "kafka-consumer-groups", "kafka-consumer-groups.sh", "kafka-configs",
      "kafka-configs.sh", "kafka-acls", "kafka-acls.sh"],
    does: ["queries"],
    switches: ["--list", "--describe", "--all-groups", "--members", "--state", "--reset-offsets", "--to-earliest",
      "--to-latest"],
    values: ["--topic", "--group"],
    options: [
      { names: ["--bootstrap-server"], value: "url", adds: ["fetches"] },
      { names: ["--command-config"], value: "use" },
      { names: ["--create", "--alter", "--add"], does: ["sends"] },
      {
        names: ["--delete", "--delete-offsets", "--delete-config", "--remove", "--execute"],
        does: ["sends", "destroys"],
      },
    ],
    examples: { "kafka-topics --delete --topic a": ["sends", "destroys"], "kafka-topics --list": ["queries"] },
  },
  {
    names: ["kafka-delete-records", "kafka-delete-records.sh"],
    does: ["sends", "destroys"],
    examples: { "kafka-delete-records": ["sends", "destroys"] },
  },
  {
    names: ["rabbitmqctl"],
    switches: ["-q"],
    values: [["-p", "--vhost"], ["-n", "--node"]],
    subcommands: [
      { names: ["status", "cluster_status", "list_queues", "list_exchanges", "list_bindings", "list_connections",
          "list_channels", "list_consumers", "list_users", "list_vhosts", "list_permissions"],
        does: ["queries"], operands: ["text..."] },
      { names: ["reset", "force_reset", "purge_queue", "delete_*", "clear_*", "forget_cluster_node"],
        does: ["sends", "destroys"], operands: ["text..."] },
    ],
    examples: { "rabbitmqctl force_reset": ["sends", "destroys"] },
  },
  {
    names: ["vault", "bao"],
    syntax: ["single-dash"],
    values: ["-format", "-field", "-mount", "-namespace"],
    groups: 2,
    verbs: [
      { names: ["status", "list"], does: ["queries"], operands: ["text..."] },
      { names: ["read", "get", "unwrap", "print", "lookup", "login"], does: ["queries", "reveals"],
        operands: ["text..."] },
      { names: ["write", "put", "patch", "enable", "create"], does: ["sends"], operands: ["text..."] },
      { names: ["delete", "destroy", "disable", "revoke", "seal"], does: ["sends", "destroys"], operands: ["text..."] },
    ],
    examples: {
      "vault kv get secret/a": ["queries", "reveals"],
      "vault kv metadata delete secret/a": ["sends", "destroys"],
    },
  },
  {
    names: ["op"],
    switches: ["--reveal"],
    values: ["--vault", "--account", "--format", "--fields"],
    groups: 2,
    subcommands: [
      { names: ["run"], does: ["queries"], unknown: true, syntax: ["before"],
        options: [{ names: ["--env-file"], value: "use" }, { names: ["--no-masking"], adds: ["reveals"] }],
        operands: ["command"] },
    ],
    verbs: [
      { names: [["list", "ls"], "whoami"], does: ["queries"] },
      { names: ["read", "get", "inject", "signin"], does: ["queries", "reveals"], operands: ["text..."] },
      { names: ["create", "edit"], does: ["sends"], operands: ["text..."] },
      { names: [["delete", "remove", "rm"]], does: ["sends", "destroys"], operands: ["text..."] },
    ],
    examples: { "op read op://a/b/c": ["queries", "reveals"] },
  },
  {
    names: ["doppler", "infisical"],
    switches: ["--json", "--plain", ["-y", "--yes"]],
    values: [["-p", "--project"], ["-c", "--config"], "--env"],
    groups: 1,
    subcommands: [
      {
        names: ["run"], syntax: ["before"], options: [{ names: ["--command"], value: "shell" }], operands: ["command"],
      },
      {
        names: ["secrets", "export"], does: ["queries", "reveals"],
        options: [{ names: ["--only-names"], does: ["queries"] }],
        subcommands: [
          { names: ["get", "download", "substitute"], does: ["queries", "reveals"], operands: ["text..."] },
          { names: ["set", "upload"], does: ["sends"], operands: ["text..."] },
          { names: ["delete"], does: ["sends", "destroys"], operands: ["text..."] },
        ],
      },
    ],
    verbs: [{ names: ["delete", "revoke"], does: ["sends", "destroys"], operands: ["text..."] }],
    examples: {
      "doppler secrets": ["queries", "reveals"],
      "doppler run -- cat a": ["reads", "run cat", "read a", "unknown"],
    },
  },
  {
    names: ["sops"],
    switches: [["-e", "--encrypt"]],
    options: [{ names: ["-d", "--decrypt"], does: ["reveals"] },
      { names: ["-i", "--in-place"], roles: { read: "write" } }],
    operands: ["read"],
    subcommands: [
      { names: ["decrypt"], does: ["reveals"], operands: ["read"] },
      { names: ["exec-env", "exec-file"], operands: ["use", "shell"] },
    ],
    examples: { "sops -d a.yaml": ["reveals", "read a.yaml"] },
  },
  {
    names: ["pass", "gopass"],
    does: ["reads"],
    defaultSubcommand: "show",
    subcommands: [
      { names: [["ls", "list"], ["find", "search"]], does: ["reads"], operands: ["text..."] },
      { names: ["show", "grep", "otp", "generate"], does: ["reveals"], operands: ["text..."] },
      { names: [["rm", "remove", "delete"]], does: ["destroys"], operands: ["text..."] },
      { names: ["git"], sameAs: "git" },
      { names: ["init", "insert", "add", "edit", "mv", "cp", "sync"], operands: ["text..."] },
    ],
    examples: { "pass a/b": ["reveals"], "pass ls": ["reads"] },
  },
  {
    names: ["bw"],
    subcommands: [{ names: ["get", "list", "export", "unlock"], does: ["reveals"], operands: ["text..."] }],
    examples: { "bw get password a": ["reveals"] },
  },
];

export default specs;
