import assert from "node:assert/strict";
import { FILE_SHAPES, LINE_POLICY, LINE_SHAPES, LONG_LINE } from "../../limits/shapes.js";
import { compile, createEngine } from "../built.js";
import { ratio } from "../figures.js";
import { interleave } from "../measure.js";
import { createScratch } from "../scratch.js";
import { bashCall } from "../workloads.js";

const FILE_ROUNDS = 3;
/** A line takes so little time that one garbage collection can treble it. */
const LINE_ROUNDS = 9;
const SHOWN = 3;
/** Four times the input takes four times as long if the work is linear, and sixteen if it is quadratic. */
const BOUNDS = { atMost: 8 };

/** Shows the few shapes that grow fastest, and any others that miss. */
export function growth() {
  const figures = [...fileFigures(), ...lineFigures("", "native"), ...lineFigures("enforce hook", "hook")];
  return figures.sort((a, b) => b.value - a.value).filter(({ met }, rank) => !met || rank < SHOWN);
}

function quadrupled(what, size, rounds, time) {
  const { small, large } = interleave({ small: () => time(size / 4), large: () => time(size) }, rounds);
  return ratio(`${what}, four times the size`, large, small, BOUNDS);
}

function fileFigures() {
  return Object.entries(FILE_SHAPES).map(([name, { size, args, files, status }]) =>
    quadrupled(name, size, FILE_ROUNDS, (n) => {
      const scratch = createScratch();
      for (const [file, text] of Object.entries(files(n))) scratch.write(file, text);
      return scratch.permc(args, { status }).time;
    }),
  );
}

function lineFigures(statement, label) {
  const engine = createEngine(compile(LINE_POLICY + statement).table, { cwd: createScratch().root });
  return Object.entries(LINE_SHAPES).map(([name, make]) =>
    quadrupled(`${label}: ${name}`, LONG_LINE, LINE_ROUNDS, (n) => {
      const call = bashCall(`${make(n)}\nhalt now`);
      const start = performance.now();
      assert.notEqual(engine.decide(call).decision, "allow");
      return performance.now() - start;
    }),
  );
}
