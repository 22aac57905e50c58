import type { Argument } from "../../argument.js";
import { isFlag, lastSegment, lists } from "../words.js";
import { attachedFile, lastOfCluster, operands, part } from "./operands.js";

const TARGET = "-t --target-directory";

/** `cp` and `mv` read their sources. All their paths count as written, and so does where each copy may land. */
export function copyAccesses(args: readonly Argument[]): { reads: Argument[]; writes: Argument[] } {
  const paths = operands(args);
  const named = args.flatMap((arg, at) =>
    isFlag(arg.text) && lists(TARGET, lastOfCluster(arg.text)) ? args.slice(at + 1, at + 2) : attachedFile(arg, TARGET),
  );
  const reads = named.length > 0 ? paths : paths.slice(0, -1);
  const target = named.at(-1) ?? paths.at(-1);
  const copies = target ? reads.flatMap((source) => copyInside(target, source)) : [];
  return { reads, writes: [...named, ...paths, ...copies] };
}

function copyInside(target: Argument, source: Argument): Argument[] {
  const name = lastSegment(source.text.replace(/\/$/, ""));
  return /^\.{0,2}$/.test(name) ? [] : [part(target, `${target.text.replace(/\/$/, "")}/${name}`)];
}
