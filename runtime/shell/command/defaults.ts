// The commands that a policy approves with no rule. They are those that Claude Code approves, so that the hook adds none.

const commands = (list: string) => new Set(list.split(/,\s*/));

/** These need no rule as long as they only read or query. */
export const READ_ONLY =
  commands(`cat, cmp, column, cut, diff, head, hexdump, ls, nl, od, rev, stat, strings, tac, tail, tr,
  wc, basename, df, dirname, du, readlink, realpath, comm, expand, fmt, fold, numfmt, paste, pr, tsort, unexpand, md5sum,
  sha1sum, sha256sum, base64, file, sort, uniq, sed, jq, grep, egrep, fgrep, rg, find, fd, fdfind, tree, which, echo, expr,
  false, seq, sleep, true, type, cd, pwd, printf, test, man, tput, cal, free, groups, id, locale, nproc, uname, uptime, arch,
  whoami, ifconfig, date, hostname, ps, pgrep, lsof, netstat, ss, docker ps, docker images, docker logs, docker inspect,
  git diff, git log, git show, git rev-list, git shortlog, git reflog, git stash list, git stash show, git blame,
  git describe, git merge-base, git status, git ls-files, git grep, git rev-parse, git cat-file, git branch, git tag,
  git for-each-ref, git remote, git remote show, git worktree list, git config,
  node --version, node -v, python --version, python3 --version,
  xargs, timeout, time, nice, nohup, stdbuf, command, builtin, noglob`);

/** `acceptEdits` approves these, for files inside the working directories. */
export const ACCEPTED_EDITS = commands("mkdir, touch, rm, rmdir, cp, sed");
