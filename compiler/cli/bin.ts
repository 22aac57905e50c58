#!/usr/bin/env node
// Starts the bundled command line. Each command's bytecode is kept inside the package, where that can be written.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { CacheFile } from "../bytecode.js";

/** The start of the SHA-256 of the bundle. The bundler fills it in. */
declare const PERMC_CLI: string;

const filename = join(__dirname, "cli.cjs");
const source = readFileSync(filename, "latin1");
const command = /^(?:build|explain|check|test|eval|diff|fmt)$/.exec(process.argv[2] ?? "")?.[0] ?? "other";
const cache = process.env["NODE_DISABLE_COMPILE_CACHE"]
  ? undefined
  : new CacheFile(join(__dirname, "..", ".bytecode", `${command}-${PERMC_CLI}`));
const cached = cache?.load(source, filename);
const script = cached ?? new Script(source, { filename });

// By then, V8 has compiled the functions that this command uses.
if (!cached) process.once("exit", () => cache?.write(() => [script.createCachedData()]));
(script.runInThisContext() as (load: NodeJS.Require, filename: string) => void)(require, filename);
