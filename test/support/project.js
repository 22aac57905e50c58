import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/permc.cjs", import.meta.url));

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
      const options = { cwd: path(cwd), env: { ...project.env, ...env }, input, encoding: "utf8" };
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
      return { status, stdout, stderr };
    },
  };
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project;
}
