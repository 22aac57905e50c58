// How the compiler and the runtime are bundled for a browser. Any Node module not listed here fails the bundle.
import { readFileSync } from "node:fs";

/** Stand-ins for the Node modules that only compute. The machine itself is reached through a host. */
const STAND_INS = {
  "node:path": `
    export * from "path-unified/posix";
    export { default, default as posix } from "path-unified/posix";
    export { default as win32 } from "path-unified/win32";`,
  "node:util": `export { dequal as isDeepStrictEqual } from "dequal";`,
  "node:url": `export const domainToASCII = (name) => URL.parse("ws://" + name)?.hostname ?? "";`,
};

const standIns = {
  name: "stand-ins",
  setup(bundler) {
    const resolveDir = process.cwd();
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => (path in STAND_INS ? { path, namespace: "stand-in" } : null));
    bundler.onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({ contents: STAND_INS[path], resolveDir }));
    // The path library asks which machine it is on, and the answer must not depend on the reader's.
    bundler.onLoad({ filter: /path-unified[\\/]src[\\/].*\.js$/ }, ({ path }) => ({
      contents: `const window = undefined, process = { platform: "linux", cwd: () => "/" };${readFileSync(path, "utf8")}`,
    }));
    // Under Node this file loads prettier's printer late, with `require`.
    bundler.onLoad({ filter: /grammar[\\/]format[\\/]doc\.ts$/ }, () => ({
      contents: `import * as doc from "prettier/doc"; export const prettierDoc = () => doc;`,
    }));
  },
};

export const forBrowser = {
  bundle: true,
  platform: "browser",
  format: "iife",
  target: "es2023",

  plugins: [standIns],
  logLevel: "warning",
};
