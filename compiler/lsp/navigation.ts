import { type Location, LSPErrorCodes, ResponseError, type WorkspaceEdit } from "vscode-languageserver/node";
import { isName } from "../../grammar/index.js";
import { definitionOf, nameAt, namesIn, touches } from "../editor/names.js";
import { findFiles } from "../find-files.js";
import type { PolicyFile } from "../policy/load.js";
import { rangeOf } from "./positions.js";
import type { View, Workspace } from "./workspace.js";

export function findDefinition({ file }: View, offset: number, workspace: Workspace): Location | undefined {
  const waiver = file.tree.statements.find((it) => it.kind === "waive" && touches(it.source, offset));
  const isWaived = (text: string) => waiver?.kind === "waive" && waiver.source.text === text;
  const used = [...file.uses].find(([it]) => touches(it, offset) || isWaived(it.source.text))?.[1];
  if (used) return { uri: workspace.uriFor(used.path), range: rangeOf(used.source, { start: 0, end: 0 }) };
  const name = nameAt(file, offset);
  const definition = name && definitionOf(name.text, file);
  return (
    definition && {
      uri: workspace.uriFor(definition.file.path),
      range: rangeOf(definition.file.source, definition.statement.name),
    }
  );
}

/** Renames in every policy that can see the name: the open ones, and those under `folders`. */
export function rename(
  { file }: View,
  offset: number,
  newName: string,
  workspace: Workspace,
  folders: readonly string[],
): WorkspaceEdit {
  const name = nameAt(file, offset)?.text;
  const home = name === undefined ? undefined : definitionOf(name, file)?.file;
  if (name === undefined || !home) throw refusal("only a `let` name can be renamed");
  if (!isName(newName))
    throw refusal(`\`${newName}\` is not a name: use letters, digits, \`_\` and \`-\`, and no keyword`);
  if (home.isStd || home.path.split(/[\\/]/).includes("node_modules"))
    throw refusal(`\`${name}\` is defined in a package`);
  const files = policiesWith(home, workspace, folders);
  if (newName !== name && files.some((it) => definitionOf(newName, it)))
    throw refusal(`\`${newName}\` is already defined`);
  const changes = files
    .filter((it) => definitionOf(name, it)?.file.path === home.path)
    .map((it) => {
      const edits = namesIn(it).flatMap((use) =>
        use.text === name ? { range: rangeOf(it.source, use), newText: newName } : [],
      );
      return [workspace.uriFor(it.path), edits] as const;
    });
  return { changes: Object.fromEntries(changes.filter(([, edits]) => edits.length > 0)) };
}

/** All the files of each policy that includes `home`. */
function policiesWith(home: PolicyFile, workspace: Workspace, folders: readonly string[]): PolicyFile[] {
  const analyses = [
    ...workspace.entries().values(),
    ...folders.flatMap((folder) => findFiles(folder, ".perm")).map((path) => workspace.analyze(path)),
  ];
  const including = analyses.filter((analysis) => analysis.fileAt(home.path)).map(({ compilation }) => compilation);
  // A statement with a syntax error is not in the tree, so a use of the name in it would be missed.
  const broken = including.find(({ policy }) => !policy)?.diagnostics[0];
  if (broken) throw refusal(`mend the error at ${broken.file}:${broken.line} first`);
  return [...new Map(including.flatMap(({ files }) => files).map((it) => [it.path, it])).values()];
}

function refusal(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, message);
}
