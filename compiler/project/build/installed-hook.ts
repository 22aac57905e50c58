/* The generated hook that is on disk, as evidence of what the last build wrote. */
import { readFileSync } from "node:fs";
import type { Table } from "../../../runtime/table/format.js";
import type { Compiled } from "../../compile.js";
import { tableInHook } from "../../table/hook-file.js";
import { type Claim, claimsOf } from "./ownership.js";
import type { Destination } from "./target.js";

/** The hook's file holds a copy of the table, which tells what the policy's last build wrote. */
export function claimsInHook({ files }: Compiled, target: Destination): Claim[] {
  const table = readTable(target.hook);
  const isOurs = table && sourcesOf(table).includes(files.at(-1)?.name ?? "");
  return isOurs ? claimsOf({ ...table, target: target.key }) : [];
}

/** Whether the hook's rules come from some other policy. */
export function isForeignHook({ files }: Compiled, target: Destination): boolean {
  const table = readTable(target.hook);
  const sources = table ? sourcesOf(table) : [];
  const names = files.map(({ name }) => name);
  return !sources.includes(names.at(-1) ?? "") && sources.some((name) => !names.includes(name));
}

function sourcesOf({ rules }: Table): string[] {
  return rules.flatMap(({ file }) => (file === undefined || file.startsWith("std/") ? [] : file));
}

/** Undefined if the file is missing or damaged. */
function readTable(path: string): Table | undefined {
  try {
    return tableInHook(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
