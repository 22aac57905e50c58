import { applyFixes } from "../../compiler/checks/findings/fixes.js";
import { checkPolicy, checkSettings, checkSources } from "../../compiler/checks/index.js";
import { settingsInput } from "../../compiler/checks/context/layers.js";
import { compilePolicy } from "../../compiler/compile.js";
import { memoryHost, ROOT } from "./policy.js";

export function compiled(source, { files, path = `${ROOT}/.claude/policy.perm` } = {}) {
  const compilation = compilePolicy(source, { path, host: memoryHost(files) });
  if (!compilation.table) throw new Error(compilation.diagnostics.map(({ message }) => message).join("\n"));
  return compilation;
}

/** A settings file that is named for its source. */
export function settingsOf(source, json) {
  return settingsInput(JSON.stringify(json), source, source);
}

/** The findings on a policy, on the text of a settings file, or on an object that is the `permissions` of one. */
export function check(input, { files, source = "project", local } = {}) {
  const text = typeof input === "string" ? input : JSON.stringify({ permissions: input });
  const host = memoryHost(files);
  if (local)
    return checkSources({
      policies: [compiled(text)],
      settings: [settingsOf("local", { permissions: local })],
      root: ROOT,
      host,
    });
  return /^\s*\{/.test(text)
    ? checkSettings(text, { file: "settings.json", source, root: ROOT, host })
    : checkPolicy(compiled(text, { files }), host);
}

export function found(slug, input, options) {
  return check(input, options).filter(({ code }) => code === slug);
}

/** The text after one round of fixes. */
export function fixed(text, options) {
  return applyFixes(
    text,
    check(text, options).filter(({ fix }) => fix),
  ).text;
}
