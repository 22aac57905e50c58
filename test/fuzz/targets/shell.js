import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { bash, engineInWorld } from "../../support/hook.js";
import { damaged, pieceOf, soupOf } from "../text.js";

const POLICY = `
  allow bash ["make *", "echo *", "sh -c *"]
  ask bash "make install *"
  deny bash "halt *"
  deny read ".env"
`;

const PIECES = [
  ...`make make echo a b x=1 -f ; ;; && || | |& & ( ) (( )) { } [ ] [[ ]] $( $(( \${ $[ <( \` " ' $' \\ $x $ # ! < > >> << <<< <<E 2>&1 >& * ? ~ , =`.split(
    " ",
  ),
  ..."if then else fi for in do done while case esac function time coproc select".split(" ").map((word) => ` ${word} `),
  " ",
  " ",
  " ",
  " ",
  "\n",
  "\t",
  "\r",
  "\\\n",
  "\nE\n",
];

const SHAPES = [
  "@; @",
  "@ && @",
  "@ | @",
  "@\n@",
  "(@)",
  "{ @; }",
  "! @",
  "time @",
  "@ &",
  "@ 2>&1 >/dev/null",
  "x=1 @",
  "timeout 5 @",
  "make $(@)",
  'make "$(@)"',
  "make `@`",
  "make <(@)",
  'make "${x:-$(@)}"',
  "x=$(@); @",
  "f() { @; }; f",
  "sh -c '@'",
  "if @; then @; else @; fi",
  "for x in a b; do @; done",
  "while @; do @; done",
  "case a in a) @;; esac",
  "[[ -f a ]] && @",
  "make <<E\n$(@)\nE\n@",
  "make \"$(cat <<'E'\na\nE\n)\"; @",
];

const { line } = fc.letrec((tie) => ({
  line: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("make", "make a", "make 'a b' \"c\"", "echo {a,b} $((1 + 2))", "cat README.md", "make src/*"),
    { weight: 2, arbitrary: fc.tuple(fc.constantFrom(...SHAPES), tie("line"), tie("line")).map(fill) },
  ),
}));

function fill([shape, ...inner]) {
  let at = 0;
  return shape.replaceAll("@", () => inner[at++ % inner.length]);
}

const lines = fc.oneof(
  line,
  damaged(line, pieceOf(["", ...PIECES])),
  soupOf(PIECES, 8).map((soup) => `make ${soup}`),
);

/** With `-n`, bash reads a line and runs none of it. */
function parses(command) {
  const { status, error } = spawnSync("bash", ["--norc", "-n"], { input: command, env: { PATH: process.env.PATH } });
  if (status === null) throw error;
  return status === 0;
}

function shellTarget(policy) {
  const engine = engineInWorld(policy);
  const decide = (command, mode) => engine.decide(bash(command), { mode }).decision;
  return {
    inputs: lines,
    check(command) {
      const decision = decide(command);
      assert.equal(engine.explain(bash(command)).decision, decision);
      assert.ok(decision !== "allow" || parses(command), "approved a line that bash cannot parse");
      // Bash runs a first line before it reads the second.
      assert.equal(decide(`halt now\n${command}`, "bypassPermissions"), "deny", "what follows hid a denied command");
    },
  };
}

export const nativeShell = shellTarget(POLICY);
export const hookShell = shellTarget(`enforce hook\n${POLICY}`);
