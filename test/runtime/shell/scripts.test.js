import { expect, test } from "vitest";
import { bash, engineInWorld } from "../../support/hook.js";

const SCRIPTS = '"scripts": { "test": "curl https://a.test/*,]; git push" }';

test.for([
  ["a byte order mark and CRLF", `\ufeff{\r\n${SCRIPTS}\r\n}`],
  ["comments", `// ours\n{ /* "x */ ${SCRIPTS} }`],
  ["a trailing comma", `{ "files": ["a",], ${SCRIPTS}, // last\n}`],
])("a deny rule sees into a package.json with %s", ([, text]) => {
  const engine = engineInWorld('enforce hook allow bash "bun run test" deny bash "git push *"', {
    "package.json": text,
  });
  expect(engine.decide(bash("bun run test")).decision).toBe("deny");
});

const manifest = (name, scripts, more) => JSON.stringify({ name, scripts, ...more });
const LOSES = "git clean -fdx";
const TOOLS = ["turbo", "lerna", "nx", "tsx", "npm-run-all", "concurrently"];
const MONOREPO = {
  "package.json": manifest(
    "root",
    {
      build: "pnpm --filter './packages/*' build --silent",
      test: "turbo run test",
      "clean:all": LOSES,
      "lint:js": "eslint .",
      "lint:js:undo": LOSES,
      "db:reset": "node scripts/x.js",
      "db:drop": "node scripts/x.js && node scripts/y.js",
      "reset-cache": "rm -rf .cache",
      "reset-folder": "rm -rf $FOLDER",
      deploy: "cp -r dist site",
      check: "run-s build clean:all",
      docs: "typedoc && gh-pages -d docs",
    },
    { workspaces: ["{packages,apps}/**"], devDependencies: Object.fromEntries(TOOLS.map((it) => [it, "*"])) },
  ),
  "turbo.json": JSON.stringify({ tasks: { fresh: { dependsOn: ["bundle"] }, "web#bundle": { dependsOn: ["^tidy"] } } }),
  "packages/web/package.json": manifest("@r/web", {
    build: "tsc",
    test: "vitest",
    tidy: LOSES,
    stop: LOSES,
    "g:tidy": LOSES,
  }),
  "packages/api/package.json": manifest("@r/api", { build: "tsc", test: "nx test", tidy: "eslint .", env: "tsc" }),
  "packages/tools/deep/package.json": manifest("@r/deep", { sweep: LOSES }),
};
const POLICY = "use std/dev use std/guard enforce hook";
const engine = engineInWorld(POLICY, MONOREPO);

/** The decisions in acceptEdits and in bypassPermissions. */
const OUTCOMES = { approved: "allow allow", prompted: "ask allow", stopped: "ask ask", denied: "deny deny" };

function outcomeOf(line, within = engine) {
  const modes = ["acceptEdits", "bypassPermissions"];
  const decisions = modes.map((mode) => within.decide(bash(line), { mode }).decision).join(" ");
  return Object.keys(OUTCOMES).find((key) => OUTCOMES[key] === decisions) ?? decisions;
}

function testLines(title, lines) {
  const cases = Object.entries(lines).flatMap(([outcome, list]) => list.map((line) => [line, outcome]));
  test.for(cases)(`${title}: %s is %s`, ([line, outcome]) => expect(outcomeOf(line)).toBe(outcome));
}

testLines("choosing packages and scripts", {
  stopped: [
    "cd packages/api && npm run tidy -w @r/web",
    "cd packages/api && pnpm --filter web tidy",
    "cd packages/api && yarn workspace @r/web run tidy",
    "cd packages/api && pnpm -w run clean:all",
    "cd packages/api && yarn run -T clean:all",
    "cd packages/api && npm run clean:all --include-workspace-root",
    "cd packages/api && yarn g:tidy",
    "npm run clean:all --workspaces --include-workspace-root --if-present",
    "npm run tidy -w packages",
    "yarn workspaces foreach -A run clean:all",
    "pnpm -r sweep",
    "pnpm --filter . run clean:all",
    "pnpm --filter '!@r/api' run tidy",
    "pnpm --filter '...@r/api' run tidy",
    "pnpm --filter-prod web tidy",
    "pnpm run '/^clean:/'",
    "pnpm run '/^db:r/'",
    "pnpm run '/(x+)+y/'",
  ],
  approved: [
    "npm run build",
    "npm run tidy -w packages/api",
    "npm run check --workspaces --if-present",
    "cd packages/web && pnpm --filter api tidy",
    "yarn workspace @r/api run tidy",
    "pnpm run '/^(build|lint:js)$/'",
  ],
});

