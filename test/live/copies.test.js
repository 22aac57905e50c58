/* Copies against the real programs: a line is stopped exactly if it would take a denied file where no rule guards it. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { createEngine } from "../../runtime/index.js";
import { bash } from "../support/hook.js";
import { tableOf } from "../support/policy.js";
import { createProject } from "../support/project.js";

const table = tableOf('enforce hook deny read [".env", "./src/vault/**"]');
const SECRET = "KEY=hunter2";

const LAYOUTS = [".env", "src/.env", "src/api/.env", "src/vault/token"];
const SOURCES = [".", "./", "src", "src/", "./src"];
const PATTERNS = `.env ./.env /.env .env/ *.env */.env **/.env .e?v src/.env /src/.env src/* src/*/.env
  vault vault/ vault/* *vault* src/vault ./src/vault /vault api`.split(/\s+/);

/** Each leaves what it took, unpacked or not compressed, in `../out`. */
const COPIERS = {
  tar: (source, pattern) => `tar cf ../out --exclude='${pattern}' ${source}`,
  "tar, with the pattern last": (source, pattern) => `tar cf ../out ${source} --exclude='${pattern}'`,
  zip: (source, pattern) => `zip -qr0 ../out.zip ${source} -x other '${pattern}'`,
  rsync: (source, pattern) => `rsync -a --exclude '${pattern}' ${source} ../out`,
};

function open(file) {
  const project = createProject({ "src/index.js": "use(KEY);", [file]: SECRET });
  const engine = createEngine(table, { cwd: project.root, home: project.env.HOME });
  const run = (line) => spawnSync("sh", ["-c", line], { cwd: project.root, env: project.env, encoding: "utf8" });
  return {
    decide: (line) => engine.decide(bash(line), { mode: "bypassPermissions" }),
    leaks: (line) => run(`${line} >&2; grep -rl ${SECRET} ../out*; rm -r ../out*`).stdout !== "",
  };
}

test.sequential.for(Object.keys(COPIERS))("%s is stopped exactly if it takes a denied file", (name) => {
  const outcomes = LAYOUTS.flatMap((file) => {
    const { decide, leaks } = open(file);
    const lines = SOURCES.flatMap((source) => PATTERNS.map((pattern) => COPIERS[name](source, pattern)));
    return lines.map((line) => ({ file, line, isStopped: decide(line).decision !== "allow", leaks: leaks(line) }));
  });
  expect(outcomes.filter(({ isStopped, leaks }) => isStopped !== leaks).map((it) => JSON.stringify(it))).toEqual([]);
  expect(new Set(outcomes.map(({ leaks }) => leaks))).toEqual(new Set([true, false]));
});

test.sequential.for(["tar cf ../out ADVICE .", "zip -qr0 ../out.zip . ADVICE", "rsync -a ADVICE . ../out"])(
  "the advice for `%s` leaves the file out, and passes",
  (template) => {
    for (const file of LAYOUTS) {
      const { decide, leaks } = open(file);
      const [, advice] = /to leave it out, add `(.+?)`/.exec(decide(template.replace("ADVICE", "")).reason);
      const line = template.replace("ADVICE", advice);
      expect([line, decide(line).decision, leaks(line)]).toEqual([line, "allow", false]);
    }
  },
);
