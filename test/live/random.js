/* Random policies and calls. Both draw on one small vocabulary, so that the calls keep landing on the rules' edges. */
import fc from "fast-check";
import { absolute, bash, mcp, read, skill, subagent, webFetch, write } from "./calls.js";

const one = (...values) => fc.constantFrom(...values);
const words = (text) => one(...text.split(" "));
const often = (arbitrary, otherwise) => fc.oneof({ arbitrary, weight: 3 }, fc.constant(otherwise));
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(""), weight: 2 }, arbitrary);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.filter(Boolean).join(" "));
const quoted = (text) => text.map((it) => `'${it}'`);
const value = (text) =>
  fc.oneof(
    quoted(text),
    fc.array(quoted(text), { minLength: 1, maxLength: 3 }).map((all) => `[${all.join(", ")}]`),
  );
const keyword = (word, ...rest) => joined(fc.constant(word), ...rest);

const program = one(
  "git push",
  "git commit",
  "git log",
  "npm test",
  "npm run db:migrate",
  "make",
  "cat",
  "rm",
  "touch",
);
const flag = words("--force -f -v");
const operand = words("origin main build README.md .env secrets/key.pem src/index.ts /srv/data/table.csv link-env");
const argument = fc.oneof(flag, operand, one('"a b"', '"f(x), y"', "*.txt"));
const command = joined(
  program,
  fc.array(argument, { maxLength: 3 }).map((all) => all.join(" ")),
);
const commandPattern = fc.oneof(
  { arbitrary: joined(program, often(fc.constant("*"), "")), weight: 4 },
  joined(program, argument, one("", "*")),
  joined(program, fc.constant("*"), argument),
  one("git *", "npm run db:*", "ma*", "* --force", "git * main *"),
);

const GLUE = [
  "$1 && $2",
  "$1; $2",
  "$1 | $2",
  "$1 || $2",
  "$1\n$2",
  "($1)",
  "echo $$($1)",
  "for n in a b; do $1; done",
];
const WRAPPED = ["timeout 5 $1", "CI=1 $1", "NODE_ENV=test $1", "sudo $1", "env $1", "sh -c '$1'", "cd src && $1"];
const REDIRECTED = ["$1 > out.txt", "$1 2>&1", "$1 >> .env", "$1 > /dev/null"];
const line = fc
  .tuple(fc.oneof(fc.constant("$1"), one(...GLUE, ...WRAPPED, ...REDIRECTED)), command, command)
  .map(([shape, first, second]) => `${first}\0${second}`.replace(/(.*)\0(.*)/, shape));

const pathPattern = one(
  ...".env .env* *.md *.ts secrets secrets/** src/** src/*.ts **/util/** packages/*/.env docs/ ** *".split(" "),
  ..."./src/** ./.env ./docs/*.md ./** ./packages/** ./app/(auth)/** ~/.ssh/** ~/other/** ~/** /srv/** /tmp/*".split(
    " ",
  ),
  "docs/My Notes.md",
);
const pathException = words(".env.example .env.local README.md *.md index.ts math.ts src/index.ts packages/api/.env");
const folder = words(
  ". src src/util docs secrets packages/api packages/api/src app/(auth) link-other ~/other ~/.ssh /srv/data /tmp",
);
const fileName = words(".env .env.example .env.local README.md index.ts math.ts key.pem NOTES.MD");
const path = fc.oneof(
  { arbitrary: fc.tuple(folder, fileName).map((parts) => parts.join("/")), weight: 6 },
  one("link-env", "link-key", "docs/My Notes.md", ".vscode/tasks.json"),
);

const server = words("tracker my-db");
const mcpTool = words("get_issue get_pull close_issue");
const agentName = words("Explore Plan general-purpose");
const SKILLS = ["deploy", "deploy-prod", "review"];

/** A skill asks only if it grants itself a tool. */
export const SKILL_FILES = Object.fromEntries(
  SKILLS.map((name) => [
    `.claude/skills/${name}/SKILL.md`,
    `---\ndescription: ${name}\nallowed-tools: Bash(unused)\n---\nWait.\n`,
  ]),
);

const withClause = keyword("with", value(flag));
const condition = one("when agent = 'reviewer'", "when agent != 'reviewer'");
const pathRule = (subject) => keyword(subject, value(pathPattern), seldom(keyword("except", value(pathException))));

const selector = fc.oneof(
  { arbitrary: keyword("bash", value(commandPattern)), weight: 6 },
  { arbitrary: keyword("bash", quoted(joined(program, fc.constant("*"))), withClause, seldom(withClause)), weight: 3 },
  keyword("bash", value(commandPattern), keyword("except", quoted(commandPattern))),
  keyword("bash", value(commandPattern), condition),
  { arbitrary: pathRule("read"), weight: 4 },
  { arbitrary: pathRule("edit"), weight: 4 },
  keyword(
    "fetch",
    value(words("example.com *.example.com api.*.test EXAMPLE.org")),
    seldom(one("except 'a.example.com'")),
  ),
  keyword("mcp", quoted(server), often(value(fc.oneof(mcpTool, words("get_* *_issue"))), "")),
  keyword("agent", value(agentName)),
  keyword("skill", value(one(...SKILLS, "deploy*"))),
  keyword("tool", quoted(words("WebSearch Web* Write mcp__*__close_issue"))),
  one("tool 'Agent' when input.model = 'opus'", "tool 'Bash' when input.run_in_background = 'true'"),
  keyword("native", quoted(one("Bash(make:*)", "Read(/docs/**)", "Edit(/out.txt)", "WebFetch(domain:example.com)"))),
  joined(words("bash read edit fetch mcp agent skill"), fc.constant("all")),
);

const rule = joined(words("allow allow ask deny"), selector, seldom(fc.constant("because 'It is the rule.'")));
const setting = one(
  "directory '../other'",
  "directory '/srv/data'",
  "disable bypassPermissions",
  "set blockReadsOutsideWorkingDirectories = true",
  "set blockWritesOutsideWorkingDirectories = true",
);

export const statements = fc.array(fc.oneof({ arbitrary: rule, weight: 20 }, setting), {
  minLength: 8,
  maxLength: 20,
  size: "max",
});

const commonCall = fc.oneof(
  { arbitrary: line.map((it) => bash(it)), weight: 10 },
  { arbitrary: path.map((it) => read(it)), weight: 4 },
  { arbitrary: path.map((it) => write(it)), weight: 4 },
  words("example.com a.example.com b.a.example.com api.v1.test Example.ORG:8443").map((host) =>
    webFetch(`https://${host}/x`),
  ),
  fc.tuple(server, mcpTool).map((names) => mcp(...names)),
  fc.tuple(agentName, one({}, { model: "opus" })).map((task) => subagent(...task)),
  one(
    { tool: "WebSearch", input: { query: "permissions" } },
    { tool: "Bash", input: { command: "make", run_in_background: true } },
  ),
);
const search = fc
  .tuple(words("Grep Glob"), words(". src docs secrets packages link-other ~/.ssh /srv/data"))
  .map(([tool, where]) => ({ tool, input: { pattern: "text", path: absolute(where) } }));

/** A session that has the search tools has no skills. */
export function calls(length) {
  const many = (rare) =>
    fc.array(fc.oneof({ arbitrary: commonCall, weight: 12 }, rare), { minLength: length, maxLength: length });
  return fc.oneof(many(search), many(one(...SKILLS).map(skill)));
}

export const subagentCalls = fc.array(
  command.map((it) => bash(it, { agent: "reviewer" })),
  { minLength: 4, maxLength: 4 },
);
