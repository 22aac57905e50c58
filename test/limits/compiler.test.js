import { describe, expect, test } from "vitest";
import { LIMITS } from "../../compiler/limits.js";
import { FILE_SHAPES, POLICY, times } from "./shapes.js";
import { runInSmallHeap } from "./small-heap.js";

const SETTINGS = ".claude/settings.json";
const policy = (text) => ({ [POLICY]: text });
const build = (files) => runInSmallHeap(files, ["build"]);

/** For each limit, the files that reach the given amount of it. */
const REACHING = {
  sourceLength: (n) => policy('allow bash "make"\n#'.padEnd(n, "x")),
  usedFiles: (n) => ({
    ...policy(times(n, (k) => `use "./${k}.perm"`)),
    ...Object.fromEntries(Array.from({ length: n }, (_, k) => [`.claude/${k}.perm`, ""])),
  }),
  keys: (n) => policy(times(n, (k) => `set key${k} = true`)),
  // A reason counts once for each pattern.
  ruleLength: (n) => {
    const patterns = Array.from({ length: 100 }, (_, k) => `a${100 + k}`);
    const reason = "r".repeat(Math.floor(n / 100) - 5);
    return policy(
      `deny bash ${JSON.stringify(patterns)} because "${reason}"\ndeny bash "${"b".repeat(100 + (n % 100))}"`,
    );
  },
  wildcards: (n) =>
    policy(times(Math.ceil(n / 100), (k) => `deny bash "a${k} ${"b*".repeat(Math.min(100, n - 100 * k))}c"`)),
  rules: (n) => policy(times(n, (k) => `allow bash "make ${k} *"`)),
  patternLength: (n) => policy(`deny bash "${"a".repeat(n)}"`),
  exceptions: (n) => policy(times(n, (k) => `deny read "x${k}.*" except "x${k}.example"`)),
  useDepth: (n) => {
    const link = (k) => [k === 0 ? POLICY : `.claude/${k}.perm`, k === n ? "" : `use "./${k + 1}.perm"`];
    return Object.fromEntries(Array.from({ length: n + 1 }, (_, k) => link(k)));
  },
  // Each string counts its characters and one more.
  expandedLength: (n) => {
    const uses = Math.floor(n / 1000) - 2;
    const rest = n - 1000 * (uses + 1) - 1;
    return policy(`let a = "${"a".repeat(999)}"\nlet b = [${"a,".repeat(uses)}]\nlet c = "${"c".repeat(rest)}"`);
  },
};

describe.for(Object.entries(LIMITS))("the limit on %s", ([name, limit]) => {
  test("can be reached", () => {
    expect(build(REACHING[name](limit))).toMatchObject({ status: 0, stderr: "" });
  });

  test("cannot be passed", () => {
    const { status, stderr } = build(REACHING[name](limit + 1));
    expect([status, stderr]).toEqual([1, expect.stringContaining(`the limit is ${limit.toLocaleString("en")}`)]);
  });
});

test("a build at the limit on rules can be repeated", () => {
  const files = policy(`allow bash "a-rather-long-command {${times(LIMITS.rules, String, ",")}} *"`);
  const { stdout } = runInSmallHeap(files, ["build", "--out", "-"]);
  expect(build({ ...files, [SETTINGS]: stdout }).status).toBe(0);
});

test.for([
  ["braces", `allow bash "${"{a,b}".repeat(60)}"`],
  ["empty braces", `allow bash "a${"{,}".repeat(60)}"`],
  ["lists", `let n0 = ["a", "b"]\n${times(60, (k) => `let n${k + 1} = [n${k}, n${k}]`)}`],
  ["names in strings", `let n0 = "a"\n${times(60, (k) => `let n${k + 1} = "{n${k}}{n${k}}"`)}`],
  ["servers and tools", `let n = "${"{a,b}".repeat(14)}"\nallow mcp n n`],
  ["servers and long tools", `let n = "${"{a,b}".repeat(7)}${"c".repeat(9000)}"\n${"allow mcp n n\n".repeat(3)}`],
  ["a long name in braces", `let a = "${"{a,b}".repeat(15)}"\nlet b = "${"b".repeat(9000)}"\nallow bash "{b}{a}"`],
  ["rules and exceptions", `let n = "${"{a,b}".repeat(14)}"\nenforce hook\ndeny bash n except n`],
  ["tools and exceptions", `let n = "${"{a,b}".repeat(14)}"\nenforce hook\ndeny mcp "s" n except n`],
  ["rules and words", `let n = "${"{a,b}".repeat(14)}"\ndeny bash "{n} *" with n`],
  ["rules and a long reason", `deny bash "${"{a,b}".repeat(14)}" because "${"a".repeat(100_000)}"`],
  ["long rules and words", `let n = "${"{a,b}".repeat(15)}"\ndeny bash "${"c".repeat(9000)} *" with n`],
])("a bomb of %s is refused", ([, source]) => {
  expect(build(policy(source))).toMatchObject({ status: 1, stderr: expect.stringContaining("limit-exceeded") });
});

test.for([POLICY, SETTINGS])("a huge %s is refused", (file) => {
  const { status, stderr } = build({ [POLICY]: "", [file]: " ".repeat(20 * LIMITS.sourceLength) });
  expect([status, stderr]).toEqual([2, expect.stringContaining("over the limit")]);
});

test.for(Object.keys(FILE_SHAPES))("%s", (name) => {
  const { size, args, files, status } = FILE_SHAPES[name];
  expect(runInSmallHeap(files(size), args).status).toBe(status);
});
