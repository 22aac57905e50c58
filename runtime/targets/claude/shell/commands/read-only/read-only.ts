import type { Argument } from "../../syntax/line.js";
import { textsOf } from "../words.js";
import { operandsOf } from "./flags.js";
import type { Form } from "./form.js";
import { GIT_HISTORY } from "./git-history.js";
import { GIT_STATE } from "./git-state.js";
import { SEARCH } from "./search.js";
import { SHELL } from "./shell.js";
import { SYSTEM } from "./system.js";
import { TEXT } from "./text.js";

/** A tree of the words that name commands. */
interface TreeNode {
  form?: Form;
  next?: Map<string, TreeNode>;
}

const TABLES = [TEXT, SEARCH, SHELL, SYSTEM, GIT_HISTORY, GIT_STATE];
let root: TreeNode | undefined;

/**
 * Whether Claude Code approves this command with no rule, once its `fileUse` has passed. `args[0]` is its name.
 * `guardsReads` says that there is a deny or ask rule on `Read`. Any such rule ends the approval of `xargs grep` and
 * its like, which could be fed the guarded file; so a caller that does not say gets the stricter answer.
 */
export function isReadOnly(args: readonly Argument[], guardsReads = true): boolean {
  let node = (root ??= buildTree());
  let depth = 0;
  for (const { text } of args) {
    const next = node.next?.get(text);
    if (!next) break;
    node = next;
    depth++;
  }
  if (!node.form || args.some((arg) => arg.unknown)) return false;
  if (args.some((arg) => arg.glob)) return node.form.globs === true;
  return fits(textsOf(args.slice(depth)), node.form, guardsReads);
}

/** Every read-only command starts with one of these runs of words, though some need more words to be one. */
export function readOnlyExamples(): readonly string[] {
  return TABLES.flatMap((table) => Object.keys(table).flatMap((names) => names.split(", ")));
}

function fits(texts: readonly string[], { flags, accepts }: Form, guardsReads: boolean): boolean {
  if (flags && texts.some(looksExpandable)) return false;
  const operands = flags ? operandsOf(texts, flags) : [];
  return operands !== undefined && (accepts?.(texts, operands, guardsReads) ?? true);
}

/** Claude Code looks at a word after its quotes are gone, so `grep 'a$'` is not read-only. */
function looksExpandable(text: string): boolean {
  return /[$`]/.test(text) || (text.includes("{") && /,|\.\./.test(text));
}

function buildTree(): TreeNode {
  const tree: TreeNode = {};
  for (const table of TABLES) {
    for (const names in table) {
      for (const name of names.split(", ")) name.split(" ").reduce(childOf, tree).form = table[names];
    }
  }
  return tree;
}

function childOf(node: TreeNode, word: string): TreeNode {
  const next = node.next?.get(word) ?? {};
  (node.next ??= new Map()).set(word, next);
  return next;
}
