import type { Scope } from "../../runtime/table/format.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { CompilerHost } from "../host.js";
import type { Budget } from "./budget.js";
import type { Expander } from "./expand.js";
import type { PolicyFile } from "./load.js";

/** What resolving one statement needs. */
export interface Surroundings {
  readonly file: PolicyFile;
  readonly isEntry: boolean;
  readonly scope: Scope;
  /** The project root, absolute. */
  readonly root: string;
  readonly host: CompilerHost;
  readonly budget: Budget;
  readonly expander: Expander;
  readonly reporter: Reporter;
}
