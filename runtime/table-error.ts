/** A table that cannot be used. The message says what to do. */
export class TableError extends Error {
  override readonly name = "TableError";
}

export const REBUILD = "run `permc build` to write it again";

export function damagedTable(part: string, cause?: unknown): TableError {
  return new TableError(`the table is damaged in its \`${part}\`: ${REBUILD}`, { cause });
}