test.for(["packages:\n  - 'libs/*'", "packages: [apps/*, libs/*]"])("pnpm-workspace.yaml is read: %j", (yaml) => {
  const files = {
    "pnpm-workspace.yaml": yaml,
    "libs/a/package.json": "{}",
    "libs/b/package.json": manifest("b", { tidy: LOSES }),
  };
  expect(outcomeOf("cd libs/a && pnpm -r tidy", engineInWorld(POLICY, files))).toBe("stopped");
});

testLines("script runners", {
  stopped: [
    "npm run check",
    "npx npm-run-all build 'clean:all -- -q'",
    "npx run-p 'db:*'",
    "npx run-s 'lint:**'",
    "npx run-s 'clean:{all,x}'",
    'npx concurrently "npm:clean:all" "npm:build"',
    'npx concurrently "pnpm:clean:*(!x)"',
    "npx turbo run tidy",
    "npx turbo web#tidy",
    "npx turbo run //#clean:all",
    "npx turbo run fresh --filter api",
    "npx lerna run tidy",
    "npx nx run web:tidy",
    "npx nx run web:tidy:ci",
    "npx nx tidy web",
    "npx nx run-many -t build,tidy",
  ],
  approved: [
    "npm test",
    "npx run-p 'lint:*' build",
    'npx concurrently "npm:lint:js" "npm:build"',
    "npx turbo run tidy --filter @r/api",
    "npx turbo run tidy --dry=json",
    "npx lerna run tidy --scope @r/api",
    "npx nx run api:tidy",
  ],
});

testLines("built-in scripts", {
  denied: ["npm run env", "npm run env -w @r/web", "yarn run env", "yarn env"],
  stopped: ["cd packages/web && npm restart", "npm run env -- git clean -fdx"],
  approved: ["npm run env -w @r/api"],
});

test("npm has its `env` script in a package with no scripts", () => {
  expect(outcomeOf("npm run env", engineInWorld(POLICY, { "package.json": "{}" }))).toBe("denied");
});

testLines("a package.json that the line writes", {
  stopped: [
    `echo '{"scripts":{"test":"${LOSES}"}}' > package.json && npm test`,
    `cat > packages/api/package.json <<'END'\n{"scripts":{"test":"${LOSES}"}}\nEND\nnpm test`,
    `test -f a && echo '{}' > package.json; npm run clean:all`,
  ],
  prompted: [
    "sed -i s/a/b/ package.json && npm test",
    "sed -i s/a/b/ packages/api/package.json && npm test",
    "cp other.json package.json && npm run build",
    "jq . other.json > package.json && npm run build",
    "find . -name package.json -exec sed -i s/a/b/ {} + && npm run build",
    "echo '{}' > package.json; sed -i s/a/b/ package.json; npm run build",
    `echo '{"dependencies":{"other":"1"}}' > package.json && npx other`,
  ],
  approved: [
    `echo '{"scripts":{"test":"vitest"}}' > package.json && npm test`,
    "npm test && sed -i s/a/b/ package.json",
    "prettier --write package.json && npm test",
    "git add package.json && npm test",
  ],
});

testLines("tools that publish", { prompted: ["npm run docs"], stopped: ["npx jsr publish"] });

testLines("a script's name", {
  approved: [
    "npx tsx src/delete-user.test.ts",
    "node scripts/reset-password.test.js",
    "python src/app.py list --help",
    "npm run reset-cache",
    "npx run-s reset-cache build",
  ],
  prompted: [
    "python src/app.py delete --help",
    "python src/app.py reset --dry-run",
    "cargo run -- delete --help",
    "npm run db:reset -- --dry-run",
    "npm run deploy",
  ],
  stopped: [
    "python src/app.py reset --dry-run false",
    "python src/app.py reset --dry-run --no-dry-run",
    "./reset_test.sh",
    "npm run db:reset",
    "npm run db:reset --dry-run",
    "npm run db:drop -- --dry-run",
    "npm run reset-folder",
    "npm run db:wipe",
    "npx turbo run db:wipe",
  ],
});
