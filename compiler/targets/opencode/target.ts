// opencode's files, for versions 1 and 2: a plugin that runs the hook, and rules that hold if the plugin does not load.
import { join, relative, resolve } from "node:path";
import { isRecord } from "../../../runtime/call.js";
import { ancestors } from "../../project-root.js";
import type { Export, ExportContext, ExportEntry, Target } from "../target.js";
import { type Denial, denialsOf, holdsInPart } from "./denies.js";
import { ASK_KEY, pluginText } from "./plugin.js";

const SCHEMA = "https://opencode.ai/config.json";
const CONFIGS = ["opencode.json", "opencode.jsonc"];

export const opencode: Target = {
  name: "opencode",
  title: "opencode",
  markers: [".opencode", "opencode.json", "opencode.jsonc"],
  exporter: {
    folder: (scope, root, host) =>
      scope === "user"
        ? resolve(host.cwd(), host.env["XDG_CONFIG_HOME"] || join(host.home(), ".config"), "opencode")
        : root,
    export: exportOpencode,
    // Version 2 skips a plugin that is listed with a `-`. This one's id is `permc`, a space and its URL.
    switches: ["plugins", "plugin"].map((key) => ({
      files: { project: [...CONFIGS, ...CONFIGS.map((it) => `.opencode/${it}`)], user: CONFIGS },
      path: [key],
      isOff: (id) => typeof id === "string" && /^-(?:\*$|permc )/.test(id),
    })),
  },
};

function exportOpencode(context: ExportContext): Export {
  const { scope, root, host, rules, table, hookFile, read } = context;
  const file = CONFIGS.find((it) => read(it)) ?? "opencode.json";
  const config = read(file) ?? { $schema: SCHEMA };
  const { permission: own } = config;
  const top = ancestors(root).find((folder) => host.exists(join(folder, ".git"))) ?? root;
  const isFree = ([key, pattern]: Denial) => pattern !== undefined || !isRecord(own) || (own[key] ?? "deny") === "deny";
  const written = rules.map((rule) => ({
    rule,
    denials: denialsOf(rule, scope === "project" && top === root).filter(isFree),
  }));
  const observes = table.hook?.observe === true;
  const denials = new Map(written.flatMap((it) => it.denials).map((it) => [JSON.stringify(it), it]));
  const entries: ExportEntry[] = [
    // opencode would add this itself, and the file could then no longer be removed.
    ...(config["$schema"] === SCHEMA ? [{ path: ["$schema"], value: SCHEMA }] : []),
    // The last match wins, so the user's own rules come after this one.
    ...(observes ? [] : [{ path: ["permission", ASK_KEY], value: "ask", first: true as const }]),
    ...[...denials.values()].map((it) => ({ path: ["permission", ...it.flatMap((key) => key ?? [])], value: "deny" })),
  ];
  const hook = scope === "user" ? hookFile : relative(join(root, ".opencode/plugins"), hookFile).replaceAll("\\", "/");
  return {
    files: [
      { file: `${scope === "user" ? "" : ".opencode/"}plugins/permc.js`, text: pluginText(hook, observes) },
      { file, entries, shorthands: [["permission", "*"]] },
    ],
    native: written.filter((it) => it.denials.length > 0 && !holdsInPart(it.rule)).map(({ rule }) => rule),
    nativeLimit: "for commands, only as they are spelled, and for files, only in the file tools",
    prompts: [],
    refuses: ["the tools of other plugins"],
    step: "restart opencode.",
  };
}
