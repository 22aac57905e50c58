// Tools for data, pipelines and notebooks.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: ["dbt"],
    switches: [["-q", "--quiet"], "--use-colors", "--partial-parse"],
    values: [["-s", "--select", "-m", "--models"], "--exclude", "--resource-type", "--output", "--limit", "--threads"],
    options: [{ names: ["--project-dir", "--profiles-dir"], value: "load" }],
    subcommands: [
      { names: ["parse", "compile", ["ls", "list"], "test", "show", "debug"], does: ["builds", "queries"],
        operands: ["text..."] },
      { names: ["deps"], does: ["installs"] },
      { names: ["run", "build", "seed", "snapshot", "run-operation"], does: ["sends"], operands: ["task..."],
        options: [{ names: ["-f", "--full-refresh"], adds: ["destroys"] }] },
    ],
    examples: { "dbt compile -s a": ["builds", "queries"], "dbt run --full-refresh": ["sends", "destroys"] },
  },
  {
    names: ["dvc", "mlflow", "airflow"],
    values: [["-o", "--output"], ["-d", "--dag-id"]],
    groups: 1,
    subcommands: [{ names: ["connections", "variables", "config", "remote"], does: [], unknown: true, operands: ["task..."] }],
    verbs: [
      { names: ["status", "list", "list-runs", "list-import-errors", "dag", "version", "state"], does: ["builds"],
        operands: ["text..."], cases: [{ operand: ["*:*"], unknown: true }] },
      { names: ["gc", "destroy", "delete", "remove", "reset", "clean"], does: ["destroys"], operands: ["text..."] },
      { names: ["add", "push", "pull", "repro", "run", "trigger", "pause", "unpause", "clear", "test", "backfill",
          "checkout", "commit", "get", "import", "move"],
        does: [], unknown: true, operands: ["text..."] },
    ],
    examples: { "airflow dags list": ["builds"], "dvc gc": ["destroys"] },
  },
  {
    names: ["hdfs", "hadoop"],
    syntax: ["none"],
    operands: ["text..."],
    cases: [{ operand: ["-rm", "-rmr", "-expunge", "-format", "-deleteSnapshot"], does: ["destroys"], unknown: true }],
    examples: { "hdfs dfs -rm -r /a": ["destroys", "unknown"] },
  },
  {
    names: ["csvstat", "csvcut", "csvlook", "csvsort", "csvjson"],
    does: ["reads"],
    switches: ["-n", "-t", "-H", "-I", "-r", "--count"],
    values: ["-c", "-d", "-e", "--max-rows"],
    operands: ["print"],
    examples: { "csvcut -c a a.csv": ["reads", "read a.csv"] },
  },
  {
    names: ["jupyter"],
    subcommands: [
      { names: ["kernelspec"], subcommands: [{ names: ["list"], does: ["reads"] }] },
      { names: ["nbconvert"], does: ["builds"], switches: ["--execute", "--inplace", "--clear-output", "--stdout"],
        values: ["--to", "--ExecutePreprocessor.timeout"], operands: ["load..."],
        options: [{ names: ["--output", "--output-dir"], value: "write" }],
        cases: [{ option: ["--to"], value: ["*.*"], unknown: true }] },
    ],
    examples: { "jupyter nbconvert --to script a.ipynb": ["builds"] },
  },
];

export default specs;
