// The deny and ask rules in Gemini's own files. A hook's ask would turn such a deny into a prompt, so the hook looks first.
import { parse } from "smol-toml";
import { type Call, isRecord, stringField } from "../../call.js";
import type { Input } from "../../core/index.js";
import type { SystemHost } from "../../host.js";
import type { HookSite } from "../adapter.js";
import { SHELL } from "./tools.js";

export const RULES_FILE = "permc.toml";

export function geminiHome(host: SystemHost): string {
  return `${host.env["GEMINI_CLI_HOME"] || host.home()}/.gemini`;
}

/** The file with a rule that could give one of these decisions for the call. Whatever is in doubt counts as a match. */
export function fileThatStops(call: Call, decisions: readonly string[], site: HookSite): string | undefined {
  // The hook has judged a line by permc's own rules already, and better.
  const files = ruleFiles(site).filter((file) => call.tool !== SHELL || !file.endsWith(`/${RULES_FILE}`));
  return files.find((file) =>
    listOf(attempt(() => parse(site.host.readFile(file))["rule"]))
      .filter(isRecord)
      .some((rule) => decisions.includes(String(rule["decision"])) && couldMatch(rule, call)),
  );
}

function ruleFiles({ start, host }: HookSite): string[] {
  const home = geminiHome(host);
  const system = host.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  const inside = (folder: string) => (attempt(() => host.readdir(folder)) ?? []).map((name) => `${folder}/${name}`);
  const listed = [system, home, `${start}/.gemini`]
    .flatMap((folder) => attempt(() => host.readFile(`${folder}/settings.json`).match(/olicyPaths"[^\]]*/g)) ?? [])
    .flatMap((list) => list.split('"').filter((_, at) => at > 0 && at % 2 === 0))
    .map((path) => path.replace(/^~/, () => home.slice(0, -"/.gemini".length)))
    .map((path) => (path.startsWith("/") ? path : `${start}/${path}`));
  const places = [...[system, home, ...inside(`${home}/extensions`)].map((it) => `${it}/policies`), ...listed];
  return [...new Set(places.flatMap((it) => [it, ...inside(it)]))].filter((path) => path.endsWith(".toml"));
}

function couldMatch(rule: Input, { tool, input = {} }: Call): boolean {
  const { mcpName, toolName, commandPrefix, commandRegex, argsPattern, modes, interactive } = rule;
  // The hook is not told the mode. A rule for plans or for headless runs alone would otherwise hold everywhere.
  if (interactive === false || (modes && listOf(modes).every((mode) => mode === "plan"))) return false;
  const server = typeof mcpName === "string" ? `mcp_${mcpName}_` : "";
  const names = [tool.replace(/^mcp__(.*?)__/, "mcp_$1_"), stringField(input, "agent_name") ?? ""];
  const isNamed = listOf(toolName).some((name) => {
    const pattern = `^${(server + String(name)).replaceAll(/[^\w*]/g, ".").replaceAll("*", ".*")}$`;
    return names.some((it) => new RegExp(pattern).test(it));
  });
  if (!isNamed) return false;
  const commands = commandsIn(stringField(input, "command") ?? "");
  const starts = (command: string, prefix: string) =>
    command.startsWith(prefix) && /^[\s"]?$/.test(command.charAt(prefix.length));
  if (commandPrefix) return listOf(commandPrefix).some((it) => commands.some((command) => starts(command, String(it))));
  const source = typeof commandRegex === "string" ? `\\x00"command":"(?:${commandRegex})` : argsPattern;
  if (typeof source !== "string") return true;
  // The patterns are RE2's, whose flags and named classes JavaScript lacks.
  const regex = attempt(() => new RegExp(source.replaceAll("(?i)", ""), source.includes("(?i)") ? "i" : ""));
  if (!regex || /\[:|\\[pPQAz]|\\x\{/.test(source)) return true;
  return [input, ...commands.map((command) => ({ command }))].some((it) => regex.test(argumentsText(it)));
}

/** Each stretch of a line that could be a command, with and without what follows it. */
function commandsIn(line: string): string[] {
  const starts = line.matchAll(/(?:^|[;&|(){`!\n]|\b(?:if|then|elif|else|while|until|do|eval)\s|\s-\w*c\s)[\s'"]*/g);
  const rests = [...starts].map(({ index, 0: lead }) => line.slice(index + lead.length));
  return rests.flatMap((rest) => [rest, rest.replace(/[;&|)`'\n].*/s, "").trimEnd()]);
}

/** The text that Gemini matches a pattern against. */
export function argumentsText(input: Input): string {
  const fields = Object.keys(input).sort();
  return `{${fields.map((key) => `\0${JSON.stringify(key)}:${JSON.stringify(input[key])}\0`).join(",")}}`;
}

function listOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

/** Gemini too skips what it cannot read. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
