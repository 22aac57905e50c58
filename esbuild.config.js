import { createHash } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { thirdPartyNotices } from "./grammar/editor/notices.config.js";
import { packSpecs } from "./std/specs.config.js";

// Node's own brotli differs between releases, and the hook has to be the same file wherever the package is built.
const brotli = createRequire(import.meta.url)("brotli-wasm");

// Everything is bundled, since loading chevrotain module by module costs over 300 ms.
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: ["prettier"],
  plugins: [packSpecs({ withExamples: true }).plugin],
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

/** Node modules that take milliseconds to load and that few runs call. Each is loaded when it is first used. */
const lazyBuiltins = (...names) => ({
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^node:(${names.join("|")})$`) }, ({ path, namespace }) =>
      namespace === "lazy" ? { path, external: true } : { path, namespace: "lazy" },
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const functions = Object.entries(await import(path)).filter(
        ([name, value]) => /^[a-z]/.test(name) && name !== "default" && typeof value === "function",
      );
      const forward = ([name]) => `export const ${name} = (...args) => require("${path}").${name}(...args);`;
      return { contents: functions.map(forward).join("\n") };
    });
  },
});

const metafiles = [];

async function bundle(entry, options) {
  const { metafile, outputFiles } = await build({ ...common, entryPoints: [entry], ...options });
  metafiles.push(metafile);
  return outputFiles?.[0].text;
}

/** A program as one function of these parameters, which a loader compiles. It reads the text as Latin-1. */
async function bundleForLoader(entry, parameters, options) {
  // A `require` spares starting Node's loader of ES modules.
  const supported = { "dynamic-import": false };
  const text = await bundle(entry, { ...program, supported, legalComments: "none", write: false, ...options });
  return ascii(`(function (${parameters}) {${text}})`);
}

const ascii = (text) => text.replaceAll(/[^\0-~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);
const idOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 20);

async function bundleCommandLine() {
  const lazy = lazyBuiltins("child_process", "crypto", "http", "module", "readline/promises", "stream/consumers");
  const plugins = [...common.plugins, lazy];
  const text = await bundleForLoader("compiler/cli/main.ts", "require, __filename", { plugins });
  const define = { PERMC_CLI: JSON.stringify(idOf(text)) };
  await bundle("compiler/cli/bin.ts", { ...program, define, outfile: "dist/permc.cjs" });
  writeFileSync("dist/cli.cjs", text);
  rmSync(".bytecode", { recursive: true, force: true });
}

/** The hook runs on whichever Node a teammate has. `compiler/hook/loader.ts` describes the file. */
async function bundleHook() {
  const target = "node18";
  const specs = packSpecs({ withExamples: false, reader: "PERMC_SPECS" });
  const parameters = "require, module, __filename, __dirname, PERMC_TABLE, PERMC_SPECS";
  const plugins = [specs.plugin, lazyBuiltins("crypto", "module", "os", "url")];
  const text = await bundleForLoader("compiler/hook/main.ts", parameters, { target, plugins });
  const whole = text + specs.text;
  if (whole !== ascii(whole)) throw new Error("the specs must be ASCII");
  const define = { PERMC_PACKED: JSON.stringify({ id: idOf(whole), program: text.length, specs: specs.text.length }) };
  const loader = await bundle("compiler/hook/loader.ts", { ...program, target, define, write: false });
  return `${loader}// packed ${toBase85(brotli.compress(Buffer.from(whole)))}`;
}

function toBase85(bytes) {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const digit = (_, at) => 35 + (Math.floor(padded.readUInt32BE(Math.floor(at / 5) * 4) / 85 ** (4 - (at % 5))) % 85);
  return Buffer.from(Array.from({ length: (padded.length / 4) * 5 }, digit)).toString("latin1");
}

// Deciding a call needs none of the specs' examples.
const deciding = { ...importable, plugins: [packSpecs({ withExamples: false }).plugin] };

const [hook] = await Promise.all([
  bundleHook(),
  bundleCommandLine(),
  bundle("compiler/index.ts", { ...importable, outfile: "dist/index.js" }),
  bundle("runtime/index.ts", { ...deciding, outfile: "dist/runtime.js" }),
  bundle("runtime/sdk/index.ts", { ...deciding, outfile: "dist/sdk.js" }),
  bundle("grammar/format/index.ts", { ...importable, outfile: "dist/prettier.js" }),
  bundle("compiler/lsp/main.ts", { ...program, outfile: "dist/lsp.cjs" }),
]);

writeFileSync("dist/hook.cjs", hook);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(metafiles));
