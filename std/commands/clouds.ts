import type { CommandSpec, OptionSpec, ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;
const LISTS = { does: ["queries"], operands: TEXT } as const;
const SENDS = { does: ["sends"], operands: TEXT } as const;
const DESTROYS = { does: ["sends", "destroys"], operands: TEXT } as const;
const REVEALS = { does: ["queries", "reveals"], operands: TEXT } as const;
const HELP: CommandSpec = { names: ["help"], does: ["reads"], operands: TEXT };

/** Objects that are named as files of credentials are. */
const SECRET_OBJECTS = ["*://*.env", "*://*/.env.*", "*://*.pem", "*://*.tfstate"];

/** A copy to or from a bucket. Only listed options pass, since the value of another could be taken for a file. */
function transfer(names: string[], options: OptionSpec[], recursive?: true): CommandSpec {
  return {
    names,
    does: ["queries"],
    remotePaths: true,
    otherOptions: "unknown",
    ...(recursive && { recursive }),
    switches: ["--quiet", "--no-progress", "--only-show-errors"],
    values: ["--acl", "--content-type", "--cache-control", "--storage-class"],
    options: [{ names: ["--recursive", "-r", "-R"], recursive: true }, { names: ["--exclude"], value: "exclude" },
      { names: ["--include"], value: "include" }, ...options],
    operands: ["source...", "destination"],
    cases: [{ remote: "destination", does: ["sends"] }, { operand: SECRET_OBJECTS, unknown: true }],
  };
}
const MOVE: CommandSpec = { names: ["mv"], does: ["sends"], unknown: true, remotePaths: true, recursive: true,
  operands: ["source...", "destination"] };

const AWS_DRY_RUN: OptionSpec = { names: ["--dryrun"], dryRun: true };
const AWS_VERBS: CommandSpec[] = [
  HELP,
  // Names that look like those of the credentials below, and print none.
  { names: ["get-account-password-policy", "get-credential-report", "get-login-profile", "get-queue-url"], ...LISTS },
  {
    names: ["get-*token", "get-*token-for-*", "get-*credentials*", "get-*password*", "get-login", "*get-secret-value",
      "get-*-access", "get-*-access-details", "get-*-access-keys", "get-*connection-string", "get-resource-api-key",
      "get-session-endpoint", "*get-stream-key", "describe-user-pool-client", "describe-chap-credentials",
      "describe-vpn-connections", "download-default-key-pair",
      "list-api-keys", "assume-*", "decrypt", "generate-data-key", "generate-data-key-pair", "generate-*-token",
      "export-credentials"],
    ...REVEALS,
  },
  { names: ["create-access-key", "create-service-specific-credential", "reset-service-specific-credential",
    "create-key-pair",
    "create-token", "create-keys-and-certificate", "*initiate-auth"], does: ["sends", "reveals"], operands: TEXT },
  { names: ["get-parameter", "get-parameters", "get-parameters-by-path", "get-parameter-history", "get-api-key",
    "get-api-keys"],
    ...LISTS, options: [{ names: ["--with-decryption", "--include-value", "--include-values"], adds: ["reveals"] }] },
  { names: ["get-object", "get-object-torrent"], does: ["queries"], otherOptions: "unknown",
    values: ["--bucket", "--key", "--range", "--version-id"], operands: ["write"] },
  // These write a file named among their options' values, hand out access, or use something up.
  {
    names: ["get-export", "get-sdk", "get-configuration", "get-hosted-configuration-version",
      "get-latest-configuration", "get-introspection-schema", "get-connection-function", "get-package-version-asset",
      "get-profile", "get-lineage-event", "get-snapshot-block", "get-*glyphs", "get-*sprites", "get-static-map",
      "get-*style-descriptor", "get-*tile", "get-job-output", "get-thing-shadow", "get-position-estimate",
      "get-resource-position", "get-clip", "get-media", "get-media-for-*", "get-work-unit-results",
      "describe-input-device-thumbnail", "get-image-frame", "get-image-set-metadata", "get-read-set", "get-reference",
      "get-code-binding-source", "get-sol-*", "get-raw-message-content", "get-*-url", "get-activity-task", "get-id",
      "get-connection", "get-connections"],
    does: ["queries"], unknown: true, operands: TEXT,
  },
  { names: ["describe-*", "list-*", "get-*", "head-*", "search", "search-*", "lookup-*", "batch-get-*",
    "batch-describe-*",
    "admin-get-*", "admin-list-*", "simulate-*", "estimate-*", "validate-*", "filter-log-events", "tail", "query",
    "scan", "wait", "transact-get-items", "start-query"], ...LISTS },
  { names: ["delete", "delete-*", "*-delete-*", "terminate-*", "purge-*", "deregister-*", "destroy-*",
    "schedule-key-deletion",
    "close-account", "release-address", "disable-key", "stop-logging", "remove-account-from-organization"], ...DESTROYS },
  { names: ["start-query-execution", "execute-statement"], ...SENDS,
    options: [{ names: ["--query-string", "--sql", "--statement"], value: "sql" }] },
  { names: ["create-*", "update-*", "put-*", "start-*", "stop-*", "modify-*", "tag-*", "untag-*", "add-*", "remove-*",
    "set-*",
    "attach-*", "detach-*", "associate-*", "disassociate-*", "enable-*", "disable-*", "register-*", "send-*",
    "cancel-*", "reboot-*", "restore-*", "copy-*", "authorize-*", "revoke-*", "change-*", "run-*", "batch-write-*",
    "publish", "publish-*",
    "deploy"], ...SENDS, options: [{ names: ["--body", "--template-file"], value: "print" }] },
  { names: ["invoke"], ...SENDS, unknown: true },
];

/** Verbs of gcloud and az that change something. After a missing one, a resource named `list` passes for the verb. */
const CHANGES = ["create", "update", "set", "unset", "add", "remove", "deploy", "start", "stop", "restart", "reset",
  "resize", "scale", "enable", "disable", "import", "export", "patch", "apply", "cancel", "submit", "upgrade",
  "restore", "rollback", "attach", "detach", "move", "copy", "clone", "suspend", "resume", "pause", "publish", "invoke",
  "execute", "call", "promote", "failover", "replace", "revoke", "rotate", "undelete", "upload", "deallocate",
  "snapshot", "migrate", "swap", "write", "ack", "pull", "create-*", "update-*", "set-*", "add-*", "remove-*",
  "attach-*", "detach-*", "enable-*", "disable-*", "upload-*", "reset-*", "start-*", "stop-*"];
const DELETES: CommandSpec = { names: ["delete", "delete-*", "*-delete", "destroy", "purge"], ...DESTROYS };
/** A verb that no activity describes. Without `does` it would count as a group, and the next word as the verb. */
const STOPS = { does: [], unknown: true } as const;
const SETTINGS = { does: ["reads"], operands: TEXT } as const;

const specs: readonly ProgramSpec[] = [
  {
    names: [["aws", "aws2"]],
    syntax: ["abbreviates"],
    otherOptions: "harmless",
    variables: ["AWS_PROFILE", "AWS_REGION", "AWS_DEFAULT_REGION", "AWS_DEFAULT_OUTPUT"],
    values: ["--profile", "--region", "--output", "--query", "--color", "--ca-bundle", "--cli-read-timeout",
      "--cli-connect-timeout", "--cli-binary-format", "--change-batch"],
    options: [{ names: ["--endpoint-url"], value: "url", adds: ["fetches"] }, { names: ["--dry-run"], dryRun: true },
      { names: ["--debug"], unknown: true }, { names: ["--cli-input-json", "--cli-input-yaml"], value: "text",
        unknown: true }],
    // Any value may be loaded from a file, which an error message can then show.
    cases: [{ operand: ["*file://*", "*fileb://*"], unknown: true }, { operand: ["help"], most: 1, dryRun: true },
      { option: ["--query"], value: ["*environment*variables*"], unknown: true },
      { option: ["--change-batch"], value: ["*delete*"], adds: ["destroys"] }],
    groups: 1,
    verbs: AWS_VERBS,
    subcommands: [
      HELP,
      {
        names: ["s3"],
        excludes: { option: "--exclude=", style: "aws" },
        subcommands: [
          { names: ["ls"], ...LISTS },
          transfer(["cp"], [AWS_DRY_RUN]),
          transfer(["sync"], [AWS_DRY_RUN, { names: ["--delete"], adds: ["destroys"] }], true),
          MOVE,
          { names: ["rm", "rb"], ...DESTROYS, options: [AWS_DRY_RUN] },
          { names: ["mb", "website"], ...SENDS },
          { names: ["presign"], ...LISTS, unknown: true },
        ],
      },
      { names: ["configure"], subcommands: [{ names: ["list", "list-profiles"], does: ["reads"] },
        { names: ["get"], ...SETTINGS, cases: [{ operand: ["*secret*", "*token*", "*key*"], does: ["reveals"] }] }] },
      // A service that is named like a verb.
      { names: ["deploy"] },
      { names: ["cloudfront"], subcommands: [{ names: ["get-function"], ...LISTS, unknown: true }] },
      { names: ["emr"], subcommands: [{ names: ["ssh"], elsewhere: true,
        options: [{ names: ["--command"], value: "shell" }] }] },
    ],
    examples: {
      "aws --region a ec2 describe-instances --instance-ids i-1": ["queries"],
      "aws ec2 terminate-instances --instance-ids i-1": ["sends", "destroys"],
      "aws ecr get-login-password": ["queries", "reveals"],
      "aws ssm get-parameter --name a": ["queries"],
      "aws ssm get-parameter --name a --with-decryption": ["queries", "reveals"],
      "aws iam get-account-password-policy": ["queries"],
      "aws configure export-credentials": ["queries", "reveals"],
      "aws s3api get-object --bucket a --key b c": ["queries", "edits", "write c"],
      "aws cloudfront list-distributions": ["queries"],
      "aws cloudfront get-function --name a b": ["queries", "unknown"],
      "aws s3 cp s3://a/b c": ["queries", "edits", "write c"],
      "aws s3 cp .env s3://a/": ["sends", "read .env"],
      "aws s3 sync s3://a s3://b --delete": ["sends", "destroys"],
      "aws s3 rm s3://a --recursive --dryrun": ["reads"],
    },
  },
  { names: ["awscli", "aws-cli", "awslocal"], sameAs: "aws", examples: { "awscli s3 ls": ["queries"] } },
  {
    names: ["gcloud"],
    otherOptions: "harmless",
    variables: ["CLOUDSDK_CORE_PROJECT"],
    switches: [["-q", "--quiet"]],
    values: ["--project", "--account", "--configuration", "--format", "--verbosity", "--zone", "--region", "--location",
      "--filter", "--flatten", "--billing-project", "--impersonate-service-account", "--trace-token"],
    options: [{ names: ["--flags-file"], value: "read", unknown: true }, { names: ["--log-http"], unknown: true },
      { names: ["--access-token-file"], value: "use" }, { names: ["--output-file", "--out-file"], value: "write" },
      { names: ["--data-file"], value: "print" }, { names: ["--sql", "--ddl"], value: "sql" }],
    groups: 4,
    verbs: [
      HELP,
      { names: ["print-*token", "print-settings", "access", "decrypt", "config-helper", "get-key-string",
        "get-auth-string",
        "generate-login-token", "reset-windows-password"], ...REVEALS },
      { names: ["list", "describe", "list-*", "describe-*", "get-iam-policy", "get-ancestors*", "get-health",
        "get-status",
        "get-server-config", "get-serial-port-output", "get-effective-firewalls", "search-all-*", "read", "tail", "log",
        "wait"], ...LISTS },
      DELETES,
      { names: ["seek"], ...DESTROYS },
      { names: ["execute-sql"], ...SENDS },
      { names: CHANGES, ...SENDS },
      { names: ["ssh"], ...STOPS, elsewhere: true, options: [{ names: ["--command"], value: "shell" }],
        operands: ["text", "joined"] },
      { names: ["scp"], ...STOPS, remotePaths: true, recursive: true, operands: ["source...", "destination"] },
      { names: ["get-credentials", "connect", "login", "run", "install", "activate*", "init"], ...STOPS,
        operands: TEXT },
    ],
    subcommands: [
      { names: ["alpha", "beta"], sameAs: "gcloud" },
      { names: ["version", "topic"], ...SETTINGS },
      { names: ["info"], does: ["reads"], options: [{ names: ["--show-log"], unknown: true }] },
      // Groups that are named like verbs.
      { names: ["run", "deploy"] },
      { names: ["config"], subcommands: [{ names: ["list", "get", "get-value"], ...SETTINGS },
        { names: ["set", "unset"], ...STOPS }] },
      // A restore overwrites the instance.
      { names: ["sql"], subcommands: [{ names: ["backups"], subcommands: [{ names: ["restore"], ...DESTROYS }] }] },
      { names: ["auth"], subcommands: [{ names: ["describe", "docker-helper", "git-helper"], ...REVEALS }] },
      {
        names: ["storage"],
        subcommands: [{ names: ["ls", "du", "cat"], ...LISTS,
          cases: [{ operandNot: ["gs://*"], unknown: true }, { operand: SECRET_OBJECTS, unknown: true }] },
          transfer(["cp"], []), MOVE, { names: ["rm"], ...DESTROYS },
          transfer(["rsync"], [{ names: ["--delete-unmatched-destination-objects"], adds: ["destroys"] },
            { names: ["--dry-run"], dryRun: true }], true)],
      },
    ],
    examples: {
      "gcloud compute instances list --project a": ["queries"],
      "gcloud compute instances delete a": ["sends", "destroys"],
      "gcloud beta run services delete a": ["sends", "destroys"],
      "gcloud run services list": ["queries"],
      "gcloud compute ssh list": ["queries", "unknown"],
      "gcloud run deploy a": ["sends"],
      "gcloud logging logs delete a": ["sends", "destroys"],
      "gcloud auth application-default print-access-token": ["queries", "reveals"],
      "gcloud secrets versions access latest --secret a": ["queries", "reveals"],
      "gcloud sql backups restore 1 --restore-instance=a": ["sends", "destroys"],
      "gcloud sql backups list": ["queries"],
      "gcloud storage buckets list": ["queries"],
    },
  },
  {
    names: ["gsutil"],
    syntax: ["before"],
    switches: ["-m", "-q"],
    values: ["-h", "-u", "-i"],
    subcommands: [
      { names: ["ls", "du", "stat", "cat", "version"], ...LISTS, otherOptions: "harmless",
        cases: [{ operandNot: ["gs://*"], unknown: true }, { operand: SECRET_OBJECTS, unknown: true }] },
      transfer(["cp"], []),
      transfer(["rsync"], [{ names: ["-d"], adds: ["destroys"] }, { names: ["-n"], dryRun: true }], true),
      MOVE,
      { names: ["rm", "rb"], ...DESTROYS, otherOptions: "harmless" },
      { names: ["mb", "setmeta"], ...SENDS },
      { names: ["acl", "defacl", "iam", "cors", "lifecycle", "versioning", "label", "logging", "web"],
        subcommands: [{ names: ["get"], ...LISTS }, { names: ["set", "ch"], ...SENDS, unknown: true }] },
    ],
    examples: { "gsutil -m ls gs://a": ["queries"], "gsutil -m rm -r gs://a": ["sends", "destroys"],
      "gsutil rsync -d gs://a gs://b": ["sends", "destroys"] },
  },
  {
    names: ["bq"],
    syntax: ["single-dash"],
    values: ["--project_id", "--dataset_id", "--location", "--format", ["-n", "--max_results", "--max_rows"]],
    switches: ["--use_legacy_sql", "--nouse_legacy_sql", "--schema", ["-q", "--quiet"], "--headless"],
    subcommands: [
      { names: ["ls", "show", "head", "version", "get-iam-policy"], ...LISTS, switches: ["-j", "-d", "-a"] },
      { names: ["query"], does: ["queries"], stdin: "sql", operands: ["sql"],
        options: [{ names: ["--dry_run"], dryRun: true }, { names: ["--replace"], adds: ["destroys"] }] },
      { names: ["rm", "truncate"], ...DESTROYS, otherOptions: "harmless" },
      { names: ["mk", "cp", "update", "extract", "cancel", "load", "insert"], does: ["sends"],
        operands: ["text", "print..."],
        options: [{ names: ["--replace"], adds: ["destroys"] }] },
    ],
    examples: { "bq ls": ["queries"], "bq rm -r -f a": ["sends", "destroys"] },
  },
  {
    names: ["az"],
    syntax: ["abbreviates"],
    otherOptions: "harmless",
    switches: [["-y", "--yes"], "--verbose"],
    values: ["--subscription", ["-g", "--resource-group"], ["-n", "--name"], ["-o", "--output"], "--query", "--mode"],
    options: [{ names: ["--debug"], unknown: true }, { names: ["-h", "--help"], dryRun: true },
      { names: ["--file", "--destination"], value: "text", unknown: true },
      { names: ["--show-values", "--show-secrets", "--include-keys", "--with-secrets"], adds: ["reveals"] },
      { names: ["--organization", "--org", "--blob-endpoint", "--blob-url"], value: "text" }],
    // `@FILE` stands for the file's contents, which an error message can then show.
    cases: [{ operand: ["@*", "*=@*"], unknown: true },
      { option: ["-g", "-n", "--query", "--subscription", "-o"], value: ["@*"], unknown: true },
      // It deletes whatever the template does not list.
      { option: ["--mode"], value: ["complete"], adds: ["destroys"] },
      { option: ["--org"], valueNot: ["https://dev.azure.com/*"], unknown: true }],
    groups: 5,
    verbs: [
      { names: ["get-*token", "*-keys", "list-key", "list-*credential*", "list-publishing-profiles", "list-*secrets",
        "get-secrets",
        "*-connection-string", "*-connection-strings", "generate-sas", "create-for-rbac", "list-sas",
        "list-callback-url"], ...REVEALS },
      // Groups whose `list` or `show` prints a key.
      { names: ["keys", "admin-key", "query-key", "appsettings", "connection-string", "shared-key", "secrets"],
        subcommands: [{ names: ["list", "show", "renew", "regenerate"], ...REVEALS }] },
      { names: ["secret", "credential"], subcommands: [{ names: ["show", "download", "reset", "renew"], ...REVEALS }] },
      { names: ["list", "show", "exists", "wait", "list-*", "show-*", "get-instance-view", "get-versions",
        "get-upgrades",
        "check-name*", "logs", "tail", "query", "what-if"], ...LISTS },
      DELETES,
      { names: ["remove-batch", "untag", "reimage"], ...DESTROYS },
      { names: CHANGES.filter((verb) => verb !== "snapshot"), ...SENDS },
    ],
    subcommands: [
      { names: ["version"], does: ["reads"] },
      { names: ["appconfig"], subcommands: [{ names: ["credential"],
        subcommands: [{ names: ["list"], ...REVEALS }] }] },
      { names: ["signalr", "webpubsub"], subcommands: [{ names: ["key"], ...REVEALS }] },
      { names: ["iot"], subcommands: [{ names: ["hub", "dps"], subcommands: [{ names: ["policy"], ...REVEALS }] }] },
      { names: ["storage"], subcommands: [{ names: ["remove"], ...DESTROYS }] },
      { names: ["rest"], values: [["-m", "--method"]], options: [{ names: ["-u", "--url", "--uri"], value: "url" }],
        cases: [{ option: ["-m"], value: ["delete"], does: ["sends", "destroys"], unknown: true }] },
    ],
    examples: {
      "az network vnet subnet list -g delete": ["queries"],
      "az search service delete -n list": ["sends", "destroys"],
      "az storage account keys list -n a": ["queries", "reveals"],
      "az webapp config appsettings delete -n a": ["sends", "destroys"],
      "az keyvault secret list --vault-name a": ["queries"],
      "az keyvault secret show --vault-name a -n b": ["queries", "reveals"],
      "az account get-access-token": ["queries", "reveals"],
    },
  },
  { names: ["azure-cli"], sameAs: "az", examples: { "azure-cli group list": ["queries"] } },
  {
    names: ["azd"],
    values: [["-e", "--environment"]],
    subcommands: [{ names: ["down"], ...DESTROYS }],
    examples: { "azd -e prod down": ["sends", "destroys"] },
  },
  { names: ["aws-nuke", "cloud-nuke"], ...DESTROYS, examples: { "cloud-nuke aws": ["sends", "destroys"] } },
];

export default specs;
