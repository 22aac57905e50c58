import type { Activity } from "../../../std/commands/spec.js";

/** What a program in a small language does, beyond what the command that runs it does anyway. */
export interface ProgramEffects {
  readonly does?: readonly Activity[];
  /** Files, as the program spells them. */
  readonly prints?: readonly string[];
  readonly writes?: readonly string[];
  /** Folders that it removes, with all that is in them. */
  readonly removes?: readonly string[];
  /** Shell code that it runs. */
  readonly runs?: readonly string[];
  /** Some part of it is not understood, so it is not approved. What was understood still counts for the guards. */
  readonly unknown?: true;
}

/**
 * Reads a program, in time linear in its length. The text may have holes, where the shell fills in what is not known:
 * a program with a hole is never approved, so a reader only has to find what it can.
 */
export type LanguageReader = (program: string) => ProgramEffects;

/** All that the parts of a program do, each thing once. A field with nothing in it is left out. */
export function mergeEffects(parts: readonly ProgramEffects[]): ProgramEffects {
  const all = <Item>(pick: (part: ProgramEffects) => readonly Item[] | undefined): Item[] => [
    ...new Set(parts.flatMap((part) => pick(part) ?? [])),
  ];
  const does = all((part) => part.does);
  const prints = all((part) => part.prints);
  const writes = all((part) => part.writes);
  const runs = all((part) => part.runs);
  return {
    ...(does.length > 0 && { does }),
    ...(prints.length > 0 && { prints }),
    ...(writes.length > 0 && { writes }),
    ...(runs.length > 0 && { runs }),
    ...(parts.some((part) => part.unknown) && { unknown: true }),
  };
}
