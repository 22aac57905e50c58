import { describe, expect, test } from "vitest";
import { CONTEXTUAL_KEYWORDS } from "../../../grammar/index.js";
import { bash, engineInWorld } from "../../support/hook.js";
import { codesOf, compileText, permissionsOf } from "../../support/policy.js";

const FILES = { "build/a.o": "", "lib/keep/a.ts": "", "infra/prod/main.tf": "", "deploy.py": "" };
const hooked = (source) => engineInWorld(`enforce hook\n${source}`, FILES);

describe.each([
  [
    'allow bash "kubectl *" deny bash "kubectl *" that [sends, destroys] when option "--context" != "dev"',
    {
      allow: [
        "kubectl apply -f a --context dev",
        "kubectl --context=prod apply -f a --context=dev",
        "timeout 9 kubectl --context dev apply -f a",
      ],
      deny: [
        "kubectl --context dev apply -f a --context prod",
        "kubectl exec web -- rm -r a --context dev",
        "sudo kubectl apply -f a",
        "kubectl --context prod cp a web:/a",
      ],
      ask: ['kubectl --context "$C" apply -f a', "kubectl --context dev apply -f a $MORE"],
    },
  ],
  [
    'allow bash all deny bash all except ["{git push,npm publish,ship} --dry-run *", "{ship,npm run ship --} --env dev *"]',
    {
      allow: ["git push --dry-run origin main", "npm publish --dry-run --json", "ship --env dev web --env dev -v"],
      deny: [
        "git push --dry-run --no-dry-run origin main",
        "git push --dry-run origin main --no-dry",
        "npm publish --dry-run --dry-run=false",
        "npm publish --dry-run false",
        "ship --dry-run --dry-run=0",
        "ship --env dev web --env prod",
        "ship --env dev web --env=prod",
        "ship --env dev web --en prod",
        "npm run ship -- --env dev --env prod",
      ],
    },
  ],
  [
    'allow bash "kubectl *" when option "--namespace" = "dev"',
    {
      allow: ["kubectl get pods -n dev", "kubectl -ndev get pods"],
      ask: ["kubectl get pods", "kubectl -n dev get pods -n prod"],
    },
  ],
  [
    'allow bash ["ship *", "python3 *"] deny bash all when option "--env" = "prod" deny bash "ship *" when option "--force" = true',
    {
      allow: [
        "ship --env dev",
        "ship --env prod --env dev",
        "ship --force=false",
        "ship --force --no-force",
        "python3 deploy.py --env dev",
      ],
      deny: ["ship --env prod", "ship --env=prod web", "ship --force web", "python3 deploy.py --env prod"],
      ask: ["ship --env dev --en prod"],
    },
  ],
  [
    'allow bash ["ship *", "git {commit,push} *", "npm run deploy *", "kubectl *"] with "--dry-run"',
    {
      allow: ["ship --dry-run", "ship -v --dry-run web", "git push -n", "npm run deploy -- --dry-run"],
      ask: [
        "ship --dry",
        "ship --dry-run=false",
        "ship --dry-run false",
        "ship --dry-run --no-dry-run",
        "ship --dry-run --no-dry",
        "git push -n --no-dry",
        "git push --dry-run false",
        "ship -m --dry-run",

        "ship -- --dry-run",
        "ship --dry-run $X",
        "ship # --dry-run",
        "ship --dry-run; ship",
        "git commit -m --dry-run",
        "kubectl exec web -- rm a --dry-run",
        "kubectl apply -f a --dry-run=client --dry-run=none",
      ],
    },
  ],
  [
    'allow bash "{rm,mv} *" when path = "./build/**"',
    {
      allow: ["rm -rf build", "rm build/*.o", "cd build && rm a.o", "rm build/a.o 2>/dev/null"],
      ask: [
        "rm build/a.o README.md",
        "rm -r build/../lib",
        "rm build/$X",
        "mv build/a.o lib/",
        "rm build/a.o > lib/log",
      ],
    },
  ],
  [
    'allow bash "rm *" deny bash "rm *" when path = "./lib/keep/**"',
    { allow: ["rm -r build", "rm lib/other"], deny: ["rm lib/keep/a.ts", "rm -r lib"], ask: ['rm "$F"'] },
  ],
  [
    'allow bash "curl *" when host = "api.github.com"',
    {
      allow: ["curl -s https://API.github.com:443/a"],
      ask: [
        "curl https://api.github.com@evil.test/",
        "curl -x evil.test https://api.github.com",
        "curl -K more https://api.github.com",
        "curl https://api.github.com $U",
      ],
    },
  ],
  [
    'allow bash "{terraform,make} *" deny bash all when cwd = "./infra/prod/**"',
    {
      allow: ["terraform plan", "(cd infra); make"],
      deny: ["cd infra && cd prod && make", "make -C infra/prod", "env -C infra/prod terraform apply"],
      ask: ['cd "$D" && terraform apply', "CDPATH=infra; cd prod && make", "CDPATH=infra cd prod && make"],
    },
  ],
  [
    'allow bash "make *" deny bash all when cwd = "~/other/**"',
    { allow: ["make -C build/.."], deny: ["make -C link-other/../other"] },
  ],
  [
    'allow bash "{ssh,scp,psql,curl} *" deny bash all when host = "prod.test"',
    {
      allow: ["ssh -o ConnectTimeout=5 b", "ssh -o HostName=dev.test b", "psql 'host=dev.test dbname=a'"],
      deny: [
        "ssh -o HostName=prod.test b",
        "ssh -J prod.test b",
        "scp -oHostName=prod.test a b:",
        "psql 'dbname=a host=prod.test'",
        "psql -d host=prod.test",
      ],
      ask: ["ssh -o ProxyJump=a b", "curl --connect-to ::prod.test: https://dev.test"],
    },
  ],
  [
    'allow bash "ship *" when env.SHIP_OK = 1 deny bash "drop *" when env.SAFE != true',
    { ask: ["SHIP_OK=1 ship", "export SHIP_OK=1; ship", "env SHIP_OK=1 ship"], deny: ["SAFE=true drop"] },
  ],
])("%s", (source, expected) => {
  const engine = hooked(source);
  const cases = Object.entries(expected).flatMap(([decision, lines]) => lines.map((line) => [line, decision]));
  test.each(cases)("%s is %s", (line, decision) => {
    expect(engine.decide(bash(line), { env: {} }).decision).toBe(decision);
  });
});

