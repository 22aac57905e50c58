/** Node's message for a failed system call, less the code, the call and the path: "no such file or directory". */
export function describeIoError(cause: unknown): string {
  const message = cause instanceof Error ? cause.message : String(cause);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
