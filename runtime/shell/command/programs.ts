// The specs of all programs. In the bundles, `std/specs.config.js` replaces this file with one that parses a spec
// only when a line names its program.
import * as families from "../../../std/commands/index.js";
import type { ProgramSpec } from "../../../std/commands/spec.js";

const PROGRAMS: readonly ProgramSpec[] = Object.values(families).flat();
const BY_NAME = new Map(PROGRAMS.flatMap((spec) => spec.names.flat().map((name) => [name, spec] as const)));

export function allPrograms(): readonly ProgramSpec[] {
  return PROGRAMS;
}

export function programNamed(name: string): ProgramSpec | undefined {
  return BY_NAME.get(name);
}
