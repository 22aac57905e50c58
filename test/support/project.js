import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { CLI, HANG_MILLISECONDS, runWarm } from "./warm-cli.js";

export { CLI };

function runInProcess(args, options) {
  const limits = { maxBuffer: Infinity, timeout: HANG_MILLISECONDS };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    ...options,
    ...limits,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

/** A throw-away project with a home of its own, in which to run the built command line. */
export function createProject(files = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "permc-")));
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));
  const [root, home] = [join(base, "app"), join(base, "home")];
  for (const folder of [root, home]) mkdirSync(folder);
  const path = (file) => (file.startsWith("~/") ? join(home, file.slice(2)) : join(root, file));
  const project = {
    root,
    home,
    path,
    env: { PATH: process.env.PATH, HOME: home },
    has: (file) => existsSync(path(file)),
    read: (file) => readFileSync(path(file), "utf8"),
    json: (file) => JSON.parse(project.read(file)),
    write(file, content) {
      mkdirSync(dirname(path(file)), { recursive: true });
      writeFileSync(
        path(file),
        typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
    },
    run(args, { cwd = ".", env, input } = {}) {
      const options = { cwd: path(cwd), env: { ...project.env, ...env }, input };
      // Node reads its options only as a process starts.
      return env?.NODE_OPTIONS ? runInProcess(args, options) : runWarm(args, options);
    },
  };
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project;
}
