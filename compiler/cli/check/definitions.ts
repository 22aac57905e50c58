import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { nodeHost } from "../../../runtime/node.js";
import type { Definition } from "../../checks/context/definitions.js";
import { type DefinitionReader, definitionsIn, nestedSkills } from "../../project/definitions.js";
import { settingsPath } from "../../targets/claude/places.js";
import { displayPath } from "../policy-file.js";

const READER: DefinitionReader = {
  host: nodeHost,
  // A broken or circular symlink does not exist, and grants nothing.
  read: (path) => (existsSync(path) && statSync(path).isFile() ? nodeHost.readFile(path) : undefined),
  nameOf: displayPath,
};

/** The project's and the user's skills, slash commands and subagents. */
export function loadDefinitions(root: string): Definition[] {
  const [project = "", user = ""] = (["project", "user"] as const).map((it) =>
    dirname(settingsPath(it, root, nodeHost)),
  );
  // The folders below a home, or below any other folder that is no project, are not one project's.
  const isProject = root !== nodeHost.home() && existsSync(project);
  return [
    ...definitionsIn(project, "project", READER),
    ...(isProject ? nestedSkills(root, READER) : []),
    ...definitionsIn(user, "user", READER),
  ];
}
