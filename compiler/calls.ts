import type { Subject } from "../grammar/ast.js";
import { type Call, isRecord } from "../runtime/call.js";
import type { Input } from "../runtime/core/index.js";

export type CallSubject = Exclude<Subject, "native">;

/** The call that a subject and its argument stand for. For `mcp` and `tool` the argument is the tool's whole name. */
export function callOf(subject: CallSubject, argument: string, extraInput: Input = {}): Call {
  const call = (tool: string, input: Input) => ({ tool, input: { ...input, ...extraInput } });
  switch (subject) {
    case "bash":
      return call("Bash", { command: argument });
    case "powershell":
      return call("PowerShell", { command: argument });
    case "read":
      return call("Read", { file_path: argument });
    case "edit":
      return call("Edit", { file_path: argument });
    case "fetch":
      return call("WebFetch", { url: argument });
    case "agent":
      return call("Agent", { subagent_type: argument });
    case "skill":
      return call("Skill", { skill: argument });
    case "mcp":
    case "tool":
      return call(argument, {});
  }
}

const MAIN_FIELDS = ["command", "file_path", "notebook_path", "path", "url", "subagent_type", "skill"];

/** The input that a call is chiefly about: its command, path, URL or name. */
export function mainInput({ input }: Call): string | undefined {
  return MAIN_FIELDS.map((field) => input?.[field]).find((value) => typeof value === "string");
}

/** Throws a `SyntaxError` for anything but a JSON object. */
export function parseJsonObject(text: string): Input {
  const value: unknown = JSON.parse(text);
  if (!isRecord(value)) throw new SyntaxError("it must be an object in braces");
  return value;
}

/** A call on one line: a shell command as it is, any other after its tool's name. */
export function describeCall(call: Call): string {
  const input = Object.keys(call.input ?? {}).length > 0 ? JSON.stringify(call.input) : "";
  const argument = mainInput(call) ?? input;
  return call.tool === "Bash" ? argument : `${call.tool} ${argument}`.trimEnd();
}
