import { resolve } from "node:path";
import type { Source } from "../../../runtime/call.js";
import { compilerFindings } from "../../checks/findings/from-compiler.js";
import { hooksDisabled } from "../../checks/hooks-disabled.js";
import { checkSources } from "../../checks/index.js";
import { type SettingsInput, settingsInput } from "../../checks/scene/layers.js";
import { type Compilation, isCompiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { CompilerHost } from "../../host.js";
import { readSources } from "../../native/settings/sources.js";
import { projectRootOf, scopeOfFile } from "../../project.js";
import { SourceText } from "../../source-text.js";
import { compileFile, displayPath } from "../policy-file.js";
import type { NamedFile, Target } from "./targets.js";

export interface Inspection {
  readonly diagnostics: readonly Diagnostic[];
  /** The files that were checked. */
  readonly files: readonly SourceText[];
  /** Those of them that are an administrator's or a build's, which `--fix` leaves alone unless they are named. */
  readonly leftAlone?: readonly string[];
}

export function inspect(target: Target, host: CompilerHost): Inspection {
  if (target.kind === "project") return inspectProject(target.root, target.policies, host);
  return target.kind === "policy" ? inspectPolicy(target, host) : inspectSettings(target, host);
}

function inspectSettings({ file, scope: source = "project" }: NamedFile, host: CompilerHost): Inspection {
  const settings = [settingsInput(host.readFile(file), file, source)];
  return together([], settings, projectRootOf(file) ?? resolve(), host);
}

function inspectPolicy({ file, scope }: NamedFile, host: CompilerHost): Inspection {
  const compilation = compileFile(file, scope, host);
  const alone = together([compilation], [], compilation.root, host);
  if (!isCompiled(compilation) || !compilation.policy.hook) return alone;
  // Whether its hook will run is the one thing that a policy cannot tell alone.
  const { root } = compilation;
  const amongSources = checkSources({ policies: [compilation], settings: loadSources(root, host), root, host }, [
    hooksDisabled,
  ]);
  const aboutHook = amongSources.filter(({ file }) => alone.files.some((it) => it.file === file));
  return { ...alone, diagnostics: [...aboutHook, ...alone.diagnostics] };
}

function inspectProject(root: string, policies: readonly NamedFile[], host: CompilerHost): Inspection {
  const compilations = policies.map(({ file, scope }) => compileFile(file, scope, host));
  const settings = loadSources(root, host);
  const scopes = new Set<Source>(["managed", ...policies.map(({ file, scope }) => scope ?? scopeOfFile(file))]);
  const leftAlone = settings.filter(({ source }) => scopes.has(source)).map(({ file }) => file);
  return { ...together(compilations, settings, root, host), leftAlone };
}

function together(
  all: readonly Compilation[],
  settings: readonly SettingsInput[],
  root: string,
  host: CompilerHost,
): Inspection {
  const lints = checkSources({ policies: all.filter(isCompiled), settings, root, host });
  const files = [
    ...all.flatMap(({ files }) => files.map(({ source }) => source)),
    ...settings.map(({ file, text }) => new SourceText(file, text)),
  ];
  return { diagnostics: [...all.flatMap(compilerFindings), ...lints], files };
}

/** At home, the project's settings file is the user's. */
function loadSources(root: string, host: CompilerHost): SettingsInput[] {
  const byPath = new Map(readSources({ cwd: root }).map((found) => [found.path ?? found.file, found]));
  return [...byPath].map(([path, { source, base }]) =>
    settingsInput(host.readFile(path), displayPath(path), source, base),
  );
}