test.each([
  ["> 100", [101, "100.5", "1e3", [1, 500]], [100, -200, null, undefined, []], ["$500", "", true, { cents: 1 }]],
  ["<= 0", [0, -1], [0.1], ["none"]],
  ["= 5", [5, "5.0"], [6, "five"], []],
  ["!= 5", [6, "five", undefined], [5, "05"], []],
  ["= false", [false, "false"], [true, 0], []],
])("`%s` holds, fails or is in doubt", (test_, holds, fails, doubts) => {
  const engine = hooked(`allow mcp "pay" deny mcp "pay" when input.order.amount ${test_}`);
  const decide = (amount) => engine.decide({ tool: "mcp__pay__refund", input: { order: { amount } } }).decision;
  expect([holds, fails, doubts].map((values) => values.map(decide))).toEqual([
    holds.map(() => "deny"),
    fails.map(() => "allow"),
    doubts.map(() => "ask"),
  ]);
});

test.for([
  ['allow mcp "pay" when input.to != "*@evil.test"', { to: ["a@ok.test", "b@evil.test"] }, "ask"],
  ['allow mcp "pay" when input.to = "*@ok.test"', { to: ["a@ok.test", "b@ok.test"] }, "allow"],
  ['allow mcp "pay" when input.to = "acme"', { to: "acme\n" }, "ask"],
  ['allow mcp "pay" when input.items.price < 100', { items: [{ price: 1 }, {}] }, "ask"],
  ['allow mcp "pay" deny mcp "pay" "refund" when input.env = "prod"', { env: ["dev", "prod"] }, "deny"],
  ['allow mcp "pay" deny mcp "pay" "refund" when input.env = "prod"', { env: " prod" }, "deny"],
  ['allow mcp "pay" deny mcp "pay" when input.items.env != "dev"', { items: [{ env: "dev" }, {}] }, "deny"],
])("under `%s`, every item and every form of %j counts", ([source, input, decision]) => {
  expect(hooked(source).decide({ tool: "mcp__pay__refund", input }).decision).toBe(decision);
});

test("a context's value is read, is not known or is refused, and is never taken to be absent", () => {
  const engine = hooked('allow mcp "pay" deny mcp "pay" when context.user.role = "guest"');
  const decide = (context) => engine.decide({ tool: "mcp__pay__refund", input: {} }, { context }).decision;
  class Guest {
    get role() {
      return "guest";
    }
  }
  const hidden = [new Map([["role", "guest"]]), Promise.resolve({ role: "guest" }), () => ({ role: "guest" })];
  expect([new Guest(), ...hidden, {}].map((user) => decide({ user }))).toEqual(["deny", "ask", "ask", "ask", "allow"]);
  for (const context of [new Guest(), ...hidden]) expect(() => decide(context)).toThrow("must be a plain object");
});

