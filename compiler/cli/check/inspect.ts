import { resolve } from "node:path";
import type { Source } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import { nodeHost } from "../../../runtime/node.js";
import type { Sources, TargetSwitch } from "../../checks/context/context.js";
import { type SettingsInput, settingsInput } from "../../checks/context/layers.js";
import { compilerFindings } from "../../checks/findings/from-compiler.js";
import { hookUntrusted } from "../../checks/hook-untrusted.js";
import { hooksDisabled } from "../../checks/hooks-disabled.js";
import { checkSources } from "../../checks/index.js";
import { neverBypassed } from "../../checks/never-bypassed.js";
import { type Compilation, isCompiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { readText } from "../../host.js";
import { projectRootOf, scopeOfFile } from "../../project-root.js";
import { findSwitches } from "../../project/build/switches.js";
import { SourceText } from "../../source-text.js";
import { readSources } from "../../targets/claude/settings/sources.js";
import { TARGETS } from "../../targets/registry.js";
import { compileFile, displayPath } from "../policy-file.js";
import { loadDefinitions } from "./definitions.js";
import type { NamedFile, Target } from "./targets.js";

export interface Inspection {
  readonly diagnostics: readonly Diagnostic[];
  /** The files that were checked. */
  readonly files: readonly SourceText[];
  /** Those of them that are an administrator's or a build's, which `--fix` leaves alone unless they are named. */
  readonly leftAlone?: readonly string[];
}

export function inspect(target: Target, host: SystemHost): Inspection {
  if (target.kind === "project") return inspectProject(target.root, target.policies, host);
  return target.kind === "policy" ? inspectPolicy(target, host) : inspectSettings(target, host);
}

/** Holds each named settings file to the `never` statements of each named policy. That was asked for, so a breach fails. */
export function inspectPairs(targets: readonly Target[], host: SystemHost): Inspection {
  const named = (kind: Target["kind"]) =>
    targets.flatMap((it) => (it.kind !== "project" && it.kind === kind ? it : []));
  const diagnostics = named("settings").flatMap(({ file, scope = "project" }) =>
    named("policy")
      .map((policy) => compileFile(policy.file, policy.scope, host))
      .filter(isCompiled)
      .flatMap((policy) => {
        const settings = [settingsInput(readText(file, host), file, scope)];
        return checkSources({ policies: [policy], settings, root: policy.root, host }, [neverBypassed]);
      })
      .map((it): Diagnostic => {
        const message = it.message.replace("the other settings here", () => `\`${file}\``);
        return { ...it, message, severity: it.severity === "info" ? "info" : "error" };
      }),
  );
  return { diagnostics, files: [] };
}

function inspectSettings({ file, scope: source = "project" }: NamedFile, host: SystemHost): Inspection {
  const settings = [settingsInput(readText(file, host), file, source)];
  return together([], settings, projectRootOf(file) ?? resolve(), host);
}

function inspectPolicy({ file, scope }: NamedFile, host: SystemHost): Inspection {
  const compilation = compileFile(file, scope, host);
  const alone = together([compilation], [], compilation.root, host);
  if (!isCompiled(compilation) || !compilation.policy.hook) return alone;
  // Whether its hook will run is the one thing that a policy cannot tell alone.
  const { root } = compilation;
  const [settings, switches] = [loadSources(root, host), loadSwitches([compilation], root, host)];
  const sources = { policies: [compilation], settings, switches, root, host };
  const amongSources = checkSources(sources, [hooksDisabled, hookUntrusted]);
  const aboutHook = amongSources.filter(({ file }) => alone.files.some((it) => it.file === file));
  return { ...alone, diagnostics: [...aboutHook, ...alone.diagnostics] };
}

function inspectProject(root: string, policies: readonly NamedFile[], host: SystemHost): Inspection {
  const compilations = policies.map(({ file, scope }) => compileFile(file, scope, host));
  const settings = loadSources(root, host);
  const scopes = new Set<Source>([
    "managed",
    ...policies.map(({ file, scope }) => scope ?? scopeOfFile(file, nodeHost)),
  ]);
  const leftAlone = settings.filter(({ source }) => scopes.has(source)).map(({ file }) => file);
  const hasNever = compilations.some(({ policy }) => policy?.invariants.length);
  const more = { definitions: hasNever ? loadDefinitions(root) : [], switches: loadSwitches(compilations, root, host) };
  return { ...together(compilations, settings, root, host, more), leftAlone };
}

function together(
  all: readonly Compilation[],
  settings: readonly SettingsInput[],
  root: string,
  host: SystemHost,
  more?: Pick<Sources, "definitions" | "switches">,
): Inspection {
  const lints = checkSources({ policies: all.filter(isCompiled), settings, ...more, root, host });
  const files = [
    ...all.flatMap(({ files }) => files.map(({ source }) => source)),
    ...settings.map(({ file, text }) => new SourceText(file, text)),
  ];
  return { diagnostics: [...all.flatMap(compilerFindings), ...lints], files };
}

/** A project's switch can turn a user's hook off, and a user's a project's. */
function loadSwitches(all: readonly Compilation[], root: string, host: SystemHost): TargetSwitch[] {
  const names = all.filter(isCompiled).flatMap(({ policy }) => policy.targets);
  return TARGETS.filter(({ name }) => names.includes(name)).flatMap((target) =>
    findSwitches(target, ["user", "project"], root, host).map(({ title, file, text }) => {
      return { target: target.name, title, file: displayPath(file), text };
    }),
  );
}

/** At home, the project's settings file is the user's. */
function loadSources(root: string, host: SystemHost): SettingsInput[] {
  const byPath = new Map(
    readSources({ cwd: root, asCli: true }, nodeHost).map((found) => [found.path ?? found.file, found]),
  );
  return [...byPath].map(([path, { source, base }]) =>
    settingsInput(readText(path, host), displayPath(path), source, base),
  );
}
