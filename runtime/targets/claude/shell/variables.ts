import { words } from "./commands/words.js";

const SAFE = new Set(
  words(`NODE_ENV CI TZ TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLUMNS LINES LANGUAGE LC_TIME CHARSET
    RUST_LOG RUST_BACKTRACE GOOS GOARCH CGO_ENABLED GO111MODULE GOEXPERIMENT PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE
    PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG GIT_TERMINAL_PROMPT DEBIAN_FRONTEND ANTHROPIC_API_KEY LS_COLORS LSCOLORS
    GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE BLOCK_SIZE BLOCKSIZE`),
);
const SAFE_VALUE = /^[\w./:-]+$/;

/** Safe only with an encoding in which no character hides a quote or a backslash. */
const LOCALES = new Set(words("LANG LC_ALL LC_CTYPE"));
const SAFE_LOCALE = /^(?:C|POSIX|(?:C|[a-z]{2,3}_[A-Z]{2})\.(?:UTF-8|utf8))$/;

/** Set by the shell itself, so Claude Code accepts them inside a longer quoted string. */
const SHELL = new Set(
  words(`PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR BASH_VERSION BASHPID
    SHLVL HISTFILE IFS ? $ # -`),
);

/** These change how bash or zsh finds and runs commands, or evaluate what they are given. In any case, for zsh. */
const RESERVED =
  /^(?:(?:CD|F|MAN)?PATH|HOME|SHELL|(?:BASH_)?ENV|IFS|LANG|(?:LC|LD|DYLD)_\w+|SHELLOPTS|BASHOPTS|GLOBIGNORE|HISTFILE|ZDOTDIR)$/i;
const NUMERIC = new Set(words("RANDOM SECONDS UID EUID PPID SHLVL TMOUT LINENO COLUMNS LINES HISTSIZE status"));

/** Whether allow rules look past this `NAME=value`, as written, in front of a command. */
export function isSafeAssignment(assignment: string): boolean {
  const equals = assignment.indexOf("=");
  const name = assignment.slice(0, equals);
  const value = assignment.slice(equals + 1);
  return LOCALES.has(name) ? SAFE_LOCALE.test(value) : SAFE.has(name) && SAFE_VALUE.test(value);
}

export function isSafeVariable(name: string): boolean {
  return SAFE.has(name) || LOCALES.has(name);
}

export function isShellVariable(name: string): boolean {
  return SHELL.has(name);
}

/** Whether setting this variable can change what the rest of the line runs. */
export function isReservedVariable(name: string): boolean {
  return RESERVED.test(name) || NUMERIC.has(name);
}
