import { findAction } from "../files/programs.js";
import type { Forms } from "./form.js";

const isOneLine = (texts: readonly string[]) => !texts.some((text) => /[\n\r]/.test(text));

/** Commands that look for files, or for text in them. */
export const SEARCH: Forms = {
  "grep, egrep, fgrep": {
    globs: true,
    flags: {
      switches: `-a -b -c -h -i -l -n -o -q -r -s -u -v -w -x -z -E -F -G -H -I -L -P -R -T -U -V -Z --basic-regexp
        --binary --byte-offset --count --dereference-recursive --extended-regexp --files-with-matches
        --files-without-match --fixed-strings --help --ignore-case --initial-tab --invert-match --line-buffered
        --line-number --line-regexp --no-filename --no-group-separator --no-ignore-case --no-messages --null --null-data
        --only-matching --perl-regexp --quiet --recursive --silent --text --version --with-filename --word-regexp`,
      values: `-d -e -f -D --binary-files --color --colour --devices --directories --exclude --exclude-dir
        --exclude-from --file --group-separator --include --label --regexp`,
      numbers: "-m -A -B -C --after-context --before-context --context --max-count",
      shorthand: /^-[defmABCD]\d+$/,
    },
    accepts: isOneLine,
  },
  rg: {
    flags: {
      switches: `-a -c -h -i -l -n -o -q -u -v -w -F -H -L -S --column --count --debug --files-with-matches
        --files-without-match --fixed-strings --follow --heading --help --hidden --ignore-case --invert-match --json
        --line-number --no-heading --no-ignore --only-matching --quiet --smart-case --stats --text --type-list --version
        --word-regexp`,
      values: "-e -f -g -t -T --color --glob --regexp --type --type-not",
      numbers: "-d -m -A -B -C --after-context --before-context --context --max-count --max-depth",
      shorthand: /^-[defgmtABCT]\d+$/,
    },
    accepts: isOneLine,
  },
  find: { accepts: (texts) => findAction(texts) === undefined },
  "fd, fdfind": {
    flags: {
      switches: `-0 -1 -a -g -h -i -p -q -s -F -H -I -L -V --absolute-path --case-sensitive --fixed-strings --follow
        --full-path --glob --help --hidden --ignore-case --no-ignore --no-ignore-parent --no-ignore-vcs --no-require-git
        --one-file-system --print0 --prune --quiet --regex --show-errors --strip-cwd-prefix --version`,
      values: `-c -e -o -t -E -S --and --base-directory --changed-before --changed-within --color --exclude --extension
        --format --hyperlink --ignore-file --max-buffer-time --owner --path-separator --search-path --size --type`,
      numbers: "-d -j --batch-size --exact-depth --max-depth --max-results --min-depth --threads",
      end: "never",
    },
  },
  tree: {
    flags: {
      switches: `-a -c -d -f -g -h -i -l -n -p -q -r -s -t -u -v -x -A -C -D -F -J -N -Q -S -U -X --device --dirsfirst
        --du --fflinks --filesfirst --fromfile --fromtabfile --gitignore --help --hyperlink --ignore-case --info --inodes
        --matchdirs --metafirst --nolinks --noreport --prune --si --version`,
      values: "-H -I -P -T --charset --gitfile --hintro --houtro --infofile --sort --timefmt",
      numbers: "-L --filelimit",
      end: "never",
    },
  },
  which: { flags: { switches: "-a -p -s -v -w -V --all --help --version" } },
};
