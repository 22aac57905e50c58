/*
 * Inputs that would expose worse-than-linear work, each at a `size` below the limits. The tests check what comes of them
 * in a small heap, and the benchmark's `growth` row how their time grows.
 */
export const times = (count, make, separator = "\n") =>
  Array.from({ length: count }, (_, n) => make(n)).join(separator);
export const nested = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);

export const POLICY = ".claude/policy.perm";
const SETTINGS = ".claude/settings.json";

const build = (size, make, status = 0) => ({
  size,
  status,
  args: ["build", "--out", "-"],
  files: (n) => ({ [POLICY]: make(n) }),
});
const tested = (size, rule, expectation) => build(size, (n) => `${rule(n)}\ntest "t" { expect ${expectation(n)} }`);
const reading = (command, size, make, status = 0) => ({
  size,
  status,
  args: [command, SETTINGS],
  files: (n) => ({ [SETTINGS]: make(n) }),
});
const checked = (size, make, status) => ({ ...build(size, make, status), args: ["check", POLICY] });
const rules = (count, make) => JSON.stringify({ permissions: { allow: times(count, make).split("\n") } });

/** For the command line: `{ size, args, files(size), status }`. */
export const FILE_SHAPES = {
  "stars in a command": tested(
    2000,
    (n) => `deny bash "${"a*".repeat(n)}b"`,
    (n) => `ask bash "${"a".repeat(2 * n)}"`,
  ),
  "stars in a file name": tested(
    1000,
    (n) => `deny read "${"a*".repeat(n)}b"`,
    (n) => `allow read "${"a".repeat(2 * n)}"`,
  ),
  "stars in a host": tested(
    24,
    (n) => `deny fetch "${"a*".repeat(n)}b.com"`,
    (n) => `ask fetch "https://${"a".repeat(2 * n)}.com/"`,
  ),
  "stars in a tool's name": tested(
    2000,
    (n) => `deny tool "mcp__${"a*".repeat(n)}b"`,
    (n) => `ask mcp "a" "${"a".repeat(2 * n)}"`,
  ),
  "many `**`": tested(
    400,
    (n) => `deny read "${"a/**/".repeat(n)}b"`,
    (n) => `allow read "${"a/".repeat(2 * n)}c"`,
  ),
  "rules under one prefix": build(10_000, (n) => times(n, (k) => `allow bash "git * x${k} *"`)),
  "rules with no prefix": build(10_000, (n) => times(n, (k) => `deny read "**/*x${k}y*"`)),
  "rules with one needle": build(4000, (n) => times(n, (k) => `allow bash "git *common-words* ${k}"`)),
  "one rule repeated": build(10_000, (n) => times(n, () => 'allow bash "make *"')),
  "path exceptions": build(480, (n) => times(n, (k) => `deny read "x${k}.*" except "x${k}.example"`)),
  "hook rules beside allow rules": build(
    4000,
    (n) => `enforce hook\n${times(n, (k) => `allow bash "a${k} *"\ndeny bash "b${k} *" except "b${k} c"`)}`,
  ),
  "a chain of names": build(
    20_000,
    (n) => `let n0 = "a"\n${times(n, (k) => `let n${k + 1} = n${k}`)}\nallow bash n${n}`,
  ),
  "braces in one string": build(4000, (n) => `allow bash "a ${"{".repeat(n)}${"}".repeat(n)}"`),
  "clauses on one rule": build(4000, (n) => `enforce hook\ndeny bash "a *" ${times(n, (k) => `with "w${k}"`)}`),
  "many directories": build(8000, (n) => times(n, (k) => `directory "/d${k}"`)),
  "many tests of many rules": build(1000, (n) =>
    times(n, (k) => `allow bash "a${k} *"\ntest "t${k}" { expect allow bash "a${k} b" }`),
  ),
  "many unknown names": build(8000, (n) => times(n, (k) => `allow bash missing${k}`), 1),
  "many errors on one line": build(8000, (n) => times(n, (k) => `deny read "../${k}"`, " "), 1),
  "many syntax errors": build(100_000, (n) => times(n, () => "allow ] “"), 1),
  "open brackets": build(200_000, (n) => `allow bash ${"[".repeat(n)}`, 1),
  "many used files": {
    ...build(960),
    files: (n) => ({
      [POLICY]: times(n, (k) => `use "./part${k}.perm"`),
      ...Object.fromEntries(
        Array.from({ length: n }, (_, k) => [`.claude/part${k}.perm`, `let n${k} = "a${k}" allow bash n${k}`]),
      ),
    }),
  },
  "checking rules under one prefix": checked(4000, (n) =>
    times(n, (k) => `${k % 2 ? "allow" : "deny"} bash "make * x${k} *"`),
  ),
  "formatting a long list": {
    ...build(20_000, (n) => `allow bash [${times(n, (k) => `"a${k}", # b`)}\n]`),
    args: ["fmt", POLICY],
  },
  "deeply nested JSON": reading("check", 200_000, (n) => `{"env":${nested(n, "[", "", "]")}}`, 1),
  "many malformed rules": reading("check", 8000, (n) => rules(n, (k) => `Bash(a${k}`)),
  "importing many rules": reading("import", 8000, (n) => rules(n, (k) => `Bash(make x${k}:*)`)),
  "building over many kept rules": {
    ...build(8000),
    args: ["build"],
    files: (n) => ({ [POLICY]: times(n, (k) => `allow bash "a${k}"`), [SETTINGS]: rules(n, (k) => `Bash(b${k})`) }),
  },
};

export const LINE_POLICY = 'allow bash "make *"\ndeny bash ["halt *", "git * push * now"]\ndeny read "**/secret/**"\n';

/** Just under the length up to which a line is parsed. */
export const LONG_LINE = 90_000;

/** Shell text of about `n` characters. */
export const LINE_SHAPES = {
  "a list": (n) => times(n / 8, () => "make a", "; "),
  "a pipeline": (n) => times(n / 8, () => "make ", " | "),
  "many words": (n) => `git ${"push ".repeat(n / 5)}`,
  "many files": (n) => `cat ${"a/b ".repeat(n / 4)}`,
  "many redirects": (n) => `make ${">a ".repeat(n / 3)}`,
  "many `cd`s": (n) => times(n / 13, () => "cd a; cat b", "; "),
  wrappers: (n) => `${"nice ".repeat(n / 5)}make`,
  assignments: (n) => `${"a=b ".repeat(n / 4)}make`,
  "a doubling variable": (n) => `a=b; ${"a=$a$a; ".repeat(n / 8)}make $a`,
  "a variable used often": (n) => `a=${"b".repeat(900)}; make ${"$a".repeat(n / 2)}`,
  "nested `echo`s": (n) => `${nested(60, "echo a$(", "echo b", ")")}; `.repeat(n / 550),
  "a doubling guess": (n) => `a=$(echo b c); ${"a=$(echo x$a y$a); ".repeat(n / 20)}cat $a`,
  "deep `$(`": (n) => nested(n / 8, "make $(", "make", ")"),
  "deep quoted `$(`": (n) => nested(n / 10, 'make "$(', "make", ')"'),
  "deep `${`": (n) => `make ${nested(n / 6, "${a:-", "b", "}")}`,
  "deep subshells": (n) => nested(n / 4, "( ", "make", " )"),
  "deep loops": (n) => nested(n / 24, "for a in b c; do ", "make $a", "; done"),
  "a chain of `eval`": (n) => `${"eval ".repeat(n / 5)}make`,
  "unclosed `$(`": (n) => `make ${"$(".repeat(n / 2)}`,
  "unclosed `$((`": (n) => `make ${"$((".repeat(n / 3)}`,
  "unclosed braces": (n) => `make ${"{a,".repeat(n / 3)}`,
  "unclosed brackets": (n) => `cat ${"[".repeat(n)}`,
  "a brace bomb": (n) => `make ${"{a,b}".repeat(n / 5)}`,
  "a glob of stars": (n) => `cat ${"*a".repeat(n / 2)}`,
  heredocs: (n) => times(n / 14, () => "cat <<E\na\nE"),
  spaces: (n) => `make${" ".repeat(n)}a`,
  "one long word": (n) => `make ${"a".repeat(n)}`,
  "repeated compiler flags": (n) => `RUSTFLAGS=${"-A".repeat(400)}/ make ${"a ".repeat(n / 2)}`,
  "brackets in an awk pattern": (n) => `awk '/${"[]".repeat(n / 2)}' a`,
  "a run of slashes": (n) => `cp a${"/".repeat(n)}b c/`,
  "a run of percent signs": (n) => `printf '${"% ".repeat(n / 2)}'; halt`,
  backslashes: (n) => `make ${"\\\\".repeat(n / 2)}`,
};
