// What the user has told Copilot, in its files and on its command line. The hook's payload has none of it.
import type { Call } from "../../call.js";
import { type Action, matchesGlob, readGlob } from "../../core/index.js";
import type { SystemHost } from "../../host.js";
import { lineOf } from "../actions.js";
import type { HookSite } from "../adapter.js";

/** Where there is no `/proc`, the registration passes Copilot's command line in this variable. */
export const CALLER_VARIABLE = "PERMC_CALLER";
const MANAGED_FILE = "/etc/github-copilot/managed-settings.json";

export function copilotHome(host: SystemHost): string {
  return host.env["COPILOT_HOME"] || `${host.home()}/.copilot`;
}

/** The MCP servers that may be configured. A name too many only makes a decision stricter. */
export function serversAt({ start, host }: HookSite): string[] {
  const options = commandLine(host) ?? "";
  const named = [...options.matchAll(/[\0 =]@([^\0]+)/g)].map(([, file = ""]) => file);
  const files = [`${copilotHome(host)}/mcp-config.json`, `${start}/.mcp.json`, `${start}/.github/mcp.json`, ...named];
  const text = options + files.map((file) => textOf(file, host)).join("");
  return [
    "github-mcp-server",
    ...[...text.matchAll(/"([^"]+)"\s*:\s*\{/g)].map(([, name = ""]) => name.replaceAll(/\W/g, "-")),
  ];
}

/** False where an approval could skip something that cannot be read from here. */
export function mayApprove({ input = {} }: Call, { host }: HookSite): boolean {
  const leavesSandbox = Object.keys(input).some((key) => /sandbox/i.test(key));
  return commandLine(host) !== undefined && !leavesSandbox && !textOf(MANAGED_FILE, host).includes('"deny"');
}

/** A deny of the user's that could be about this call. It errs towards finding one. */
export function ownDenial(call: Call, actions: readonly Action[], { host }: HookSite): string | undefined {
  const options = (commandLine(host) ?? "").matchAll(
    /\0--deny-(tool|url)((?:[\0 =,]+[^\0 ,(-][^\0 ,(]*(?:\([^\0]*?\))?)+)/g,
  );
  const given = [...options].flatMap(([, kind, values = ""]) =>
    (values.slice(1).match(/[^\0 ,(]+(?:\([^\0]*?\))?/g) ?? []).map((it) => (kind === "url" ? `url(${it})` : it)),
  );
  const settings = ["settings.json", "config.json"].map((file) => textOf(`${copilotHome(host)}/${file}`, host));
  const lists = withoutComments(settings.join("\n")).matchAll(/"deniedUrls"\s*:\s*\[((?:\s*"[^"]*"\s*,?)*)/g);
  const saved = [...lists].flatMap(([, list = ""]) => [...list.matchAll(/"([^"]*)"/g)].map(([, url]) => `url(${url})`));
  // Copilot finds a URL in any command.
  const line = lineOf({ ...call, tool: "Bash" }) ?? "";
  const hosts = [...line.matchAll(/:\/\/(?:[^\s/]*@)?([\w.-]+)/g)].map(([, name = ""]): Action => ({
    kind: "network",
    host: name.toLowerCase(),
    sends: false,
    certain: true,
  }));
  return [...given, ...saved].find((pattern) => [...actions, ...hosts].some((it) => couldMatch(pattern, it)));
}

function couldMatch(pattern: string, action: Action): boolean {
  const [, kind, argument = ""] = /^([^(]*)(?:\((.*)\))?$/s.exec(pattern.toLowerCase()) ?? [];
  const fits = (glob: string, text: string) => matchesGlob(readGlob(glob), text.toLowerCase());
  if (action.kind === "run") {
    const words = argument.replace(/:\*$/, "").split(" ").filter(Boolean);
    const has = (word: string) => action.words.some(({ text }) => fits(word, text) || fits(`*/${word}`, text));
    return kind === "shell" && words.every(has);
  }
  if (action.kind === "network") {
    const host = argument.replace(/^[^/]*:\/\//, "").replace(/[:/].*/s, "") || "*";
    return kind === "url" && (fits(host, action.host) || fits(host.replace(/^\*\./, ""), action.host));
  }
  if (action.kind === "tool") {
    const isShell = action.family === "powershell" || (action.family === "bash" && argument === "");
    const name = `mcp__${kind}__${argument || "*"}`.replaceAll(/[^\w*]/g, "_");
    return isShell ? kind === "shell" : fits(name, action.name) || kind === action.name;
  }
  const path = argument.replace(/^[.~]?\/|\/$/g, "") || "*";
  return kind === (action.kind === "read" ? "read" : "write") && fits(`*/${path}/*`, `${action.path}/`);
}

/** Its arguments, each after a NUL, or undefined if they cannot be found. A shell may stand between it and the hook. */
function commandLine(host: SystemHost): string | undefined {
  const passed = host.env[CALLER_VARIABLE];
  if (passed) return passed.replaceAll(" --", "\0--");
  const parentOf = (id: string) => /^PPid:\s*(\d+)/m.exec(textOf(`/proc/${id}/status`, host))?.[1] ?? "0";
  const parent = parentOf("self");
  return [parent, parentOf(parent)].map((id) => textOf(`/proc/${id}/cmdline`, host)).join("") || undefined;
}

function withoutComments(json: string): string {
  return json.replaceAll(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g, "$1");
}

function textOf(file: string, host: SystemHost): string {
  try {
    return host.readFile(file);
  } catch {
    return "";
  }
}
