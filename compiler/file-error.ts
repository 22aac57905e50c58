/** A file that cannot be read or written, in words for a person. */
export class FileError extends Error {
  constructor(
    action: "read" | "write",
    readonly path: string,
    cause: unknown,
  ) {
    super(`cannot ${action} \`${path}\`: ${describeCause(cause)}`, { cause });
  }
}

/** Node's message for a failed system call, less the code, the call and the path: "no such file or directory". */
export function describeCause(error: unknown): string {
  if (error instanceof FileError) return describeCause(error.cause);
  const { code, message = String(error) } = error as Partial<NodeJS.ErrnoException>;
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA")
    return "it is not UTF-8 (perhaps UTF-16 or Latin-1); save it as UTF-8";
  return code === "EISDIR" ? "it is a directory" : (/^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message);
}
