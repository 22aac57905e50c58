import { describe, expect, test } from "vitest";
import { check, fixed, found } from "../../support/checks.js";
import { ROOT } from "../../support/policy.js";

/** For each check: dead rules, each with the deny rules that `--fix` makes of it, and look-alikes that work. */
const CASES = {
  "unknown-tool": {
    dead: [["bash(rm *)", "Bash(rm *)"], ["WebFecth", "WebFetch"], ["mcp_db_drop"]],
    sound: ["Task", "Task(Explore)", "CronCreate", "mcp__db", "Web*", "*"],
  },
  "wrong-path-tool": {
    dead: [
      ["Write(.env)", "Edit(.env)"],
      ["Grep(secrets/**)", "Read(secrets/**)"],
      ["MultiEdit(a)", "Edit(a)"],
      ["Write(!a)"],
      ["Write(C:\\keep\\*.json)", "Edit(C:\\keep\\*.json)"],
    ],
    sound: ["Write", "Write(*)", "Grep(output_mode:content)"],
  },
  "single-slash": {
    dead: [
      ["Edit(/etc/**)", "Edit(//etc/**)"],
      ["Read(/Users/me/x)", "Read(//Users/me/x)"],
    ],
    sound: ["Edit(/src/**)", "Edit(//etc/**)", "Edit(/etcetera)", "Bash(/usr/bin/x *)"],
  },
  "unmatchable-path": {
    dead: [
      ["Read($HOME/.ssh/**)", "Read(~/.ssh/**)"],
      ["Read(${CLAUDE_PROJECT_DIR}/keys)", "Read(/keys)"],
      ["Read(*.{pem,key})", "Read(*.pem)", "Read(*.key)"],
      ["Edit(C:\\Users\\me)", "Edit(//c/Users/me)"],
      ["Edit(//C:/Users/me)", "Edit(//c/Users/me)"],
      ["Edit(./src\\keys)", "Edit(./src/keys)"],
      ["Read(../secrets/**)"],
      ["Read(~me/x)"],
      ["Read(a[b)"],
    ],
    sound: ["Read(//srv//**)", "Read(a\\.b)", "Read(\\[draft\\])", "Read({id}/x)", "Read($layout.tsx)", "Read(a..b)"],
  },
  "invalid-domain": {
    dead: [
      ["WebFetch(example.com)", "WebFetch(domain:example.com)"],
      ["WebFetch(https://example.com/*)", "WebFetch(domain:example.com)"],
      ["WebFetch(domain: example.com)", "WebFetch(domain:example.com)"],
      ["WebFetch(domain:example.com/docs)"],
      ["WebFetch(domain:localhost:3000)"],
    ],
    sound: ["WebFetch", "WebFetch(*)", "WebFetch(domain:*.a.com)", "WebFetch(domain:[::1])"],
  },
  "malformed-rule": { dead: [["Bash(rm *"], ["Read(.env:*)"], ["WebSearch(**)"]], sound: ["Read(*)"] },
  "ignored-glob": {
    dead: [["Agent(review-*)"], ["Skill(deploy*)"]],
    sound: ["mcp__*", "Skill(deploy *)", "Agent(model:op*)"],
  },
  "ignored-pattern": {
    dead: [
      ["Read(file_path=**/.env)", "Read(**/.env)"],
      ["Bash(command=rm -rf *)", "Bash(rm -rf *)"],
      ['Edit(path="a/**")', "Edit(a/**)"],
      ["Agent(subagent_type=Plan)", "Agent(Plan)"],
      ["WebSearch(domain:a.com)"],
      ["mcp__db(drop)"],
      ["WebSearch(news)"],
      ["Bash(command:rm *)", "Bash(rm *)"],
      ["Bash(make )", "Bash(make)"],
    ],
    sound: [
      "Agent(Explore)",
      "Agent(subagent_type:Plan)",
      "Bash(FOO=1 make *)",
      "Read(year=2020/**)",
      "Bash( make *)",
      "Bash(command:*)",
      "Bash(run_in_background:true)",
    ],
  },
  "misplaced-colon": {
    dead: [
      ["Bash(git:* push)", "Bash(git * push)"],
      ["Bash(git push:* --force)", "Bash(git push * --force)"],
      ["Bash(git add:.:*)", "Bash(git add .:*)"],
      ["Bash(dd if=:*)", "Bash(dd if=*)"],
      ["Bash(rm -rf /*:*)", "Bash(rm -rf /*)"],
      ["Bash(git push * :*)", "Bash(git push * :**)"],
      ["Bash(curl http://localhost:*)", "Bash(curl http://localhost*)"],
    ],
    sound: [
      "Bash(git push:*)",
      "Bash(npm run db:drop:*)",
      "Bash(npm run test:* --watch)",
      "Bash(rake db:drop)",
      "Bash(curl http://localhost:*/x)",
      "Bash(scp me@host:* *)",
      "Bash(git push * *:main)",
      "Bash(rm -rf /:*)",
      "Bash(timeout:5*)",
    ],
  },
  "shell-fragment": {
    dead: [["Bash(do *)"], ["Bash(fi)"], ["Bash(for f:*)"]],
    sound: ["Bash(docker *)", "Bash(ifconfig)", "Bash(do-release *)"],
  },
  "compound-rule": {
    dead: [["Bash(tox * && just *)"], ["Bash(* > /dev/sd*)"], ["Bash(curl *|bash*)"]],
    sound: ['Bash(grep "a|b" *)', "Bash(echo 'a && b')", "Bash(find . -exec x {} \\;)"],
  },
};

