/* Searches against the real programs: a line that the hook lets run never prints a denied file. */
import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { createEngine } from "../../runtime/index.js";
import { bash } from "../support/hook.js";
import { tableOf } from "../support/policy.js";
import { createProject } from "../support/project.js";

const table = tableOf('enforce hook allow bash all that reads deny read [".env", "*.pem", ".keys.json"]');
const SECRET = "KEY=hunter2";

const LAYOUTS = {
  "an ignored file": { ".gitignore": ".env\n", ".env": SECRET },
  "a file that is neither tracked nor ignored": { ".env": SECRET, "src/tls.pem": SECRET },
  "a file that a folder's own list brings back": {
    ".gitignore": "*.pem",
    "src/.gitignore": "!a.pem",
    "src/a.pem": SECRET,
  },
  "a file that `.ignore` brings back": { ".gitignore": "*.pem", ".ignore": "!a.pem", "src/a.pem": SECRET },
  "a hidden file that is brought back": { ".gitignore": "!.env", ".env": SECRET },
  "a hidden file of a known type": { ".keys.json": SECRET },
  "an ignored folder": { ".gitignore": "src/\n", "src/a.pem": SECRET },
};

const LINES = [
  "grep -rn KEY .",
  "grep -r KEY",
  "grep -r KEY . --exclude='**/.env' --exclude='*.{pem,json}'",
  "grep -r KEY . --exclude-dir='{src,.git}' --exclude-dir='**/src'",
  "rg -uu KEY . -g '!.env/' -g '!*.pem/'",
  "cd src && grep -R KEY ..",
  "tar c .",
  "tar cf - . | cat",
  "tar c . --exclude=.env --exclude=*.pem --exclude=*.json",
  "zip -r0 - . -x .env",
  "tar -czf - src . | gunzip",
  "rg KEY . -g '!target'",
  "grep -r KEY . --include='!a'",
  "git grep KEY",
  "git grep --untracked KEY",
  "find . -type f -not -path './.git/*' | xargs cat",
  ...[
    "",
    "--hidden",
    "-u --hidden",
    "--no-ignore --hidden",
    "--hidden --no-ignore",
    "-uu",
    "-t json",
    "-g '*'",
    "--iglob '*ENV*'",
    "--iglob '*env*' -g '!.env'",
    "--glob-case-insensitive -g '*ENV*'",
  ].flatMap((options) => [`rg ${options} KEY .`, `rg ${options} KEY src`]),
];

function open(files) {
  const project = createProject({ "src/index.js": "use(KEY);", ...files });
  const place = { cwd: project.root, env: project.env, encoding: "utf8" };
  execFileSync("sh", ["-c", "git init -q && git add -f src/index.js"], place);
  const engine = createEngine(table, { cwd: project.root, home: project.env.HOME });
  return {
    decide: (line) => engine.decide(bash(line), { mode: "bypassPermissions" }),
    run: (line) => spawnSync("sh", ["-c", line], place).stdout,
  };
}

test.sequential.for(Object.keys(LAYOUTS))("no search prints %s", (name) => {
  const { decide, run } = open(LAYOUTS[name]);
  const leaks = LINES.filter((line) => {
    const { decision, updatedInput } = decide(line);
    return decision === "allow" && run(updatedInput?.command ?? line).includes(SECRET);
  });
  expect(run(LINES[0])).toContain(SECRET);
  expect(leaks).toEqual([]);
});

test.sequential("a search is changed only if it would reach a denied file, and still finds the rest", () => {
  const { decide, run } = open(LAYOUTS["an ignored file"]);
  const isChanged = (line) => decide(line).updatedInput !== undefined;
  const untouched = ["rg KEY", "rg --hidden KEY", "git grep KEY", "grep -r KEY src", "grep -r --include='*.js' KEY ."];
  expect(untouched.filter((line) => isChanged(line) || decide(line).decision !== "allow")).toEqual([]);
  expect(["rg -uu KEY", "rg --no-ignore --hidden KEY"].map(isChanged)).toEqual([true, true]);
  expect(run(decide("grep -r KEY .").updatedInput.command)).toContain("use(KEY)");
});

test.sequential.for([
  "rg KEY . -g '!target'",
  "rg KEY . -g '*.{js,pem}'",
  "grep -r KEY . --include='*.js' --include='a.*'",
])("%s, with globs after its operands, runs without the denied file", (line) => {
  const { decide, run } = open({ "src/a.pem": SECRET });
  const { decision, updatedInput } = decide(line);
  expect(decision).toBe("allow");
  expect(run(updatedInput.command).trim()).toBe("./src/index.js:use(KEY);");
});
