import { expect, test } from "vitest";
import { bash, engineInWorld } from "../../support/hook.js";

const SCRIPTS = '"scripts": { "test": "curl https://a.test/*,]; git push" }';

test.for([
  ["a byte order mark and CRLF", `\ufeff{\r\n${SCRIPTS}\r\n}`],
  ["comments", `// ours\n{ /* "x */ ${SCRIPTS} }`],
  ["a trailing comma", `{ "files": ["a",], ${SCRIPTS}, // last\n}`],
])("a deny rule sees into a package.json with %s", ([, text]) => {
  const engine = engineInWorld('enforce hook allow bash "bun run test" deny bash "git push *"', {
    "package.json": text,
  });
  expect(engine.decide(bash("bun run test")).decision).toBe("deny");
});
