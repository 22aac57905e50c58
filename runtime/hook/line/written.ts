import { lastSegment } from "../../shell/commands/words.js";
import { textsOf } from "../command/invocation.js";
import { likelyOutput } from "../command/output.js";
import { pathFrom } from "./paths.js";
import type { Place, Run } from "./reading.js";

/** Remembers the files that a command writes, in case the line goes on to run one. `outputs` are its redirects'. */
export function noteWrites(outputs: readonly string[], run: Run | undefined, { reader: { written } }: Place): void {
  const paths = [...outputs, ...(run ? ownOutputs(run) : [])];
  const text = run && paths.length > 0 ? printedText(run) : undefined;
  for (const path of paths) {
    const earlier = written.has(path) ? written.get(path) : "";
    written.set(path, text === undefined || earlier === undefined ? undefined : `${earlier}${text}\n`);
  }
}

function ownOutputs({ invocation: { name, parse }, cwd }: Run): string[] {
  const operands = textsOf(parse.operands);
  const named = parse.options.flatMap(({ role, value }) => (role === "out" && value ? value.text : []));
  const downloaded = parse.program.downloads ? [...named, ...operands.map(lastSegment)] : [];
  return (name === "tee" ? operands : downloaded).map((file) => pathFrom(cwd, file));
}

function printedText({ invocation, stdin }: Run): string | undefined {
  const { name, args } = invocation;
  if (name === "echo") return likelyOutput(invocation).join(" ");
  return name === "tee" || (name === "cat" && args.length === 0) ? stdin?.text : undefined;
}
