/** A longer line, such as a pasted image, is skipped rather than held in memory. */
export const LONGEST_LINE = 16 * 2 ** 20;

const NEWLINE = 0x0a;

/** Calls `visit` with each line, or with undefined for one that is too long. `readline` has no such limit. */
export async function forEachLine(
  chunks: AsyncIterable<Buffer>,
  visit: (line: string | undefined) => void,
): Promise<void> {
  let pieces: Buffer[] = [];
  let length = 0;
  const add = (piece: Buffer) => {
    length += piece.length;
    if (length <= LONGEST_LINE) pieces.push(piece);
  };
  const finish = () => {
    visit(length <= LONGEST_LINE ? Buffer.concat(pieces).toString() : undefined);
    [pieces, length] = [[], 0];
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      finish();
    }
    add(chunk.subarray(start));
  }
  if (length > 0) finish();
}
