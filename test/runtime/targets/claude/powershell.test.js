import { expect, test } from "vitest";
import { nativeEngine } from "../../../support/native.js";

const line = (command) => ({ tool: "PowerShell", input: { command } });
const rules = (...patterns) => patterns.map((pattern) => `PowerShell(${pattern})`);

const engine = nativeEngine({
  allow: rules("dotnet *", "Start-Sleep *", "iwr *", "Get-Content *", "Remove-Item *", "Set-Location *"),
  ask: rules("dotnet publish *"),
  deny: [...rules("Stop-Process *", "git push *"), "Read(.env)"],
});

test.for([
  "DOTNET Build",
  "dotnet test | Out-Null; Get-Date",
  "sleep 1",
  "Invoke-WebRequest example.com",
  "dotnet run 'a; b' \"c | d\" 2>&1 # && e",
  "dotnet build 2>$null",
  "echo 'git push'",
  "gc docs\\guide.md",
])("allows %s", (command) => expect(engine.decide(line(command)).decision).toBe("allow"));

test.for([
  "dotnet build; make",
  "dotnet build\r\nmake",
  "dotnet build && dotnet test",
  "dotnet publish",
  "dotnet $x",
  'dotnet "$(dotnet x)"',
  "dotnet (dotnet x)",
  "dotnet build > out.txt",
  "dotnet build &",
  "dotnet 'open",
  "dotnet 'a\u2019; make; \u2018b'",
  "dotnet --% a",
  "./dotnet build",
  "./ls",
  "Get-Content /etc/passwd",
  "Get-Content -Path:a,..\\b",
  "Get-Content Env:TOKEN",
  "Get-Content .e*",
  "cd ..; Get-Content a",
  "Remove-Item .git/config",
  "",
])("asks about %j", (command) => expect(engine.decide(line(command)).decision).toBe("ask"));

test.for([
  "KILL -Name x",
  "dotnet build || spps x",
  "if ($a) { git push }",
  "& 'git' push",
  "$out = git push",
  "git.exe 'push'",
  "g`it push",
  'echo "a $(git push) b"',
  "Microsoft.PowerShell.Management\\Stop-Process 1",
  "type '.env'",
])("denies %s", (command) => expect(engine.decide(line(command)).decision).toBe("deny"));

test.for(["Remove-Item -Recurse ~", "rd /", `Get-Date ${"a".repeat(10_000)}; git push`])(
  "no mode approves case %#",
  (command) => expect(engine.decide(line(command), { mode: "bypassPermissions" }).decision).toBe("ask"),
);

test("explains each command", () => {
  const { parts } = engine.explain(line("dotnet build  | make"));
  expect(parts.map(({ text, start, kind }) => [text, start, kind])).toEqual([
    ["dotnet build", 0, "allowed"],
    ["make", 16, "unapproved"],
  ]);
});
