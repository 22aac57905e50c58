// A grep tool that runs ripgrep, as the files that it would read.
import { type Call, stringField } from "../call.js";
import type { Action, Analysis, FileAction } from "../core/index.js";
import { analyzeShell, type Environment } from "../shell/analyze.js";
import { shellQuote } from "../shell/context/fields.js";

/** The options of a search that takes hidden files, and skips what git ignores. */
export const CHECKOUT = ["--hidden", "-g", "!.git"];

/**
 * A `Grep` as a read of each file that it reaches below its `path`, which may be a list. If it has no `glob`, guarded
 * files can be left out by giving it one: see `withInsertions`. A `Glob` shows only names, so it reads just the folders.
 */
export function analyzeSearch({ tool, input = {} }: Call, environment: Environment, flags = ["-uu"]): Analysis {
  const glob = stringField(input, "glob");
  // A target may take a list of globs apart, so only a single one is trusted to narrow the search.
  const options = glob && !/[\s,]/.test(glob.replace(/\{[^\s{}]*\}/, "")) ? ["-g", glob] : [];
  const { workspace, cwd } = environment;
  const paths = [input["path"]].flat().map((it) => workspace.resolve(typeof it === "string" ? it : ".", cwd));
  const words = [...(tool === "Glob" ? ["ls"] : ["rg", ...options, ...flags, "-e", "x"]), "--", ...paths];
  const { actions, ...remarks } = analyzeShell(words.map(shellQuote).join(" "), environment);
  const exclude: FileAction["exclude"] = (name) => (/^[\w.@+-]+$/.test(name) ? { at: 0, text: name } : undefined);
  const reads = actions.flatMap((it): Action[] =>
    it.kind === "read" ? [{ ...it, via: undefined, span: undefined, exclude: glob ? undefined : exclude }] : [],
  );
  return { ...remarks, actions: [{ kind: "tool", family: "other", name: tool, certain: true }, ...reads] };
}

/**
 * As `analyzeSearch`, for a tool that takes no glob to leave files out, but skips what the project's `.gitignore` names
 * unless it is given `no_ignore`. Otherwise an ignored `.env` would stop every search of the project.
 */
export function analyzeCheckoutSearch(call: Call, environment: Environment): Analysis {
  const analysis = analyzeSearch(call, environment, call.input?.["no_ignore"] ? ["-uu"] : CHECKOUT);
  const actions = analysis.actions.map((it) => (it.kind === "read" ? { ...it, exclude: undefined } : it));
  return { ...analysis, actions };
}
