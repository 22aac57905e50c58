// Builds the playground: a folder of static files that any web server can hold.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { thirdPartyNotices } from "../../grammar/editor/notices.config.js";
import { forBrowser } from "./browser.config.js";

const SOURCE = "compiler/playground";
const OUT = "dist/playground";

const standardFiles = readdirSync("std")
  .filter((name) => name.endsWith(".perm"))
  .map((name) => [name, readFileSync(`std/${name}`, "utf8")]);

rmSync(OUT, { recursive: true, force: true });

const { metafile } = await build({
  ...forBrowser,
  entryPoints: {
    page: `${SOURCE}/page/main.ts`,
    worker: `${SOURCE}/worker/main.ts`,
    style: `${SOURCE}/page/style.css`,
  },
  outdir: OUT,
  define: { STANDARD_FILES: JSON.stringify(Object.fromEntries(standardFiles)) },
  minify: true,
  metafile: true,
});

for (const name of ["index.html", "icon.svg"]) cpSync(`${SOURCE}/page/${name}`, `${OUT}/${name}`);
// `permc playground` answers with the project's policy in place of this.
writeFileSync(`${OUT}/project.json`, "null\n");
writeFileSync(`${OUT}/THIRD-PARTY-NOTICES.txt`, thirdPartyNotices([metafile]));
