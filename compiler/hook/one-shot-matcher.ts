import type { Effect, Rule } from "../../runtime/call.js";
import { createEngineWith, type Engine, type EngineOptions } from "../../runtime/engine.js";
import { narrowRows } from "../../runtime/hook/narrow.js";
import type { Access, Anchor, CommandForm, Shell } from "../../runtime/matcher.js";
import { foldCase } from "../../runtime/paths/case.js";
import { type Table, WHOLE_TOOLS } from "../../runtime/table/format.js";
import { TableMatcher } from "../../runtime/table/table-matcher.js";

/** Matches tools, commands and paths without indexing their buckets, which a process that decides one call cannot afford. */
class OneShotMatcher extends TableMatcher {
  constructor(private readonly whole: Table) {
    super(whole);
  }

  override tool(effect: Effect, name: string, bareOnly?: boolean): Rule | undefined {
    return this.narrowed(effect, WHOLE_TOOLS, name)?.tool(effect, name, bareOnly);
  }

  override command(effect: Effect, shell: Shell, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    if (shell !== "Bash") return super.command(effect, shell, text, forms);
    return this.narrowed(effect, shell, text)?.command(effect, shell, text, forms);
  }

  override path(effect: Effect, access: Access, anchor: Anchor, path: string): Rule | undefined {
    return this.narrowed(effect, access, anchor + foldCase(path))?.path(effect, access, anchor, path);
  }

  private narrowed(effect: Effect, bucket: string, text: string): TableMatcher | undefined {
    const rows = narrowRows(this.whole.buckets[bucket]?.[effect] ?? {}, text);
    const isEmpty = Object.values(rows).every(({ length }) => length === 0);
    return isEmpty
      ? undefined
      : new TableMatcher({ rules: this.whole.rules, buckets: { [bucket]: { [effect]: rows } } });
  }
}

/** The table is not checked row by row: the file's loader has checked that it is whole. */
export function oneShotEngine(table: Table, places: EngineOptions): Engine {
  return createEngineWith(new OneShotMatcher(table), table, places);
}
