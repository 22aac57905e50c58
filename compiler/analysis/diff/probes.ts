/* Calls that may tell two sets of rules apart, the plainest first. */
import type { Call } from "../../../runtime/call.js";
import { WHOLE_TOOLS } from "../../../runtime/targets/claude/rows/format.js";
import { callOf } from "../../calls.js";
import { type Domain, isPathDomain, soleToolOf } from "../domain.js";
import { callsAbout, domainOfTool, toolsOf, withInput } from "../examples.js";
import { type DirectoryLayout, pathIn } from "../layout.js";

/** Texts that no rule is likely to match, for a rule about a whole tool. */
const SAMPLES: ReadonlyMap<Domain, (layout: DirectoryLayout) => string[]> = new Map([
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
  // The hook sees through a wrapper only to a rule, and `that` approves no word that is not known.
  (it) => `env ${it}`,
  (it) => `${it} $EXTRA`,
];

function somePaths({ root }: DirectoryLayout): string[] {
  return [`${root}/some-file`, "/some-directory/some-file"];
}

export function probesFor(domain: Domain, text: string, layout: DirectoryLayout): Call[] {
  if (domain === WHOLE_TOOLS) return toolProbes(text, layout);
  const tool = soleToolOf(domain) ?? domain;
  if (tool !== domain)
    return toolProbes(tool, layout).map((call) => withInput(call, { [domain.slice(tool.length + 1)]: text }));
  const calls = callsAbout(domain, text, layout, isPathDomain(domain) ? toolsOf(domain) : [domain]);
  if (domain === "Bash") return [...calls, ...DISGUISES.map((disguise) => callOf("bash", disguise(text)))];
  if (domain === "WebFetch") return [...calls, callOf("bash", `curl https://${text}/`)];
  if (!isPathDomain(domain)) return calls;
  // Each access bears on the other, and the shell heeds deny and allow rules for paths but not ask rules.
  const other = domain === "Read" ? "Edit" : "Read";
  const command = `${domain === "Read" ? "cat" : "echo x >"} ${pathIn(layout, text)}`;
  // The hook stops the removal of a folder for the sake of a path in it that an `edit` rule names.
  const removals = domain === "Edit" ? foldersAround(text).map((it) => `rm -r ${pathIn(layout, it)}`) : [];
  return [
    ...calls,
    ...callsAbout(other, text, layout, [other]),
    ...[command, ...removals].map((it) => callOf("bash", it)),
  ];
}

/** The nearest first. */
function foldersAround(path: string): string[] {
  const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
  return parent === "" ? [] : [parent, ...foldersAround(parent)];
}

function toolProbes(tool: string, layout: DirectoryLayout): Call[] {
  const domain = domainOfTool(tool);
  if (domain === undefined) return [{ tool, input: {} }];
  const texts = SAMPLES.get(domain)?.(layout) ?? ["some-name"];
  return texts.flatMap((text) => callsAbout(domain, text, layout, [tool]));
}
