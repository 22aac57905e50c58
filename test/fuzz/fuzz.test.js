import { expect, test } from "vitest";
import { fuzz, TARGETS } from "./targets.js";

test.for(Object.keys(TARGETS))("%s survives a brief fuzzing", (name) => {
  expect(fuzz(TARGETS[name], { seed: 1, numRuns: 400 }).failure).toBeUndefined();
});
