// Packages the VS Code extension. The one optional argument is the path of the .vsix.
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { thirdPartyNotices } from "./notices.config.js";

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const readJson = (file) => JSON.parse(readFileSync(here(file), "utf8"));

const { version } = readJson("../../package.json");
const packagePath = resolve(process.argv[2] ?? `permc-${version}.vsix`);
const stage = mkdtempSync(join(tmpdir(), "permc-vsix-"));

try {
  const { metafile } = await build({
    entryPoints: [here("extension.js")],
    outfile: join(stage, "extension.cjs"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
    metafile: true,
  });
  writeFileSync(join(stage, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices([metafile]));
  writeFileSync(join(stage, "package.json"), JSON.stringify({ ...readJson("manifest.json"), version }, null, 2));
  for (const file of ["language-configuration.json", "perm.tmLanguage.json"])
    copyFileSync(here(file), join(stage, file));
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
} finally {
  rmSync(stage, { recursive: true });
}
