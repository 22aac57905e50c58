import { posix } from "node:path";
import { expect, test } from "vitest";
import { buildDenials, denialOf } from "../../../compiler/hook/denials.js";
import { buildScreen } from "../../../compiler/hook/screen-data.js";
import { screensOut } from "../../../compiler/hook/screen.js";
import { readRecording, recordingNames } from "../../conformance/recordings.js";
import { virtualDisk } from "../../conformance/virtual-disk.js";
import world from "../../conformance/world.json";
import { intents } from "../../intent/cases.js";
import { bash, engineInWorld } from "../../support/hook.js";
import { HOME, ROOT, tableOf } from "../../support/policy.js";

const { reader, host } = virtualDisk({});
const fs = {
  lstatSync(path) {
    const isLink = Object.hasOwn(world.symlinks, posix.normalize(path));
    const isDirectory = reader.readDirectory(posix.normalize(path)) !== undefined;
    return { isSymbolicLink: () => isLink, isDirectory: () => isDirectory };
  },
  realpathSync: { native: (path) => host.realpath(path) },
};

function isScreenedOut(screen, { tool, input }) {
  return screensOut({ tool_name: tool, tool_input: input, cwd: ROOT }, screen, { home: HOME, root: ROOT }, fs);
}

const recorded = recordingNames().flatMap((name) => readRecording(name).flatMap((suite) => suite.calls));
const extra = [
  "docker rm x",
  "npm i x",
  "rm x -fr",
  "git push origin",
  "tool --env a deploy",
  "npm rum a deploy",
  "kubectl get namespace/a",
  "tool docs/guide.md",
].map(bash);
const calls = [
  ...new Map(
    [...recorded, ...intents.flatMap((it) => it.calls), ...extra].map((it) => [
      JSON.stringify([it.tool, it.input]),
      it,
    ]),
  ).values(),
];

const policies = [
  ...intents,
  {
    name: "respellings",
    source: 'enforce hook deny bash ["docker container *", "npm install *", "rm -rf *", "tool dep*"]',
  },
  {
    name: "inner stars",
    source:
      'enforce hook deny bash ["npm run * deploy *", "* --help", "kubectl * ns *", "git * main", "docker * rm *"]',
  },
  { name: "linked", source: 'enforce hook deny read "~/other/link-app/docs/**"' },
  {
    name: "broad",
    source: 'enforce hook allow bash "{ls,cat,git,make,rm,echo,npm} *" deny mcp "tracker" because "No."',
  },
];

test.for(policies)(
  "under $name, the engine is silent on whatever the screen keeps from it",
  { timeout: 60_000 },
  ({ source }) => {
    const screen = buildScreen(tableOf(source));
    const engine = engineInWorld(source);
    const kept = calls.filter((call) => isScreenedOut(screen, call));
    expect(kept.filter((call) => engine.hookAnswer(call)).map(({ input }) => input)).toEqual([]);
  },
);

test("what is denied without the engine, the engine denies too", { timeout: 60_000 }, () => {
  const decisions = intents.flatMap(({ source }) => {
    const [denials, engine] = [buildDenials(tableOf(source)), engineInWorld(source)];
    const denied = calls.filter(({ tool, input }) => denialOf({ tool_name: tool, tool_input: input }, denials));
    return denied.map((call) => engine.hookAnswer(call)?.decision);
  });
  expect(new Set(decisions)).toEqual(new Set(["deny"]));
});

test("everyday calls do not load the engine, unless they are logged", () => {
  const { source } = intents.find(({ name }) => name === "guard");
  const everyday = [
    ...[
      "npm test",
      "git status && git diff --stat | head -20",
      "cargo build --release 2>&1",
      `wc -l ${ROOT}/README.md`,
      "grep -n 'main()' src/index.ts",
    ].map(bash),
    { tool: "Read", input: { file_path: `${ROOT}/src/index.ts` } },
    { tool: "mcp__tracker__get_issue", input: {} },
  ];
  expect(everyday.filter((call) => !isScreenedOut(buildScreen(tableOf(source)), call))).toEqual([]);
  expect(buildScreen(tableOf('enforce hook log "x.jsonl"'))).toBeUndefined();
});
