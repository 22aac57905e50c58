import { expect, test } from "vitest";
import { importSettings } from "../../../compiler/index.js";
import { found } from "../../support/checks.js";
import { codesOf, engineOf, ROOT } from "../../support/policy.js";

const scripts = { deploy: "", "db:reset": "", test: "", "test:unit": "" };
const files = {
  [`${ROOT}/package.json`]: JSON.stringify({ scripts }),
  [`${ROOT}/Makefile`]: "deploy: build\n\tship\ndocs\\:html:\n\tsphinx\n",
  [`${ROOT}/Taskfile.yml`]: "includes:\n  docs: ./docs\ntasks:\n  ship:\n    cmds: [a]\n",
  [`${ROOT}/node_modules/acme/base.perm`]: 'deny bash "npm run deploy:*"',
};
const findings = (policy) => found("misplaced-colon", policy, { files });

test.each([
  "./deploy.sh",
  "bash deploy.sh",
  "yarn publish",
  "pnpm publish",
  "mycli wipe",
  "kubectl delete ns",
  "make deploy",
  "just deploy",
  "task ship",
  "npm run deploy",
  "npm run db:reset",
  "php artisan migrate:fresh",
])("`%s:*` does not build", (command) => {
  expect(codesOf(`deny bash "${command}:*"`, { files })).toEqual(["misplaced-colon"]);
  expect(findings(`deny bash "${command}:*"`)[0].help).toContain(`\`${command} *\``);
});

test("the habit is found before further words too", () => {
  expect(findings('deny bash "mycli wipe:* --all"')).toMatchObject([
    { severity: "error", help: expect.stringMatching(/`mycli wipe \* --all`.*`mycli wipe:\*\* --all`/) },
  ]);
});

test.each(["npm run test", "npm run other", "rake db", "docker run ubuntu", "git push origin main", "chown root"])(
  "`%s:*` may be meant, so it builds, and `check` gives both spellings",
  (command) => {
    expect(codesOf(`deny bash "${command}:*"`, { files })).toEqual([]);
    expect(findings(`deny bash "${command}:*"`)).toMatchObject([
      {
        severity: "warning",
        help: `write \`${command} *\` for that command, or \`${command}:**\` if the colon is meant`,
      },
    ]);
    expect(findings(`allow bash "${command}:*"`)).toEqual([]);
  },
);

test.each([
  'deny bash ["npm run db:*", "yarn db:*", "make docs:*", "task docs:*", "php artisan db:*"]',
  'deny bash ["curl https:*", "curl http://localhost:*", "git push * :*", "scp * me@host:*"]',
  'deny bash ["npm run deploy *", "npm run deploy:*"]',
  'deny bash "mycli wipe:**"',
])("the colon is meant in %s", (policy) => {
  expect(findings(policy)).toEqual([]);
});

test("one project's scripts do not refuse a package's rule", () => {
  expect(codesOf('use "acme/base.perm"', { files })).toEqual([]);
});

test.each(["", "enforce hook"])("`:**` is a colon and any text, beside %j", (hook) => {
  const engine = engineOf(`${hook} deny bash "mycli db:**"`);
  const decide = (command) => engine.decide({ tool: "Bash", input: { command } }).decision;
  expect([decide("mycli db:drop --all"), decide("mycli db")]).toEqual(["deny", "ask"]);
});

test("import keeps a colon that is meant", () => {
  const { source } = importSettings(JSON.stringify({ permissions: { deny: ["Bash(mycli db:**)"] } }));
  expect(source).toBe('deny bash "mycli db:**"\n');
});
