import { isFlag, listHas } from "../words.js";
import { type Form, type Forms, git, hasNoOperands, verifiesNoSignature } from "./form.js";

const REF_FILTERS = "--contains --no-contains --points-at";
/** A key may be reversed, as in `--sort=-committerdate`. */
const SORT = { "--sort": /^(?:-[a-zA-Z]|(?!-))/ };

/** The subcommands of git that show the working tree, refs and configuration. */
export const GIT_STATE: Forms = {
  "git status": git({
    switches: `-b -s -v --ahead-behind --branch --column --ignored --long --no-ahead-behind --no-column --no-renames
      --porcelain --renames --short --verbose`,
    values: "-u -M --find-renames --ignore-submodules --untracked-files",
  }),
  "git ls-files": git({
    switches: `-c -d -f -i -k -m -o -s -t -u -v -z --cached --debug --deleted --directory --eol --error-unmatch
      --exclude-standard --full-name --ignored --killed --modified --no-empty-directory --others --recurse-submodules
      --stage --unmerged`,
    values: "-x -X --exclude --exclude-from --exclude-per-directory",
    numbers: "--abbrev",
  }),
  "git grep": git({
    switches: `-c -h -i -l -n -o -q -v -w -E -F -G -H -L -P --and --basic-regexp --break --cached --color --count
      --extended-regexp --files-with-matches --files-without-match --fixed-strings --full-name --heading --ignore-case
      --invert-match --line-number --no-color --no-index --not --only-matching --or --perl-regexp --quiet
      --recurse-submodules --untracked --word-regexp`,
    values: "-e",
    numbers: "-A -B -C --after-context --before-context --context --max-depth --threads",
  }),
  "git rev-parse": git({
    switches: `--abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir
      --is-inside-work-tree --is-shallow-repository --is-shallow-update --path-prefix --show-cdup --show-prefix
      --show-toplevel --symbolic --symbolic-full-name --verify`,
    values: "--short",
  }),
  "git cat-file": git({ switches: "-e -p -s -t --allow-undetermined-type --batch-check" }),
  "git branch": git(
    {
      switches: `-a -i -l -r -v --all --color --column --ignore-case --list --merged --no-abbrev --no-color --no-column
        --no-merged --remotes --show-current --verbose`,
      values: REF_FILTERS,
      matching: SORT,
      shorthand: /^-\d+$|^--abbrev=\d+$/,
    },
    onlyListsRefs("--merged --no-merged"),
  ),
  "git tag": git(
    {
      switches: "-i -l --column --ignore-case --list --no-column",
      values: `${REF_FILTERS} --format --merged --no-merged`,
      numbers: "-n",
      matching: SORT,
    },
    onlyListsRefs(""),
  ),
  "git for-each-ref": git(
    { values: `${REF_FILTERS} --format --merged --no-merged`, numbers: "--count", matching: SORT },
    verifiesNoSignature,
  ),
  "git remote": git({ switches: "-v --verbose" }, (texts) => texts.every((text) => listHas("-v --verbose", text))),
  // Without `-n` it contacts the remote.
  "git remote show": git(
    { switches: "-n" },
    (texts, [name = "", ...others]) => texts.includes("-n") && /^[\w-]+$/.test(name) && others.length === 0,
  ),
  "git ls-remote": git(
    { switches: "-b -h -q -t --branches --exit-code --get-url --heads --quiet --refs --symref --tags" },
    hasNoOperands,
  ),
  "git worktree list": git({ switches: "-v --porcelain --verbose", values: "--expire" }),
  "git config --get": git({
    switches: `-z --bool --bool-or-int --expiry-date --global --int --local --name-only --null --path --show-origin
      --show-scope --system --worktree`,
    values: "--default --type",
  }),
};

/** An operand names a ref to create, unless it comes after `--list` or belongs to one of the `optional` flags. */
function onlyListsRefs(optional: string): Form["accepts"] {
  return (texts, operands) => {
    const names = new Set(operands.filter((operand) => operand !== "" && operand !== "-"));
    let lastFlag = "";
    for (const text of texts) {
      if (names.has(text) && !listHas(optional, lastFlag)) return false;
      if (/^(?:--list$|-[a-z]*l)/.test(text)) break;
      if (isFlag(text)) lastFlag = text;
    }
    return verifiesNoSignature(texts);
  };
}
