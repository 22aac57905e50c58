import type * as core from "../../../core/index.js";
import type { Glob, HostPattern } from "../../../core/index.js";
import type { Access, CommandForm, NamedTool, Shell } from "../matcher.js";

export interface PathPattern extends core.PathPattern {
  readonly access: Access;
  readonly negated: boolean;
}

export interface CommandPattern {
  readonly kind: "command";
  readonly shell: Shell;
  readonly form: CommandForm;
  readonly glob: Glob;
}

/** What a native rule matches. */
export type Pattern =
  /** `starred` marks `Tool(*)`, which as an allow rule does a little less than `Tool`. */
  | { readonly kind: "tool"; readonly glob: Glob; readonly starred?: true }
  | { readonly kind: "input"; readonly tool: string; readonly field: string; readonly glob: Glob }
  | { readonly kind: "name"; readonly tool: NamedTool; readonly glob: Glob }
  | CommandPattern
  | PathPattern
  | HostPattern;
