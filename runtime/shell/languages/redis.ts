// Reads Redis commands, one a line.
import { type LanguageReader, mergeEffects, type ProgramEffects } from "./language.js";

const commands = (names: string): RegExp => new RegExp(`^(?:${names.replace(/\n */g, "")})(?: |$)`);

const READING = commands(`ping|echo|info|time|dbsize|lastsave|role|select|keys|scan|type|exists|p?ttl|randomkey|m?get|
  strlen|getrange|getbit|bitcount|h(?:get|mget|getall|keys|vals|len|exists|scan|strlen)|l(?:range|len|index|pos)|
  s(?:members|m?ismember|card|scan|randmember|inter|union|diff)|z(?:rev)?(?:range(?:byscore|bylex)?|rank)|
  z(?:card|count|m?score|scan)|x(?:range|revrange|len|info|pending|read)|pfcount|geo(?:pos|dist|search)|object|command|
  pubsub|p?subscribe|json\\.(?:m?get|type)|ft\\.(?:search|info|_list)|memory (?:usage|stats|doctor)|slowlog (?:get|len)|
  client (?:list|info|id)|cluster (?:info|nodes|slots|shards|keyslot)|latency (?:latest|history|doctor)|acl whoami|
  module list`);

const WRITING = commands(`[mp]?set(?:ex|nx)?|getset|append|(?:incr|decr)(?:by)?|p?expire(?:at)?|persist|rename(?:nx)?|
  copy|h(?:m?set|setnx|incrby)|[lr](?:push|pop)|l(?:set|insert|move)|s(?:add|pop|move)|z(?:add|incrby)|x(?:add|ack)|
  pfadd|publish|json\\.set|(?:bg)?save`);

const DESTROYING = commands(`flush(?:all|db)|del|unlink|getdel|[hx]del|[lsz]rem|zremrangeby\\w+|[lx]trim|json\\.del|
  (?:function|script) flush|function delete|xgroup destroy|ft\\.dropindex|cluster (?:reset|flushslots)|shutdown nosave`);

export const readRedis: LanguageReader = (program) => mergeEffects(program.split("\n").map(readCommand));

function readCommand(line: string): ProgramEffects {
  // redis-cli takes a leading number as a count of repeats.
  const words = line.toLowerCase().trim().split(/\s+/);
  const command = words
    .map((word) => word.replace(/^(["'])(.*)\1$/, "$2"))
    .join(" ")
    .replace(/^\d+ /, "");
  if (command === "" || READING.test(command)) return {};
  if (DESTROYING.test(command)) return { does: ["sends", "destroys"] };
  if (WRITING.test(command)) return { does: ["sends"] };
  if (command.startsWith("config get ")) {
    if (/pass|auth|get \*$/.test(command)) return { does: ["reveals"] };
    return /^config get (?:[\w -]+|max[\w-]*\*)$/.test(command) ? {} : { unknown: true };
  }
  if (/^(?:eval|evalsha|fcall) /.test(command)) {
    return { does: /["'](?:flushall|flushdb|del|unlink)["']/.test(command) ? ["executes", "destroys"] : ["executes"] };
  }
  return { unknown: true };
}
