// Tools that change a database's schema. Undoing a migration drops what it made.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: ["prisma"],
    options: [{ names: ["--schema", "--config"], value: "load" }],
    subcommands: [
      { names: ["generate", "validate", "format", "version"], does: ["builds"], switches: ["--check"] },
      {
        names: ["migrate"],
        subcommands: [
          { names: ["status"], does: ["queries"] },
          { names: ["dev", "deploy", "resolve"], does: ["sends"], switches: ["--create-only", "--skip-seed"],
            values: [["-n", "--name"], "--applied", "--rolled-back"] },
          { names: ["reset"], does: ["sends", "destroys"], switches: [["-f", "--force"], "--skip-seed"] },
        ],
      },
      {
        names: ["db"],
        subcommands: [
          { names: ["pull"], does: ["queries", "edits"], switches: ["--print"] },
          { names: ["push", "seed"], does: ["sends"], switches: ["--skip-generate"],
            options: [{ names: ["--force-reset", "--accept-data-loss"], adds: ["destroys"] }] },
          { names: ["execute"], does: ["sends"], switches: ["--stdin"],
            options: [{ names: ["--file"], value: "read" }], stdin: "sql" },
        ],
      },
    ],
    examples: {
      "prisma migrate reset --force": ["sends", "destroys"],
      "prisma db push --accept-data-loss": ["sends", "destroys"],
      "prisma generate": ["builds"],
    },
  },
  {
    names: ["drizzle-kit"],
    values: ["--name"],
    options: [{ names: ["--config"], value: "load" }],
    subcommands: [
      { names: ["generate", "generate:*", "check"], does: ["builds"] },
      { names: ["migrate", "push", "push:*"], does: ["sends"], options: [{ names: ["--force"], adds: ["destroys"] }] },
      { names: ["drop"], does: ["destroys"] },
    ],
    examples: { "drizzle-kit push --force": ["sends", "destroys"] },
  },
  {
    names: ["alembic"],
    switches: [["-v", "--verbose"]],
    options: [{ names: ["-c", "--config"], value: "load" }],
    subcommands: [
      { names: ["current", "history", "heads", "branches", "show", "check"], does: ["builds", "queries"],
        operands: ["text..."] },
      { names: ["revision", "merge"], does: ["builds"], switches: ["--autogenerate"], values: [["-m", "--message"]],
        operands: ["text..."] },
      { names: ["upgrade", "stamp"], does: ["builds", "sends"], options: [{ names: ["--sql"], dryRun: true }],
        operands: ["text..."] },
      { names: ["downgrade"], does: ["builds", "sends", "destroys"], options: [{ names: ["--sql"], dryRun: true }],
        operands: ["text..."] },
    ],
    examples: {
      "alembic downgrade -1": ["builds", "sends", "destroys", "unknown"],
      "alembic upgrade head --sql": ["builds"],
    },
  },
  {
    names: ["flask"],
    switches: ["--debug"],
    options: [{ names: ["-A", "--app"], value: "load" }],
    subcommands: [
      { names: ["run", "routes"], does: ["builds"], values: [["-p", "--port"]] },
      { names: ["db"], sameAs: "alembic" },
    ],
    examples: { "flask db upgrade": ["builds", "sends"] },
  },
  {
    names: ["knex", ["sequelize", "sequelize-cli"], "typeorm", "mikro-orm"],
    values: ["--env"],
    options: [{ names: ["--knexfile", "--config", "-d", "--dataSource"], value: "load" }],
    subcommands: [
      { names: ["*:status", "*:list", "*:show", "*:currentVersion"], does: ["builds", "queries"] },
      { names: ["*:make", "*:generate", "migration:create"], does: ["builds"], values: ["--name"],
        operands: ["text..."] },
      { names: ["*:rollback", "*:down", "*:undo", "*:undo:all", "*:revert", "*:drop", "*:fresh"],
        does: ["sends", "destroys"], operands: ["text..."] },
      { names: ["*:latest", "*:up", "*:run", "db:*", "schema:*"], does: ["sends"], operands: ["text..."] },
      { names: ["query"], does: ["queries"], operands: ["sql"] },
    ],
    examples: { "knex migrate:rollback": ["sends", "destroys"] },
  },
  {
    names: ["flyway", "liquibase", "goose", "dbmate", "sqlx", "diesel", "atlas", "migrate"],
    syntax: ["single-dash"],
    switches: ["-y"],
    values: ["-env"],
    options: [{ names: ["-dir", "-path"], value: "read" }],
    groups: 3,
    verbs: [
      { names: ["status", "info", "version", "validate", "history"], does: ["queries"] },
      { names: ["up", "up-*", "update", "apply", "run"], does: ["sends"], operands: ["text..."] },
      { names: ["clean", "drop", "drop-all", "dropAll", "reset", "down", "down-to", "redo", "revert", "rollback*",
          "undo"],
        does: ["sends", "destroys"], operands: ["text..."] },
      { names: ["create", "new", "add", "exec*"], operands: ["text..."] },
    ],
    examples: {
      "flyway clean": ["sends", "destroys"],
      "sqlx database drop -y": ["sends", "destroys"],
      "goose -dir src status": ["queries", "read src"],
    },
  },
];

export default specs;
