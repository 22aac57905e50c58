import { existsSync, writeFileSync } from "node:fs";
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

const library = {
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

const bundles = [
  ["compiler/index.ts", "index.js", library],
  ["runtime/index.ts", "runtime.js", library],
  ["runtime/sdk/index.ts", "sdk.js", library],
  ["grammar/format/index.ts", "prettier.js", library],
  ["compiler/cli/main.ts", "permc.cjs", program],
  ["compiler/hook/main.ts", "hook.cjs", program],
  ["compiler/lsp/main.ts", "lsp.cjs", program],
];

const results = await Promise.all(
  bundles
    .filter(([entry]) => existsSync(entry))
    .map(([entry, name, kind]) => build({ ...common, ...kind, entryPoints: [entry], outfile: `dist/${name}` })),
);

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(results.map(({ metafile }) => metafile)));
