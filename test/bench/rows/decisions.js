import { compile, createEngine } from "../built.js";
import { figure, ratio } from "../figures.js";
import { race, timeBatch } from "../measure.js";
import { casbin, cedar, ignore, regexScan } from "../rivals.js";
import {
  casesOf,
  commands,
  hosts,
  lines,
  mcpTools,
  mixedRules,
  paths,
  policyOf,
  prefixes,
  ROOT,
  rulesOf,
} from "../workloads.js";

const MEGABYTE = 2 ** 20;

function permc(rules, more = "") {
  const { table, diagnostics } = compile(policyOf(rules) + more, { path: `${ROOT}/.claude/policy.perm` });
  if (!table) throw new Error(JSON.stringify(diagnostics[0]));
  const engine = createEngine(table, { cwd: ROOT, home: "/home/dev", host: { realpath: (path) => path } });
  return (call) => engine.decide(call).decision;
}

function entrant(decide, kind, count) {
  return { decide, next: casesOf(kind, count) };
}

export async function bash() {
  const rules = rulesOf(prefixes, 1000);
  const times = race({
    permc: entrant(permc(rules), prefixes, 1000),
    pipeline: entrant(permc(rules), lines, 1000),
    hook: entrant(permc(rules, "enforce hook"), prefixes, 1000),
    scan: entrant(regexScan(rules), prefixes, 1000),
    casbin: entrant(await casbin(rules), prefixes, 1000),
    cedar: entrant(cedar(rules), prefixes, 1000),
  });
  return [
    ratio("a regex scan against permc, 1,000 rules", times.scan, times.permc, { atLeast: 10 }),
    ratio("casbin against permc", times.casbin, times.permc, { atLeast: 75 }),
    ratio("Cedar against permc", times.cedar, times.permc, { atLeast: 500 }),
    ratio("a pipeline with quotes against one command", times.pipeline, times.permc),
    ratio("with `enforce hook` against without", times.hook, times.permc),
  ];
}

/** Calls that keep to a hundred of the rules show the cost of the lookup itself, without the misses of the cache. */
export function scale() {
  const kinds = {
    "command prefixes": prefixes,
    "commands with inner stars": commands,
    paths,
    hosts,
    "MCP tools": mcpTools,
  };
  return Object.entries(kinds).flatMap(([name, kind]) => {
    const [large, small] = [10_000, 100].map((count) => permc(rulesOf(kind, count)));
    const inUse = (decide) => ({ decide, next: casesOf(kind, 100, 0) });
    const { many, few } = race({ many: entrant(large, kind, 10_000), few: entrant(small, kind, 100) });
    const cached = race({ many: inUse(large), few: inUse(small) });
    return [
      ratio(`${name}, 10,000 rules against 100`, many, few, { atMost: 1.5 }),
      ratio(`${name}, the same with 100 in use`, cached.many, cached.few),
    ];
  });
}

export function path() {
  const rules = rulesOf(paths, 1000);
  const times = race({ permc: entrant(permc(rules), paths, 1000), ignore: entrant(ignore(rules), paths, 1000) });
  return [ratio("`ignore` against permc, 1,000 rules", times.ignore, times.permc, { atLeast: 10 })];
}

export function memory() {
  const decide = permc(mixedRules(1000));
  const entrants = [
    entrant(decide, commands, 600),
    entrant(decide, paths, 200),
    entrant(decide, hosts, 100),
    entrant(decide, mcpTools, 100),
  ];
  const heapAfter = (decisions) => {
    for (let batch = 0; batch < decisions / 1000; batch++) timeBatch(entrants[batch % entrants.length], 1000);
    globalThis.gc();
    return process.memoryUsage().heapUsed / MEGABYTE;
  };
  const [early, late] = [heapAfter(100_000), heapAfter(9_900_000)];
  const detail = `${early.toFixed(1)} MB after 100,000, ${late.toFixed(1)} MB at the end`;
  return [figure("heap growth over ten million decisions", late - early, " MB", { atMost: 1, detail })];
}
