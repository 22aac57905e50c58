import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { compile as compileSource } from "../built.js";
import { duration, figure, median, ratio } from "../figures.js";
import { interleave } from "../measure.js";
import { createScratch, POLICY } from "../scratch.js";
import { casesOf, commands, mixedRules, policyOf, settingsOf } from "../workloads.js";

const ROUNDS = 3;
const MEGABYTE = 2 ** 20;
const NEVERS = `never allow bash "git push --force"
never allow bash "sudo *"
never allow bash "rm -rf *"
never allow bash ["curl *", "wget *"]
never allow edit "~/.ssh/**"
never allow fetch "pastebin.com"
never allow mcp "db" except "get_*"
`;

export function compile() {
  const scratch = createScratch();
  const policies = new Map([1000, 10_000].map((count) => [count, policyOf(mixedRules(count))]));
  const bySize = (time, rounds) => interleave({ few: () => time(1000), many: () => time(10_000) }, rounds);
  const inProcess = bySize((count) => {
    const start = performance.now();
    assert.equal(compileSource(policies.get(count)).table.rules.length, count);
    return performance.now() - start;
  }, 3 * ROUNDS);
  const ofCommand = (name, ...args) => {
    let peak = 0;
    const { many, few } = bySize((count) => {
      scratch.write(POLICY, policies.get(count));
      const { time, megabytes } = scratch.weigh([name, ...args]);
      peak = Math.max(peak, megabytes);
      return time;
    }, ROUNDS);
    return [
      ratio(`\`${name}\`, 10,000 rules against 1,000`, many, few, { atMost: 12 }),
      figure(`\`${name}\`, 10,000 rules, peak memory`, peak, " MB", { atMost: 300 }),
    ];
  };
  return [
    ratio("`compile()`, 10,000 rules against 1,000", inProcess.many, inProcess.few, { atMost: 12 }),
    ...ofCommand("check", POLICY),
    ...ofCommand("build"),
    checkAgainstBuild(scratch, policies.get(10_000)),
  ];
}

/** The policy changes before each build, so that each proves it and writes its files. */
function checkAgainstBuild(scratch, rules) {
  const build = (round) => {
    scratch.write(POLICY, `${rules}${NEVERS}allow bash "round ${round}"\n`);
    return scratch.permc(["build"]).time;
  };
  build(-1);
  const times = interleave({ build, check: () => scratch.permc(["check", POLICY]).time }, ROUNDS);
  return ratio("`check` against `build`, 10,000 rules and seven `never`s", times.check, times.build, { atMost: 2 });
}

export function diff({ "diff-settings": file }) {
  const scratch = createScratch();
  const { permissions } = file ? parse(readFileSync(file, "utf8")) : settingsOf(mixedRules(1042));
  const { allow = [], deny = [] } = permissions;
  const edited = { ...permissions, allow: [...allow.slice(5), "Bash(newly-allowed *)"], deny: [...deny, allow.at(-1)] };
  scratch.write("old.json", JSON.stringify({ permissions }, null, 2));
  scratch.write("edited.json", JSON.stringify({ permissions: edited }, null, 2));
  scratch.write("imported.perm", scratch.permc(["import", "old.json"]).stdout);
  const against = (other, differs) => () => {
    const { time, stdout } = scratch.permc(["diff", "old.json", other], { status: differs ? 1 : 0 });
    assert.equal(stdout.includes("newly-allowed"), differs);
    return time;
  };
  const times = interleave(
    { "its import": against("imported.perm", false), "an edited copy": against("edited.json", true) },
    ROUNDS,
  );
  const count = [allow, permissions.ask ?? [], deny].flat().length.toLocaleString("en");
  return Object.entries(times).map(([what, each]) =>
    figure(`${count} rules against ${what}`, median(each) / 1000, " s", { atMost: 2 }),
  );
}

export function replay({ gigabyte }) {
  const scratch = createScratch();
  scratch.write(POLICY, policyOf(mixedRules(1000)));
  const megabytes = gigabyte ? 1024 : 100;
  const expected = writeTranscript(join(scratch.root, "session.jsonl"), megabytes * MEGABYTE, scratch.root);
  const run = scratch.weigh(["replay", "session.jsonl", "--json"]);
  assert.deepEqual(JSON.parse(run.stdout).totals, expected);
  const calls = expected.allow + expected.ask + expected.deny;
  const detail = `${megabytes} MB and ${calls.toLocaleString("en")} calls in ${duration(run.time)}`;
  return [
    figure("a transcript, throughput", megabytes / (run.time / 1000), " MB/s", { detail }),
    figure("a transcript, peak memory", run.megabytes, " MB"),
  ];
}

/** Each call is followed by two kilobytes of output. Gives the count of each decision. */
function writeTranscript(path, bytes, cwd) {
  const next = casesOf(commands, 600);
  const counts = { allow: 0, ask: 0, deny: 0 };
  const output = '  ✓ a test with "quotes" passed\n'.repeat(60);
  const line = (type, block) => `${JSON.stringify({ type, cwd, message: { role: type, content: [block] } })}\n`;
  const exchange = () => {
    const { call, expected } = next();
    const id = `toolu_${expected}${counts[expected]++}`;
    const use = line("assistant", { type: "tool_use", id, name: call.tool, input: call.input });
    return use + line("user", { type: "tool_result", tool_use_id: id, content: output });
  };
  for (let written = 0; written < bytes;) {
    const chunk = Buffer.from(Array.from({ length: 100 }, exchange).join(""));
    appendFileSync(path, chunk);
    written += chunk.length;
  }
  return counts;
}
