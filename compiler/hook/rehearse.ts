import type { Rule } from "../../runtime/call.js";
import { buildTable } from "../table/build.js";
import { packTable, unpackTable } from "./packed-table.js";
import { buildProgram, nativeEntries } from "./program.js";
import { readRequest } from "./request.js";
import { respond } from "./respond.js";

const RULES = {
  deny: ["Bash(git push -f *)", "Read(.env*)"],
  ask: ["Bash(make deploy *)"],
  allow: ["Bash(make *)", "Edit(/src/**)"],
};

const LINES = [
  "make test && git status | head -5",
  "bash -c 'git -C src push -uf'; cat .env",
  'for f in a b; do (cd . && make "$f" 2>&1 > /dev/null); done',
  'if [ -f a ]; then echo "$(git log -1)"; fi',
];

/** V8 compiles a function when it is first called, so typical calls are made before the bytecode is saved. */
export function rehearse(): void {
  const rules = (["deny", "ask", "allow"] as const).flatMap((effect) =>
    RULES[effect].map((native): Rule => ({ effect, native, source: "project" })),
  );
  const hook = buildProgram(rules.flatMap(nativeEntries), { runners: [] });
  const table = unpackTable(packTable({ ...buildTable(rules, { permissions: {} }), hook }));
  const calls = [
    ...LINES.map((command) => ["Bash", { command }]),
    ...["Read", "Edit"].map((tool) => [tool, { file_path: "src/a" }]),
  ];
  for (const [tool_name, tool_input] of calls)
    respond(table, readRequest(JSON.stringify({ tool_name, tool_input })), "");
}
