import { listHas } from "../words.js";
import { type Forms, git, verifiesNoSignature } from "./form.js";

const REFS = "--all --branches --remotes --tags";
const DISPLAY = "--decorate --graph --no-decorate --oneline --relative-date";
const DATES = "--after --before --since --until";
const FILTERS = `${DATES} --author --committer --grep`;
const SUMMARIES = "-p -s --color --name-only --name-status --no-color --no-ext-diff --numstat --shortstat --stat";
const PATCHES = `${SUMMARIES} --no-patch --patch`;
const WALK = `${REFS} --abbrev-commit --ancestry-path --dense --first-parent --full-history --merges --no-max-parents
  --no-merges --no-min-parents --reverse --source --sparse --walk-reflogs`;

/** The subcommands of git that show commits and their differences. */
export const GIT_HISTORY: Forms = {
  "git diff": git({
    switches: `${SUMMARIES} -l -u -B -C -D -M -R --binary --break-rewrites --cached --check --color-words --dirstat
      --exit-code --find-copies --find-copies-harder --find-renames --full-index --function-context --histogram
      --ignore-all-space --ignore-blank-lines --ignore-space-at-eol --ignore-space-change --irreversible-delete
      --minimal --no-index --no-renames --patch-with-stat --patience --pickaxe-all --pickaxe-regex --quiet --staged
      --summary --word-diff`,
    values: "-G -O -S --diff-algorithm --diff-filter --relative --word-diff-regex --ws-error-highlight",
    numbers: "--abbrev --inter-hunk-context",
  }),
  "git log": git(
    {
      switches: `${PATCHES} ${DISPLAY} ${WALK} --author-date-order --boundary --cherry-mark --cherry-pick --date-order
        --follow --left-right --no-walk --pickaxe-all --pickaxe-regex --simplify-merges --topo-order`,
      values: `${FILTERS} -G -S --date --diff-filter --format --pretty`,
      numbers: "-n --max-count --skip",
    },
    verifiesNoSignature,
  ),
  "git show": git(
    {
      switches: `${PATCHES} ${DISPLAY} -m --abbrev-commit --color-words --first-parent --quiet --raw --word-diff`,
      values: "--date --diff-filter --format --pretty --word-diff-regex",
    },
    verifiesNoSignature,
  ),
  "git rev-list": git(
    {
      switches: `${WALK} --count --graph --oneline`,
      values: `${FILTERS} --format --pretty`,
      numbers: "-n --abbrev --max-age --max-count --max-parents --min-age --min-parents --skip",
    },
    verifiesNoSignature,
  ),
  "git shortlog": git(
    {
      switches: `${REFS} -c -e -n -s --committer --email --no-merges --numbered --summary`,
      values: `${DATES} --author --format --group`,
    },
    verifiesNoSignature,
  ),
  "git reflog": git(
    { switches: `${REFS} ${DISPLAY}`, values: `${FILTERS} --date`, numbers: "-n --max-count" },
    ([first = "show", ...rest]) =>
      /^(?:-|show$|list$)/.test(first) && !rest.some((text) => listHas("expire delete exists drop write", text)),
  ),
  "git stash list": git({ switches: `${REFS} ${DISPLAY}`, values: "--date", numbers: "-n --max-count" }),
  "git stash show": git({
    switches: `${PATCHES} --word-diff`,
    values: "--diff-filter --word-diff-regex",
    numbers: "--abbrev",
  }),
  "git blame": git({
    switches: `-e -f -l -n -p -s -t -w -C -M --incremental --line-porcelain --porcelain --root --score-debug
      --show-email --show-name --show-number --show-stats`,
    values: "-L --date --ignore-rev --ignore-revs-file",
    numbers: "--abbrev",
  }),
  "git describe": git({
    switches: "--always --broken --contains --dirty --exact-match --first-match --long --tags",
    values: "--exclude --match",
    numbers: "--abbrev --candidates",
  }),
  "git merge-base": git({ switches: "--all --fork-point --independent --is-ancestor --octopus" }),
};
