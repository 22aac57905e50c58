import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { EFFECTS, isModeName, type Rule, type Source } from "../../runtime/call.js";
import type { Settings, Table } from "../../runtime/table/format.js";
import { type Diagnostic, startOfFile } from "../diagnostics/diagnostic.js";
import { buildTable } from "../table/build.js";

export interface LoadOptions {
  readonly cwd: string;
  readonly home?: string;
  readonly settingSources?: readonly ("user" | "project" | "local")[];
  readonly allowedTools?: readonly string[];
  readonly disallowedTools?: readonly string[];
  readonly additionalDirectories?: readonly string[];
}

export function loadSettings(options: LoadOptions): { table: Table; diagnostics: Diagnostic[] } {
  const { cwd, home = homedir(), settingSources = ["user", "project", "local"] } = options;
  const files: [Source, string][] = [
    ["managed", "/etc/claude-code/managed-settings.json"],
    ["local", join(cwd, ".claude/settings.local.json")],
    ["project", join(cwd, ".claude/settings.json")],
    ["user", join(home, ".claude/settings.json")],
  ];
  const diagnostics: Diagnostic[] = [];
  const rules: Rule[] = [];
  let settings: Settings = { permissions: {} };
  const directories = [...(options.additionalDirectories ?? [])];
  for (const [list, [source, file]] of files.entries()) {
    if (!existsSync(file) || (source !== "managed" && !settingSources.some((name) => name === source))) continue;
    try {
      const json = JSON.parse(new TextDecoder().decode(readFileSync(file))) as Partial<Settings>;
      const { permissions = {} } = json;
      if (!isModeName(permissions.defaultMode ?? "default")) throw new Error("unknown defaultMode");
      const base = source === "user" ? { base: "~/.claude" } : {};
      for (const effect of EFFECTS) {
        for (const native of (permissions[effect] ?? []) as string[])
          rules.push({ effect, native, source, file, list, ...base });
      }
      directories.push(...(permissions.additionalDirectories ?? []));
      settings = { ...json, ...settings, permissions: { ...permissions, ...settings.permissions } };
    } catch (error) {
      diagnostics.push({ severity: "error", code: "voided-file", message: String(error), ...startOfFile(file) });
    }
  }
  for (const native of options.allowedTools ?? []) rules.push({ effect: "allow", native, source: "cli" });
  for (const native of options.disallowedTools ?? []) rules.push({ effect: "deny", native, source: "cli" });
  const permissions = { ...settings.permissions, additionalDirectories: directories };
  return { table: buildTable(rules, { ...settings, permissions }), diagnostics };
}
