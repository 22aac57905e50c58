// The values that `when` tests, as flags of `explain` and `eval` and as fields of `eval`'s lines.
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { type CallOptions, isRecord } from "../../runtime/call.js";
import type { Input } from "../../runtime/core/index.js";
import { parseJsonObject } from "../calls.js";
import { withValueAt } from "../policy/given.js";

type Given = Pick<CallOptions, "branch" | "env" | "context">;

export function withGivenFlags(command: Command): Command {
  return command
    .option("--branch <name>", "the git branch to take as checked out (default: the repository's)")
    .option("--env <name=value>", "a variable of the agent's environment; may repeat", addVariable)
    .option("--context <name=value|json>", "a value for `when context.NAME`; may repeat", addContext);
}

/** Variables are added to those of this process, which stands in for the agent. */
export function givenBy({ branch, env, context }: Given): Given {
  return { branch, context, env: env && { ...process.env, ...env } };
}

/** The fields of one of `eval`'s lines. They are added to the flags' values, and a `null` unsets a variable. */
export function readGiven({ branch, cwd, env, context }: Input, flags: CallOptions): CallOptions {
  return {
    branch: readText("branch", branch) ?? flags.branch,
    cwd: resolve(flags.cwd ?? ".", readText("cwd", cwd) ?? "."),
    env: { ...(flags.env ?? process.env), ...readObject("env", env) },
    context: { ...flags.context, ...readObject("context", context) },
  };
}

function readText(name: string, value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === "string") return value ?? undefined;
  throw new TypeError(`\`${name}\` must be a string`);
}

function readObject(name: string, value: unknown): Input | undefined {
  if (value === undefined || value === null || isRecord(value)) return value ?? undefined;
  throw new TypeError(`\`${name}\` must be an object`);
}

function splitPair(text: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Write it as NAME=value.");
  return [name, value];
}

function addVariable(text: string, earlier: Input | undefined): Input {
  const [name, value] = splitPair(text);
  return { ...earlier, [name]: value };
}

function addContext(text: string, earlier: Input | undefined): Input {
  if (!text.trimStart().startsWith("{")) {
    const [name, value] = splitPair(text);
    return withValueAt(earlier, name.split("."), value);
  }
  try {
    return { ...earlier, ...parseJsonObject(text) };
  } catch (cause) {
    throw new InvalidArgumentError(`It is not a JSON object: ${(cause as Error).message}`);
  }
}
