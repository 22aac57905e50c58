/** Claude Code approves no longer line by any rule but a whole-tool one. */
export const MAX_LINE_LENGTH = 10_000;

/** A longer line is not parsed: deny and ask rules see it cut at its operators, quoted or not. */
export const MAX_PARSED_LENGTH = 100_000;

/** Syntax that nests deeper is cut at its operators in the same way, and never approved by pattern. */
export { MAX_NESTING } from "../../../shell/line/parser.js";

/** In a longer chain of wrappers, deny and ask rules see this many and then the innermost command. */
export const MAX_WRAPPERS = 16;

/** How many shells deep (`bash -c "sh -c …"`) a critical removal is looked for. */
export const MAX_SHELLS = 4;

/** Deny rules for paths are tried from where the first this many `cd`s of a line lead. */
export const MAX_DIRECTORIES = 16;

/** A line that gives a variable a longer value is not approved by pattern. Each use copies the value. */
export const MAX_VALUE_LENGTH = 1000;

/** After a `cd` that is not followed, a command whose words could name more paths than this is not approved. */
export const MAX_POSSIBLE_PATHS = 100;
