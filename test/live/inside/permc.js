/* The built command line, run as a user would run it. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseTable } from "permc/runtime";
import { put } from "./disk.js";

const PROGRAM = fileURLToPath(new URL("../../../dist/permc.cjs", import.meta.url));

export function permc(args, input) {
  return execFileSync(process.execPath, [PROGRAM, ...args], { input, encoding: "utf8", stdio: "pipe" });
}

/** Saves a policy and builds it. Returns the table that the build wrote. */
export function build({ policy, scope = "project" }, ...flags) {
  put(".claude/policy.perm", policy);
  permc(["build", "--scope", scope, ...flags]);
  return parseTable(readFileSync(".claude/policy.table.json", "utf8"));
}

export function evaluate(calls, mode) {
  const lines = calls.map((call) => JSON.stringify({ ...call, mode })).join("\n");
  return permc(["eval"], lines)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
