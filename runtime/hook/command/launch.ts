import type { Field } from "../line/field.js";

interface Setting {
  /** It runs in the line's own shell, whose directory and variables it can change. */
  readonly sameShell?: boolean;
  readonly directory?: string | undefined;
  /** `NAME=value` words. */
  readonly environment?: readonly Field[];
  /** The positional parameters of a script. */
  readonly args?: readonly Field[];
}

/** Something that a command runs. */
export type Launch = Setting &
  (
    | { readonly kind: "command"; readonly words: readonly Field[] }
    | { readonly kind: "code"; readonly text: string; readonly fromStdin?: true }
    | { readonly kind: "file"; readonly path: string }
    | { readonly kind: "unknown"; readonly reason: string }
  );

export function code(text: string): Launch {
  return { kind: "code", text };
}
