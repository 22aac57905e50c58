import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { assessEdit, assessRead } from "../paths/access.js";
import { stringField } from "./input.js";

const NO_PATH: Finding = { kind: "confirm", reason: "the call names no file" };

export function assessReadTool(input: Input, context: Context): Finding {
  const path = stringField(input, "file_path");
  return path ? assessRead(context.workspace.resolve(path, context.cwd), context) : NO_PATH;
}

export function assessSearchTool(input: Input, context: Context): Finding {
  return assessRead(context.workspace.resolve(stringField(input, "path") ?? ".", context.cwd), context);
}

export function assessEditTool(input: Input, context: Context): Finding {
  const path = stringField(input, "file_path") ?? stringField(input, "notebook_path");
  const unreadable = context.rules.tool("deny", "Read");
  if (unreadable) return ruleFinding(unreadable);
  return path ? assessEdit(context.workspace.resolve(path, context.cwd), context) : NO_PATH;
}
