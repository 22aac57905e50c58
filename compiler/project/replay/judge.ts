import type { Call, CallOptions } from "../../../runtime/call.js";
import type { Workspace } from "../../../runtime/core/index.js";
import type { Engine, Explanation } from "../../../runtime/engine.js";
import { createEngine, nodeWorkspace } from "../../../runtime/node.js";
import type { Table } from "../../../runtime/table/format.js";
import { ancestors } from "../../project-root.js";
import { remediesFor } from "../advice/remedies.js";
import type { PlacedCall } from "./history.js";

const MOST_PROJECTS = 16;

export function isWithin(directory: string, path: string): boolean {
  return ancestors(path).includes(directory);
}

/** Decides past calls by one table. A call from another project is judged as if the table had been that project's. */
export class Judge {
  private readonly projects = new Map<string, { engine: Engine; workspace: Workspace }>();

  constructor(
    readonly table: Table,
    private readonly root: string,
    private readonly options: CallOptions,
  ) {}

  explain(past: PlacedCall): Explanation {
    const { mode, agent = past.agent, target = past.target } = this.options;
    return this.projectOf(past).engine.explain(past.call, { target, mode, agent, cwd: past.cwd ?? past.start });
  }

  remedies(past: PlacedCall, explanation: Explanation): string[] {
    const { workspace } = this.projectOf(past);
    const approves = (call: Call) => this.explain({ ...past, call }).decision === "allow";
    const hookApproves = this.table.hook && !this.table.hook.observe ? approves : undefined;
    return [
      ...new Set(remediesFor(past.call, explanation, workspace, past.cwd ?? workspace.root, hookApproves).map(widen)),
    ];
  }

  private projectOf({ cwd = this.root, start = cwd }: PlacedCall) {
    // The hook's log mixes sessions, so its first directory says nothing about a call made elsewhere.
    const root = [this.root, start].find((directory) => isWithin(directory, cwd)) ?? cwd;
    const known = this.projects.get(root);
    if (known) return known;
    if (this.projects.size >= MOST_PROJECTS) this.projects.clear();
    const project = { engine: createEngine(this.table, { cwd: root }), workspace: nodeWorkspace({ cwd: root }) };
    this.projects.set(root, project);
    return project;
  }
}

/** One file of the project stands for its top folder, since the next edit will be to its neighbour. */
function widen(statement: string): string {
  return statement.replace(/^(allow edit "\.\/[^/"]+)\/.*"$/, '$1/**"');
}
