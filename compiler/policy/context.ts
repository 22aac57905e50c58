import type { Scope } from "../../runtime/core/index.js";
import type { SystemHost } from "../../runtime/host.js";
import type { Settings } from "../../runtime/targets/claude/settings.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Budget } from "./budget.js";
import type { Expander } from "./expand.js";
import type { PolicyFile } from "./load.js";

/** What resolving one statement needs. */
export interface ResolveContext {
  readonly file: PolicyFile;
  readonly isEntry: boolean;
  readonly scope: Scope;
  /** The project root, absolute. */
  readonly root: string;
  readonly host: SystemHost;
  readonly schema: {
    /** How to mend a part of the settings file that Claude Code would not take, if it would not. */
    check(settings: Partial<Settings>): string | undefined;
    isTopLevel(key: string): boolean;
  };
  readonly budget: Budget;
  readonly expander: Expander;
  readonly reporter: Reporter;
}
