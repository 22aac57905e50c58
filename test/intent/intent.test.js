import { describe, expect, test } from "vitest";
import { engineInWorld } from "../support/hook.js";
import { intents } from "./cases.js";

describe.for(intents)("$name", ({ source, calls }) => {
  const engine = engineInWorld(source);

  test.for(["deny", "ask", "allow"])("what is meant to %s does", (meant) => {
    const wrong = calls
      .filter((call) => call.expect === meant)
      .map((call) => ({ call, ...engine.decide(call) }))
      .filter(({ decision }) => decision !== meant)
      .map(({ call, decision, reason }) => `${call.input.command ?? JSON.stringify(call)} => ${decision}: ${reason}`);
    expect(wrong).toEqual([]);
  });
});
