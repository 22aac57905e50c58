/* The rules that are in force in a repository, as the provers take them. */
import { join } from "node:path";
import type { Rule } from "../../../runtime/core/index.js";
import type { HookProgram, Table } from "../../../runtime/table/format.js";
import { Rulebook } from "../../analysis/rulebook.js";
import { type Definition, grantsOf } from "../../checks/context/definitions.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import type { Baseline } from "./baseline.js";
import type { Repository } from "./repository.js";

export interface InForce {
  /** The repository as it is. */
  readonly actual: Rulebook;
  /** The same with the baseline's deny and ask rules added. It meets them if this changes no decision. */
  readonly guarded: Rulebook;
  /** Its skills, slash commands and subagents. */
  readonly definitions: readonly Definition[];
  /** The repository with these rules added. */
  readonly bookWith: (rules: readonly Rule[]) => Rulebook;
}

/** `hooks` are the tables of its genuine, running hooks. */
export function rulesInForce(repository: Repository, hooks: readonly Table[], baseline: Baseline): InForce {
  const { guards, compiled } = baseline;
  const written = new Set(repository.table.rules.map(nameOf));
  // A hook approves by its own table, whatever has been taken out of the settings.
  const approvals = hooks.flatMap(({ rules }) =>
    rules.filter((it) => it.effect === "allow" && !written.has(nameOf(it))),
  );
  const definitions = repository.definitions(compiled.policy.invariants.length > 0);
  const rules = [...repository.table.rules, ...approvals, ...grantsOf(definitions)];
  const programs = hooks.flatMap(({ hook }) => hook ?? []);
  // A scratch folder says nothing of where a project is, and nor should the place of the auditor's checkout.
  const about = { ...compiled, root: join(compiled.host.temporaryDirectory(), "project") };
  const bookOf = (natives: readonly Rule[], all: readonly HookProgram[]) =>
    new Rulebook({ ...buildTable(natives, repository.table.settings), ...joined(all) }, about);
  return {
    definitions,
    bookWith: (more) => bookOf([...rules, ...more], programs),
    actual: bookOf(rules, programs),
    guarded: bookOf(
      [...guards.table.rules, ...rules],
      [...(guards.table.hook ? [guards.table.hook] : []), ...programs],
    ),
  };
}

function nameOf({ effect, native }: Rule): string {
  return `${effect} ${native}`;
}

function joined(programs: readonly HookProgram[]): Pick<Table, "hook"> {
  const hook = { runners: programs.flatMap((it) => it.runners), rules: programs.flatMap((it) => it.rules) };
  return programs.length === 0 ? {} : { hook };
}
