import type { SystemHost } from "../../../runtime/host.js";
import type { Params } from "../../policy/params.js";
import type { SourceText } from "../../source-text.js";

/** A file as some revision has it. */
export interface Revision {
  /** Where the file would be in the working tree. */
  readonly path: string;
  readonly host: SystemHost;
  /** Absent for a file of the working tree. */
  readonly git?: {
    /** False for a file that is read from disk. */
    holds(path: string): boolean;
    /** Whether the revision pins the same packages as the working tree. */
    hasSameLockFile(): boolean;
  };
}

/** One argument of `diff`, read but not yet understood. */
export interface SideFile extends Revision {
  /** As it was typed. */
  readonly name: string;
  readonly source: SourceText;
  readonly isPolicy: boolean;
  readonly params?: Params;
}
