/* Calls that may tell two sets of rules apart, the plainest first. */
import type { Call } from "../../../runtime/call.js";
import { WHOLE_TOOLS } from "../../../runtime/table/format.js";
import { callOf } from "../../calls.js";
import { type Domain, isPathDomain, soleToolOf } from "../domain.js";
import { callsAbout, domainOfTool, toolsOf, withInput } from "../examples.js";
import { pathIn, type World } from "../world.js";

/** Texts that no rule is likely to match, for a rule about a whole tool. */
const SAMPLES: ReadonlyMap<Domain, (world: World) => string[]> = new Map([
  ["Bash", () => ["some-command", "some-command $(other-command)", "ls"]],
  ["Read", somePaths],
  ["Edit", somePaths],
  ["WebFetch", () => ["example.com", "unlisted.example"]],
]);

/** Lines on which a command turns on its rule, though alone it is read-only or is stopped for the files that it names. */
const DISGUISES: readonly ((command: string) => string)[] = [
  (it) => `${it}\n${it}`,
  (it) => `CI=1 ${it}`,
  (it) => `xargs ${it}`,
];

function somePaths({ root }: World): string[] {
  return [`${root}/some-file`, "/some-directory/some-file"];
}

export function probesFor(domain: Domain, text: string, world: World): Call[] {
  if (domain === WHOLE_TOOLS) return toolProbes(text, world);
  const tool = soleToolOf(domain) ?? domain;
  if (tool !== domain)
    return toolProbes(tool, world).map((call) => withInput(call, { [domain.slice(tool.length + 1)]: text }));
  const calls = callsAbout(domain, text, world, isPathDomain(domain) ? toolsOf(domain) : [domain]);
  if (domain === "Bash") return [...calls, ...DISGUISES.map((disguise) => callOf("bash", disguise(text)))];
  if (!isPathDomain(domain)) return calls;
  // Each access bears on the other, and the shell heeds deny and allow rules for paths but not ask rules.
  const other = domain === "Read" ? "Edit" : "Read";
  const command = `${domain === "Read" ? "cat" : "echo x >"} ${pathIn(world, text)}`;
  return [...calls, ...callsAbout(other, text, world, [other]), callOf("bash", command)];
}

function toolProbes(tool: string, world: World): Call[] {
  const domain = domainOfTool(tool);
  if (domain === undefined) return [{ tool, input: {} }];
  const texts = SAMPLES.get(domain)?.(world) ?? ["some-name"];
  return texts.flatMap((text) => callsAbout(domain, text, world, [tool]));
}