const denying = (...deny) => JSON.stringify({ permissions: { deny } });

describe.each(Object.entries(CASES))("%s", (slug, { dead, sound }) => {
  test.each(dead)("deny %s is an error, and the only finding", (rule) => {
    expect(check(denying(rule))).toMatchObject([{ code: slug, severity: "error" }]);
  });

  test.each(dead)("deny %s is fixed only where its meaning is plain", (rule, ...meant) => {
    expect(JSON.parse(fixed(denying(rule))).permissions.deny).toEqual(meant.length > 0 ? meant : [rule]);
  });

  test.each(sound)("deny %s passes", (rule) => {
    expect(check(denying(rule)).filter(({ severity }) => severity !== "info")).toEqual([]);
  });
});

test("a dead allow rule is a warning, and no fix brings it to life", () => {
  const allow = [
    "Write(src/**)",
    "Read(/etc/**)",
    "Read($HOME/x)",
    "WebFetch(a.com)",
    "bash(make *)",
    "mcp__*",
    "Bash(git:* log)",
  ];
  expect(check({ allow }).map(({ severity, fix }) => [severity, fix])).toEqual(allow.map(() => ["warning", undefined]));
});

test("wrong-path-tool: beside its working twin the guard is not broken, and the fix removes it", () => {
  const text = denying("Write(.env)", "Edit(.env)");
  expect(found("wrong-path-tool", text)).toMatchObject([{ severity: "warning" }]);
  expect(fixed(text)).toBe(denying("Edit(.env)"));
});

test("single-slash: the project's own folder is meant where there is one, but not in user settings", () => {
  const files = { [`${ROOT}/bin/run`]: "" };
  expect(found("single-slash", denying("Edit(/bin/**)"), { files })).toEqual([]);
  expect(found("single-slash", denying("Edit(/bin/**)"), { files, source: "user" })[0].message).toContain("~/.claude");
  expect(check('deny edit ["/etc/**", "./tmp/**"]')).toEqual([]);
});

test("compound-rule: a guard that matches one shape of line is a warning that names the better rule", () => {
  expect(check({ deny: ["Bash(curl * | sh)"] })).toMatchObject([
    { severity: "warning", help: expect.stringContaining("`Bash(sh)`") },
  ]);
  expect(check('deny bash "curl * | sh"')[0].help).toContain('`deny bash "sh"`');
});

test("unmatchable-command: finds what no pattern approves, and leaves what an example cannot tell", () => {
  const dead = ["Bash(source:*)", "Bash($HOME/bin/x *)", "Bash(cp -r *)"];
  const sound = ["Bash(source a.sh)", "Bash(node -e ' *)", "Bash(cat /srv/app/*)", "Bash(timeout *)", "Bash(rm *)"];
  expect(found("unmatchable-command", { allow: [...dead, ...sound] })).toHaveLength(dead.length);
  expect(found("unmatchable-command", { allow: sound })).toEqual([]);
});

test.each([
  ['deny bash "git push:*"', 'deny bash "git push *"'],
  ["deny native 'Write(.env)'", 'deny native "Edit(.env)"'],
  ['deny tool "Webfetch"', 'deny tool "WebFetch"'],
  ['deny bash "{git,gh}:*"', 'deny bash "{git,gh}:*"'],
])("in a policy, %s is an error and becomes %s", (policy, expected) => {
  expect(check(policy)).toMatchObject([{ severity: "error" }]);
  expect(fixed(policy)).toBe(expected);
});

test("misplaced-colon: a colon that may be part of a name is a warning, and is not fixed", () => {
  const [finding] = check(denying("Bash(rake db:* --trace)"));
  expect([finding.code, finding.severity, finding.fix]).toEqual(["misplaced-colon", "warning", undefined]);
});

test("a policy's script names keep their colons", () => {
  expect(check('allow bash ["npm run test:*", "rake db:*", "pnpm lint:*"]')).toEqual([]);
});

describe("unknown-key", () => {
  test.each([
    ['{"permissions": {"denny": ["WebFetch"]}}', "error"],
    ['{"permisions": {"deny": ["WebFetch"]}}', "error"],
    ['{"deny": ["WebFetch"]}', "error"],
    ['{"permissions": {"read": {"deny": [".env"]}}}', "error"],
    ['{"permissions": {"alow": ["WebFetch"]}}', "warning"],
    ['{"permissions": {"__proto__": true}}', "warning"],
    ['{"allowedTools": ["Bash"]}', "warning"],
    ["set colour = true", "warning"],
  ])("%s: %s", (text, severity) => {
    expect(check(text)).toMatchObject([{ code: "unknown-key", severity }]);
  });

  test("Claude Code's other settings pass", () => {
    expect(check('{"model": "opus", "env": {}, "someNewKey": 1, "hooks": {}}')).toEqual([]);
  });

  test("only a list of guards is renamed, and not over another", () => {
    expect(fixed('{"permissions": {"denny": [], "alow": []}}')).toBe('{"permissions": {"deny": [], "alow": []}}');
    const both = '{"permissions": {"deny": ["WebFetch"], "denny": []}}';
    expect(fixed(both)).toBe(both);
  });
});
