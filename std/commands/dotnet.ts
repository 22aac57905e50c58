// .NET and PowerShell.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: ["dotnet"],
    syntax: ["colons", "single-dash"],
    switches: ["--restore", "--build", "--nologo", "--incremental", "-warnaserror", "--tl", "-m", "-clp"],
    values: [["-c", "--configuration"], ["-f", "--framework"], ["-r", "--runtime"], ["-v", "--verbosity"]],
    options: [{ names: ["-o", "--output", "--results-directory"], value: "write" },
      { names: ["--info", "--list-sdks", "--list-runtimes"], does: ["reads"] }],
    subcommands: [
      { names: ["build", "test", "clean", "pack", "publish", "format", "csharpier"], does: ["builds"],
        switches: ["--self-contained", "--verify-no-changes", "--list-tests", "--check", "--blame", "--blame-hang"],
        values: ["--filter", "--logger", "--collect", "--severity", "--diagnostics", "--blame-hang-timeout",
          ["-p", "--property"]],
        options: [{ names: ["--project", "--solution", "--include"], value: "load" }],
        operands: ["load..."],
        cases: [{ option: ["--logger"], valueNot: ["trx", "console*"], unknown: true },
          { operand: ["@*", "*=*"], unknown: true },
          // A property can name a command to run, or a place to publish to.
          { option: ["-p"], valueNot: ["*=true", "*=false"], unknown: true },
          { option: ["-p"], value: ["*;*", "*,*", "*deploy*", "*publish*", "*=*=*"], unknown: true }] },
      { names: ["run", "watch"], does: ["builds"], switches: ["--no-launch-profile"],
        values: ["--launch-profile", "--urls"], options: [{ names: ["--project"], value: "load" }],
        operands: ["rest"], cases: [{ operand: ["-", "/*", "~*", "..*"], at: 0, adds: ["executes"] }] },
      { names: ["list"], does: ["reads"], switches: ["--include-transitive"], values: ["--format"],
        options: [{ names: ["--outdated", "--vulnerable", "--deprecated"], does: ["queries"] }], operands: ["text..."] },
      { names: ["restore", "add", "remove"], does: ["installs"], switches: ["--locked-mode"], values: ["--version"],
        options: [{ names: ["-s", "--source"], value: "url", adds: ["fetches"] }], operands: ["text..."] },
      { names: ["new"], does: ["edits"], options: [{ names: ["-n", "--name"], value: "write" }], operands: ["text"],
        cases: [{ operand: ["*install", "update"], does: ["installs"] }] },
      { names: ["sln"], does: ["edits"], operands: ["write..."], cases: [{ operand: ["list"], does: ["reads"],
        roles: { write: "text" }, most: 1 }] },
      { names: ["tool", "workload"], switches: [["-g", "--global"], "--local"],
        subcommands: [{ names: ["list"], does: ["reads"] },
          { names: ["restore", "install", "update", "uninstall"], does: ["installs"], operands: ["text..."] }] },
      { names: ["user-secrets"], values: [["-p", "--project"]],
        subcommands: [{ names: ["list"], does: ["reveals"] }, { names: ["clear"], does: ["destroys"] }] },
      {
        names: ["nuget"],
        subcommands: [
          { names: ["list", "why"], does: ["reads"], operands: ["text..."] },
          { names: ["push"], does: ["sends"], values: [["-k", "--api-key"]],
            options: [{ names: ["-s", "--source"], value: "remote" }], operands: ["read..."] },
          { names: ["delete"], does: ["sends", "destroys"], operands: ["text..."] },
        ],
      },
      {
        names: ["ef"], values: ["--context"],
        options: [{ names: ["-p", "--project", "-s", "--startup-project"], value: "load" }],
        subcommands: [
          { names: ["migrations"], subcommands: [{ names: ["add", "list", "script", "has-pending-model-changes"],
            does: ["builds"], operands: ["text..."] }] },
          {
            names: ["database"],
            subcommands: [
              { names: ["update"], does: ["sends"], operands: ["text..."],
                cases: [{ operand: ["0"], adds: ["destroys"] }] },
              { names: ["drop"], does: ["sends", "destroys"], switches: ["--force"],
                options: [{ names: ["--dry-run"], dryRun: true }] },
            ],
          },
        ],
      },
    ],
    examples: { "dotnet test --filter A": ["builds"], "dotnet ef database drop --force": ["sends", "destroys"],
      "dotnet build /p:A=true -v:q": ["builds"], "dotnet build -p:PreBuildEvent=a": ["builds", "unknown"] },
  },
  { names: ["dotnet-ef"], sameAs: "dotnet ef", examples: { "dotnet-ef database drop": ["sends", "destroys"] } },
  {
    names: ["pwsh", "powershell"],
    does: ["executes"],
    syntax: ["single-dash", "before"],
    switches: ["-NoProfile", "-NonInteractive", "-NoLogo"],
    values: ["-ExecutionPolicy"],
    options: [{ names: ["-Command", "-command", "-c"], value: "code" },
      { names: ["-File", "-file", "-f"], value: "script" }],
    operands: ["rest"],
    cases: [
      { option: ["-Command"], value: ["*Remove-Item*-Rec*", "*Format-Volume*", "*Clear-Disk*"], adds: ["destroys"] },
    ],
    stdin: "code",
    examples: { "pwsh -NoProfile -Command 'Remove-Item src -Recurse'": ["executes", "destroys"] },
  },
  { names: ["nuget"], sameAs: "dotnet nuget", examples: { "nuget push a": ["sends", "read a"] } },
];

export default specs;
