import { isReadingSed } from "../sed.js";
import { type Forms, only } from "./form.js";

/** Commands that print, compare or transform files. */
export const TEXT: Forms = {
  "cat, cmp, column, cut, diff, head, hexdump, ls, nl, od, rev, stat, strings, tac, tail, tr, wc": { globs: true },
  "basename, df, dirname, du, readlink, realpath": { globs: true },
  "comm, expand, fmt, fold, numfmt, paste, pr, tsort, unexpand": {},
  "md5sum, sha1sum, sha256sum": {
    globs: true,
    flags: {
      switches: `-b -c -t -w -z --binary --check --help --ignore-missing --quiet --status --strict --tag --text
        --version --warn --zero`,
    },
  },
  base64: {
    flags: {
      switches: "-d -D --decode --help --ignore-garbage --version",
      values: "-i --input",
      numbers: "-b -w --break --wrap",
      end: "never",
    },
  },
  file: {
    flags: {
      switches: `-b -c -h -i -k -l -n -p -r -s -v -L --apple --brief --dereference --help --keep-going --list --mime
        --mime-encoding --mime-type --no-buffer --no-dereference --preserve-date --print0 --raw --special-files
        --version`,
      values: "-F --exclude --exclude-quiet --separator",
    },
  },
  sort: {
    flags: {
      switches: `-b -c -d -f -g -h -i -m -n -r -s -u -z -C -M -R -V --check --check-char-order --dictionary-order
        --general-numeric-sort --help --human-numeric-sort --ignore-case --ignore-leading-blanks --ignore-nonprinting
        --merge --month-sort --numeric-sort --random-sort --reverse --stable --unique --version --version-sort
        --zero-terminated`,
      values: "-k -t -S --buffer-size --field-separator --key --sort",
      numbers: "--batch-size --parallel",
    },
  },
  // No operands, since a second one is a file to write.
  uniq: only(/^(?:(?:-[fsw] \d+|-[a-zA-Z]+|--[a-zA-Z-]+(?:=\S+)?)(?: |$))*$/),
  sed: { accepts: (texts) => isReadingSed(texts) && !texts.some((text) => /[$`]/.test(text)) },
  jq: { accepts: isPlainJq },
};

/** Flags, then a filter, then files; and no mention of the environment. */
function isPlainJq(texts: readonly string[]): boolean {
  const filter = texts.findIndex((text) => !/^(?:-[a-zA-Z]+|--[a-zA-Z-]+(?:=\S+)?)$/.test(text));
  if (filter < 0 || texts.slice(filter).some((text) => text.startsWith("-"))) return false;
  return !texts.some((text) => /\benv\b|\$\s*ENV\b|`|^--(?:run-tests|argfile)/.test(text));
}
