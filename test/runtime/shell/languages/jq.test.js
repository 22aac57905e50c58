import { expect, test } from "vitest";
import { readJq } from "../../../../runtime/shell/languages/jq.js";

test.each([".jobs[].env", '{env: .env, load: 1} | select(.a == "env")', '"\\(.a) env"', "env.HOME", "$env"])(
  "%j only prints",
  (filter) => expect(readJq(filter)).toEqual({ prints: [] }),
);

test.each(["env", "$ENV | keys", '"a \\(env)"', "$ENV.GH_TOKEN", "strenv(API_KEY)", '# "\nenv', "{$ENV}"])(
  "%j reveals",
  (filter) => expect(readJq(filter).does).toEqual(["reveals"]),
);

test("a filter that loads a file is not understood", () => {
  expect(readJq('load_str(".env")')).toEqual({ prints: [".env"], unknown: true });
  expect(readJq('import "a" as $a; $a').unknown).toBe(true);
});
