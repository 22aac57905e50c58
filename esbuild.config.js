import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { thirdPartyNotices } from "./grammar/editor/notices.config.js";

// Everything is bundled, since loading chevrotain module by module costs over 300 ms.
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: ["prettier"],
  metafile: true,
  logLevel: "warning",
};

const importable = {
  format: "esm",
  banner: {
    js: 'import { createRequire as __require } from "node:module"; const require = __require(import.meta.url);',
  },
  define: { __filename: "import.meta.url" },
};

// Programs are CommonJS because it starts faster.
const program = {
  format: "cjs",
  minify: true,
  define: { "import.meta.url": "__filename" },
};

/** Node modules that take milliseconds to load and that few commands call. Each is loaded when it is first used. */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve(
      { filter: /^node:(child_process|crypto|readline\/promises|stream\/consumers)$/ },
      ({ path, namespace }) => (namespace === "lazy" ? { path, external: true } : { path, namespace: "lazy" }),
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const functions = Object.entries(await import(path)).filter(
        ([name, value]) => /^[a-z]/.test(name) && name !== "default" && typeof value === "function",
      );
      const forward = ([name]) => `export const ${name} = (...args) => require("${path}").${name}(...args);`;
      return { contents: functions.map(forward).join("\n") };
    });
  },
};

// The bin runs this bundle as a `vm.Script`, in which there is no `import()`.
const commandLine = { ...program, supported: { "dynamic-import": false }, plugins: [lazyBuiltins] };

const bundles = [
  { ...importable, entryPoints: ["compiler/index.ts"], outfile: "dist/index.js" },
  { ...importable, entryPoints: ["runtime/index.ts"], outfile: "dist/runtime.js" },
  { ...importable, entryPoints: ["runtime/sdk/index.ts"], outfile: "dist/sdk.js" },
  { ...importable, entryPoints: ["grammar/format/index.ts"], outfile: "dist/prettier.js" },
  { ...program, entryPoints: ["compiler/cli/launch/bin.ts"], outfile: "dist/permc.cjs" },
  { ...commandLine, entryPoints: ["compiler/cli/main.ts"], outfile: "dist/cli.cjs" },
  { ...program, entryPoints: ["compiler/hook/main.ts"], outfile: "dist/hook.cjs" },
  { ...program, entryPoints: ["compiler/lsp/main.ts"], outfile: "dist/lsp.cjs" },
];

const results = await Promise.all(bundles.map((bundle) => build({ ...common, ...bundle })));

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(results.map(({ metafile }) => metafile)));

await cacheBytecode();

async function cacheBytecode() {
  for (const name of readdirSync("dist")) if (name.endsWith(".cache")) rmSync(join("dist", name));
  const scratch = mkdtempSync(join(tmpdir(), "permc-warm-up-"));
  const outfile = join(scratch, "warm-up.cjs");
  try {
    await build({ ...common, ...program, entryPoints: ["compiler/cli/launch/warm-up.ts"], outfile });
    const env = { HOME: scratch, USERPROFILE: scratch };
    execFileSync(process.execPath, [outfile, resolve("dist")], { cwd: scratch, env, stdio: "pipe" });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
