import { once } from "node:events";
import { rmSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createService } from "../../../compiler/playground/worker/service.js";
import { startPlayground } from "../../support/playground.js";
import { createProject } from "../../support/project.js";

/** Unlike `fetch`, it sends the path and the `Host` header as they are given. */
async function ask(url, options) {
  const [response] = await once(request(url, options).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("it serves its own files to its own address, and nothing else", async () => {
  const url = await startPlayground(createProject({ ".claude/policy.perm": 'deny bash "hush *"', ".env": "hush" }));
  const { port } = new URL(url);
  expect(url).toBe(`http://127.0.0.1:${port}/`);
  const page = await ask(url, { path: "/?a=b", headers: { host: `localhost:${port}` } });
  expect(page).toMatchObject({ status: 200, headers: { "content-type": "text/html; charset=utf-8" } });
  expect(page.headers["content-security-policy"]).toContain("frame-ancestors 'none'");

  const statusOf = async (options) => (await ask(url, { path: "/project.json", ...options })).status;
  for (const host of [`other.test:${port}`, `localhost.other.test:${port}`, "localhost", "127.0.0.1:1"]) {
    expect(await statusOf({ headers: { host } }), host).toBe(403);
  }
  for (const path of ["/.env", "/.claude/policy.perm", "/../cli.cjs", "/%2e%2e/cli.cjs", "/%"]) {
    expect(await statusOf({ path }), path).toBe(404);
  }
  expect(await statusOf({ method: "POST" })).toBe(405);
});

test("it serves the saved policy with the files that it uses, and says nothing of where they are", async () => {
  const project = createProject({
    ".claude/policy.perm": '\uFEFFuse "../../common.perm"\r\nuse "@acme/policy/base.perm"\r\n',
    ".claude/unused.perm": "",
    "../common.perm": 'deny bash "a *"',
    "../node_modules/@acme/policy/base.perm": 'use "./more.perm"',
    "../node_modules/@acme/policy/more.perm": 'deny bash "b *"',
  });
  const url = await startPlayground(project);
  const { body } = await ask(url, { path: "/project.json" });
  const snapshot = JSON.parse(body);
  expect(snapshot.source).toBe('use "../../common.perm"\nuse "@acme/policy/base.perm"\n');
  expect(Object.keys(snapshot.files)).toHaveLength(3);
  expect(body).not.toContain("permc-");
  expect(createService({}).compile(snapshot)).toMatchObject({ findings: [], rules: 2 });

  project.write(".claude/policy.perm", "allow bsh");
  expect(JSON.parse((await ask(url, { path: "/project.json" })).body).source).toBe("allow bsh");
  rmSync(project.path(".claude/policy.perm"));
  expect(await ask(url, { path: "/project.json" })).toMatchObject({
    status: 500,
    body: expect.stringMatching(/cannot read/),
  });
});

test("with no policy it serves the examples, and a port that is taken or is no port is an error", async () => {
  const project = createProject();
  const url = await startPlayground(project);
  expect((await ask(url, { path: "/project.json" })).body).toBe("null");
  const failures = [["--port", new URL(url).port], ["--port", "http"], ["missing.perm"]].map((args) =>
    project.run(["playground", ...args]),
  );
  expect(failures.map(({ status }) => status)).toEqual([2, 2, 2]);
  expect(failures.map(({ stderr }) => stderr).join("")).toMatch(/is in use.*from 0 to 65535.*cannot read/s);
});
