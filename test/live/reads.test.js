/*
 * What the specs call `reads`, against the programs that are installed. `READS_LINES` sets how many lines each
 * command gets, and `READS_ONLY` picks commands by a regex.
 */
import { expect, test } from "vitest";
import { allPrograms } from "../../runtime/shell/command/programs.js";
import { optionsOf } from "../../runtime/shell/command/specs.js";
import { sealed } from "./seal.js";

/** What scripts such as `zgrep` are made of, and the decompressors and formatters of the others. */
const HELPERS = `sh gzip bzip2 xz zstd lzip grep egrep fgrep zgrep sed expr cat cmp diff cut tr getopt basename
  man preconv tbl nroff col locale groff troff grotty git dpkg dpkg-query dpkg-deb tar node
  git-bisect git-submodule gettext envsubst uname mktemp rm jq`.split(/\s+/);

/** Each command and subcommand that reads, or that some option or case makes do so. */
function readersIn(spec, parent = [], inherited = []) {
  const options = [...inherited, ...optionsOf(spec).keys()];
  const mayRead = [spec, ...(spec.options ?? []), ...(spec.cases ?? [])].some(({ does }) => does?.join() === "reads");
  const passedOn = spec.syntax?.includes("before") ? inherited : options;
  const names = spec.names.map((it) => [it].flat()[0]).filter((name) => !name.includes("*"));
  return names.flatMap((name) => [
    ...(mayRead ? [{ words: [...parent, name], options }] : []),
    ...(spec.subcommands ?? []).flatMap((it) => readersIn(it, [...parent, name], passedOn)),
  ]);
}

const commands = allPrograms().flatMap((spec) => readersIn(spec));

test("no line that only reads changes a file or starts another program", async () => {
  const only = new RegExp(process.env.READS_ONLY ?? "");
  const { count, faults } = await sealed("runReaders", {
    commands: commands.filter(({ words }) => only.test(words.join(" "))),
    most: Number(process.env.READS_LINES ?? 3),
    helpers: HELPERS,
  });
  expect(faults).toEqual([]);
  expect(count).toBeGreaterThan(100);
});

test("a program that is started is noticed", async () => {
  const zgrep = { words: ["zgrep", "a"], options: [] };
  const { faults } = await sealed("runReaders", { commands: [zgrep], most: 1000, helpers: [] });
  expect(faults.join()).toContain("gzip");
});
