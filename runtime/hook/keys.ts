import type { Call, Input } from "../call.js";
import type { Context } from "../context.js";
import type { Access } from "../matcher.js";
import { foldCase } from "../paths/case.js";
import { WHOLE_TOOLS } from "../table/format.js";
import { hostOf } from "../tools/fetch.js";
import { stringField } from "../tools/input.js";
import type { Key } from "./rules.js";

/** A path from each place that a rule can start at. */
export function pathKeys(access: Access, path: string, { workspace, cwd }: Context): Key[] {
  const starts = {
    "./": [cwd, ...workspace.directories],
    "/": [workspace.root, workspace.realRoot],
    "~/": [workspace.home],
    "//": ["/"],
  };
  return Object.entries(starts).flatMap(([anchor, directories]) =>
    directories.flatMap((directory): Key[] => {
      const relative = workspace.relative(directory, path);
      return relative ? [[access, anchor + foldCase(relative)]] : [];
    }),
  );
}

/** For each thing that the call is about (a host, a name, a PowerShell command), its key and the tool's. */
export function callKeys({ tool }: Call, input: Input): Key[][] {
  const whole: Key = [WHOLE_TOOLS, tool];
  const subjects = subjectOf(tool, input);
  return subjects.length === 0 ? [[whole]] : subjects.map((text) => [whole, [tool, text]]);
}

function subjectOf(tool: string, input: Input): string[] {
  const field = (name: string) => stringField(input, name);
  if (tool === "WebFetch") return [hostOf(field("url") ?? "") ?? ""];
  if (tool === "PowerShell")
    return (field("command") ?? "")
      .toLowerCase()
      .split(/[|;&\n(){}]/)
      .flatMap((it) => it.trim() || []);
  if (tool === "Agent") return [field("subagent_type") || "general-purpose"];
  return tool === "Skill" ? [(field("skill") ?? "").trim().replace(/^\//, "")] : [];
}

/** The file that a file tool is about. */
export function fileOf({ tool }: Call, input: Input, { workspace, cwd }: Context): [Access, string] | undefined {
  const isSearch = tool === "Grep" || tool === "Glob";
  const access = isSearch || tool === "Read" ? "Read" : /^(?:Edit|Write|NotebookEdit)$/.test(tool) ? "Edit" : undefined;
  const path = isSearch
    ? (stringField(input, "path") ?? ".")
    : (stringField(input, "file_path") ?? stringField(input, "notebook_path"));
  return access && path !== undefined ? [access, workspace.resolve(path, cwd)] : undefined;
}
