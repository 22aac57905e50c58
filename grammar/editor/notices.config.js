import { readdirSync, readFileSync } from "node:fs";

/** The licences of the packages that esbuild put into some bundles, from their metafiles. */
export function thirdPartyNotices(metafiles) {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders]
    .sort((a, b) => a.localeCompare(b, "en"))
    .map(notice)
    .join(`\n${"-".repeat(80)}\n`);
}

function notice(folder) {
  const read = (file) => readFileSync(`${folder}/${file}`, "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
}
