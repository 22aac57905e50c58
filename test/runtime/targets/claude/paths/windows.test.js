import { expect, test, vi } from "vitest";
import { nativeEngine, read, write } from "../../../../support/native.js";

const WINDOWS = { platform: "win32", cwd: "C:\\Users\\Dev\\app", home: "C:\\Users\\Dev" };
const permissions = {
  allow: ["Edit(/src/**)", "Read(//d/data/**)"],
  deny: ["Read(~/.ssh/**)", "Read(//**/*.pem)", "Read(.env)"],
  additionalDirectories: ["..\\shared", "\\\\server\\share"],
};

test.for([
  [read("C:\\Users\\Dev\\app\\README.md"), "allow"],
  [read("c:/users/dev/APP/README.md"), "allow"],
  [read("/c/Users/Dev/app/README.md"), "allow"],
  [read("C:\\Users\\Dev\\shared\\a"), "allow"],
  [read("D:\\Data\\table.csv"), "allow"],
  [write("src\\a.ts"), "allow"],
  [read("D:\\Users\\Dev\\app\\README.md"), "ask"],
  [read("..\\other\\a"), "ask"],
  [read("\\Windows\\win.ini"), "ask"],
  [read("\\\\server\\share\\a"), "ask"],
  [read("//server/share/a"), "ask"],
  [read(".env::$DATA"), "ask"],
  [read(".env."), "ask"],
  [write("src\\GIT~1\\config"), "ask"],
  [write("src\\.git\\config"), "ask"],
  [read("~\\.ssh\\id_ed25519"), "deny"],
  [read("C:\\USERS\\dev\\.SSH\\id_ed25519"), "deny"],
  [read("\\\\?\\C:\\Users\\Dev\\app\\.env"), "deny"],
  [read("src\\..\\.ENV"), "deny"],
  [read("E:\\a\\key.pem"), "deny"],
  [read("\\\\server\\share\\key.pem"), "deny"],
  [{ tool: "Glob", input: { pattern: "C:\\Windows\\*.ini" } }, "ask"],
])("%j: %s", ([call, decision]) => {
  expect(nativeEngine(permissions, WINDOWS).decide(call).decision).toBe(decision);
});

test("the host gets Windows paths, and is never asked about a share", () => {
  const realpath = vi.fn((path) => path.replace("app\\keys", ".ssh"));
  const engine = nativeEngine({ ...permissions, allow: ["Read"] }, { ...WINDOWS, host: { realpath } });
  expect(engine.decide(read("keys/id")).decision).toBe("deny");
  expect(engine.decide(read("\\\\server\\share\\a")).decision).toBe("ask");
  expect(realpath.mock.calls.filter(([path]) => !/^[A-Z]:\\/.test(path))).toEqual([]);
});