test("Grep leaves out the files of a read rule that Claude Code does not apply", () => {
  const grep = (source, input) => hooked(source).decide({ tool: "Grep", input: { pattern: "a", ...input } });
  const conditional = 'deny read "./infra/prod/**" when mode = default';
  expect(grep(conditional)).toMatchObject({ decision: "allow", updatedInput: { glob: "!{prod}" } });
  expect(grep('ask read "*.tf"')).toMatchObject({ decision: "allow", updatedInput: { glob: "!{main.tf}" } });
  expect(grep(conditional, { glob: "*.tf" }).decision).toBe("deny");
  expect(grep(conditional, { path: "lib" })).not.toHaveProperty("updatedInput");
  expect(grep('deny read "./infra/prod/**"')).not.toHaveProperty("updatedInput");
});

test("a nested field of JSON text is not known, since a server may parse the text", () => {
  const engine = hooked('allow mcp "pay" deny mcp "pay" when input.order.amount > 100');
  const decide = (order) => engine.decide({ tool: "mcp__pay__refund", input: { order } }).decision;
  expect([' {"amount": 500}', '[{"amount": 500}]', "A-17"].map(decide)).toEqual(["ask", "ask", "allow"]);
});

test.each([
  ['when not branch = "a"', "write `!=`"],
  ["when input.n > 1,000", "without commas"],
  ["when input.items[0].n > 1", "input.items.0.n"],
])("the mistake in `%s` is named", (clause, help) => {
  const [first] = compileText(`enforce hook deny bash "a" ${clause}`).diagnostics;
  expect(first.help).toContain(help);
});

test("a decision names the condition's value, but not a secret", () => {
  const engine = hooked('deny bash "ship *" when branch = "main" and env.API_TOKEN = "*"');
  const { reason } = engine.decide(bash("ship"), { branch: "main", env: { API_TOKEN: "hunter2" } });
  expect(reason).toContain("as branch is `main` and env.API_TOKEN is given");
});

test("where the hook does not run, no conditional rule leaves an approval behind", () => {
  const source = `enforce hook
    allow bash ["git push *", "make *"] deny bash "git push *" when branch = "main"
    allow bash "npm publish *" with "--dry-run" allow bash "rm *" when path = "./build/**"
    allow mcp "pay" ask mcp "pay" "refund" when input.amount > 100`;
  expect(permissionsOf(source)).toEqual({ allow: ["Bash(make *)"] });
});

test.each([
  ['deny bash "a" when branch = "main"', "needs-hook", "add `enforce hook`"],
  ['allow bash "a" with "--dry-run"', "needs-hook", "add `enforce hook`"],
  ["allow bash all that reads", "needs-hook", "add `enforce hook`"],
  ['ask tool "Agent" when input.a.b = "c"', "needs-hook", "add `enforce hook`"],
  ["enforce hook allow bash all that destroy", "unknown-activity", "did you mean `destroys`?"],
  ['enforce hook deny bash all when brnach = "a"', "unknown-field", "did you mean `branch`?"],
  ['enforce hook deny bash all when folder = "a"', "unknown-field", "did you mean `cwd`?"],
  ["enforce hook deny bash all when CI = true", "unknown-field", "did you mean `env.CI`?"],
  ["enforce hook deny bash all when env = true", "unknown-field", "did you mean `env.NAME`?"],
  ["enforce hook deny bash all when mode = paln", "unknown-mode", "did you mean `plan`?"],
  ['enforce hook deny bash all when target = "codx"', "unknown-target", "did you mean `codex`?"],
  ["enforce hook deny bash all when branch > 1", "invalid-condition", "compare it with `=`"],
  ['enforce hook deny tool all when input.n > "1"', "invalid-condition", "without quotes"],
  ['enforce hook deny bash all when option "context" = "a"', "invalid-condition", "with its dashes"],
  ['enforce hook deny read all when host = "a.test"', "invalid-condition", "belongs to rules for"],
  ['enforce hook deny bash all when host = "https://a.test"', "invalid-pattern", "write `a.test`"],
  ['enforce hook deny bash all when cwd = "../a"', "invalid-path", "from home"],
  ['test "t" { expect ask bash "a" when branch != "a" }', "invalid-condition", "write `=`"],
  ['test "t" { expect ask bash "a" when mode = "plan" }', "invalid-condition", "with `in`"],
])("%s is %s", (source, code, help) => {
  expect(compileText(source).diagnostics).toMatchObject([{ code, help: expect.stringContaining(help) }]);
});

test.each([...CONTEXTUAL_KEYWORDS, "branch", "cwd", "option", "reads"])("`%s` is still a name", (name) => {
  const source = `let ${name} = "x"\ndeny mcp "db" ${name}\nask bash ${name}\ndeny mcp "wiki" ${name}`;
  expect(codesOf(source)).toEqual([]);
  expect(permissionsOf(source)).toEqual({ deny: ["mcp__db__x", "mcp__wiki__x"], ask: ["Bash(x)"] });
});
