import { expect, test } from "vitest";
import { readRedis } from "../../../../runtime/shell/languages/redis.js";

test.each([
  ["GET flushall", {}],
  ["config get maxmemory", {}],
  ["getset a 1", { does: ["sends"] }],
  ['ping\n2 "FLUSHALL"', { does: ["sends", "destroys"] }],
  ["config get requirepass", { does: ["reveals"] }],
  ["config get r*", { unknown: true }],
  ["config set dir /tmp", { unknown: true }],
  ["eval \"redis.call('flushdb')\" 0", { does: ["executes", "destroys"] }],
])("%s", (command, effects) => expect(readRedis(command)).toEqual(effects));
