import { once } from "node:events";
import { expect, test } from "vitest";
import { startEditor } from "./client.js";

test("after `shutdown` every request is refused, and `exit` succeeds", async () => {
  const editor = await startEditor();
  const { connection, server } = editor;
  const request = await editor.type("policy.perm", 'allow ‸bash "make"');
  await connection.sendRequest("shutdown");
  await expect(request("hover")).rejects.toMatchObject({ code: -32600 });
  await expect(connection.sendRequest("shutdown")).rejects.toMatchObject({ code: -32600 });
  await connection.sendNotification("exit");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("the server ends when the editor goes away", async () => {
  const { server } = await startEditor();
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([1, null]);
});

test("a byte order mark counts as a column only where the editor sent it", async () => {
  const editor = await startEditor({ "names.perm": '\uFEFFlet job = "make"\n' });
  const request = await editor.type("policy.perm", '\uFEFFuse "./names.perm" allow bash job‸');
  const { changes } = await request("rename", { newName: "task" });
  expect(editor.applied("policy.perm", changes[editor.uri("policy.perm")])).toBe(
    '\uFEFFuse "./names.perm" allow bash task',
  );
  expect(changes[editor.uri("names.perm")][0].range.start).toEqual({ line: 0, character: 4 });
});
