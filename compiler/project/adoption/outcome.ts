import { existsSync } from "node:fs";
import { nodeHost } from "../../../runtime/node.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { readText } from "../../host.js";
import { SourceText } from "../../source-text.js";
import type { BuildPlan } from "../build/plan.js";
import type { FileChange, Snapshot } from "../build/write-files.js";
import type { Draft } from "../draft.js";

/** What `init` or `adopt` would write, all in one go. */
export interface Proposal {
  readonly compiled: Compiled;
  readonly build: BuildPlan;
  readonly changes: readonly FileChange[];
  /** The files that the changes were worked out from. */
  readonly basis: readonly Snapshot[];
}

/** Why nothing can be written. */
export class Refusal {
  constructor(
    readonly diagnostics: readonly Diagnostic[],
    readonly sources: readonly SourceText[],
  ) {}

  static ofDraft({ diagnostics, compilation }: Draft): Refusal {
    return new Refusal(
      diagnostics,
      compilation.files.map(({ source }) => source),
    );
  }
}

/** A file that is not there reads as empty. */
export function readIfPresent(path: string): SourceText {
  return new SourceText(path, existsSync(path) ? readText(path, nodeHost) : "");
}
