// Which variables can change what a command does, and which may hold a secret.
import type { Text } from "../../core/index.js";

const names = (list: string) => new Set(list.split(/\s+/));

/** They change only how output looks, or what the project's own code is built for. */
const HARMLESS =
  names(`NODE_ENV CI TZ TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLUMNS LINES LANGUAGE
  LC_TIME CHARSET RUST_LOG RUST_BACKTRACE GOOS GOARCH CGO_ENABLED GO111MODULE GOEXPERIMENT PYTHONUNBUFFERED
  PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG GIT_TERMINAL_PROMPT DEBIAN_FRONTEND LS_COLORS
  LSCOLORS GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE BLOCK_SIZE BLOCKSIZE PYTHONIOENCODING PYTHONUTF8
  PYTHONHASHSEED PYTHONFAULTHANDLER CARGO_TERM_COLOR CARGO_INCREMENTAL CARGO_BUILD_JOBS DOTNET_NOLOGO
  DOTNET_CLI_TELEMETRY_OPTOUT UV_NO_SYNC UV_FROZEN UV_OFFLINE UV_LINK_MODE`);

/** Harmless only with an encoding in which no character hides a quote or a backslash. */
const LOCALES = names("LANG LC_ALL LC_CTYPE LC_COLLATE");
const PLAIN_LOCALE = /^(?:C|POSIX|(?:C|[a-z]{2,3}_[A-Z]{2})\.(?:UTF-8|utf8))$/;

/** Harmless with these values only. */
const HARMLESS_VALUES: readonly (readonly [name: RegExp, value: RegExp])[] = [
  [
    /^NODE_OPTIONS$/,
    /^(?: ?--(?:max[-_]old[-_]space[-_]size=\d+|experimental-vm-modules|no-warnings|enable-source-maps))*$/,
  ],
  [/^GOFLAGS$/, /^(?: ?-(?:mod|count|tags|buildvcs|p)=[\w,]+)*$/],
  [/^RUST(?:DOC)?FLAGS$/, /^(?:(?:^| )(?:-[ADW] ?[\w:-]+|--cfg[ =]\w+|-C ?target-cpu=native))+$/],
  [/^(?:CC|CXX)$/, /^(?:gcc|g\+\+|clang(?:\+\+)?)(?:-\d+)?$/],
  [/^C(?:XX|PP)?FLAGS$/, /^(?:(?:^| )-(?:O\w?|g\d?|W(?!rapper)[\w=-]+|D\w+|std=[\w+]+|fsanitize=[\w,]+))+$/],
  [/^(?:JAVA|MAVEN|GRADLE|SBT)_OPTS$/, /^(?: ?-X(?:mx|ms|ss)\d+[kmg])+$/i],
  [/^(?:A|UB|T|L)SAN_OPTIONS$/, /^(?:\w+=[01](?:[:,]|$))+$/],
  [/^(?:APP_ENV|FLASK_ENV|DOTNET_ENVIRONMENT)$/, /^(?:test(?:ing)?|dev(?:elopment)?|local)$/i],
  [/^PYTHONWARNINGS$/, /^(?:ignore|error|default|always)(?:::\w+)?$/],
  [/^CARGO_TARGET_DIR$/, /^target[\w/-]*$/],
];

/** The shell acts on these; zsh in lowercase too. */
const SHELL =
  /^(?:(?:CD|F|MAN|MODULE_|MAIL)?PATH|HOME|SHELL|(?:BASH_)?ENV|IFS|SHELLOPTS|BASHOPTS|GLOBIGNORE|HISTFILE|ZDOTDIR|ARGV|PROMPT|HISTCHARS|AUTO_RESUME)$/i;
const SHELL_STATE =
  /^(?:(?:OLD)?PWD|PS\d|S?RANDOM|SECONDS|E?UID|PPID|SHLVL|TMOUT|LINENO|HIST\w+|OPTIND|TMP(?:DIR)?|TEMP|LANG)$/;

/** Programs read variables that start with their own name, or end in one of a few words. */
const OF_A_PROGRAM =
  /^(?:LD|DYLD|LC|BASH|GIT|GH|GLAB|SSH|XDG|NODE|NPM|YARN|PNPM|BUN|DENO|COREPACK|PIP|UV|POETRY|CONDA|PYTEST|CARGO|RUSTUP|BUNDLE|GEM|COMPOSER|JAVA|JDK|MAVEN|GRADLE|DOTNET|MISE|DOCKER|COMPOSE|HELM|AWS|AZURE|CLOUDSDK|TF|CURL|SSL|OPENSSL|HOMEBREW|RSYNC|CGO)_|^(?:PYTHON|PERL|RUBY|RUSTC|RUSTDOC|PHP|LESS|MAKE|MAN|KUBE|PG|WGET|POSIXLY)|^GO(?:ROOT|BIN|ENV|PROXY|TOOLCHAIN|WORK|AUTH|VCS|CACHEPROG|INSECURE|NOSUM\w*|SUMDB)$/i;
const OF_ANY_PROGRAM =
  /(?:PATH|HOME|FLAGS|OPTS?|OPTIONS|CONFIG|PROXY|PAGER|EDITOR|SHELL|COMMAND|PROGRAM|PRELOAD|ASKPASS|WRAPPER|RUNNER|_ENV|RC)$|^(?:CC|CXX|CPP|AR|LD|AS|VISUAL|BROWSER|GZIP|BZIP2|ZIP|UNZIP|TAPE|MORE)$/;

/** Whether setting this variable can change what the rest of the line runs. Any name may already be exported. */
export function isActiveVariable(name: string): boolean {
  if (HARMLESS.has(name) || name === "RC") return false;
  const isOwn =
    name === name.toLowerCase() && !/^(?:npm|yarn|pnpm|pip|uv|cargo|bundle|git|ld|dyld)_|_proxy$/.test(name);
  return (
    SHELL.test(name) ||
    SHELL_STATE.test(name) ||
    (!isOwn && (OF_A_PROGRAM.test(name) || OF_ANY_PROGRAM.test(name) || name.endsWith("_proxy")))
  );
}

/** Whether any command does the same with this in its environment. The value of a command variable is judged as code. */
export function isHarmlessVariable(name: string, value: Text): boolean {
  if (HARMLESS_VALUES.some(([named, valued]) => named.test(name) && valued.test(value))) return true;
  if (LOCALES.has(name)) return PLAIN_LOCALE.test(value);
  return (
    (HARMLESS.has(name) && /^[\w./:=,-]*$/.test(value)) || (isCommandVariable(name) && /^(?:cat|true|:|)$/.test(value))
  );
}

/** Whether it only lets a program find more of the project's own code, at or below the folder that it runs in. */
export function isLocalSearchPath(name: string, value: Text, cwd: Text): boolean {
  const isLocal = (folder: string) =>
    !folder.includes("..") && /^[\w.][\w./-]*$/.test(`${folder}/`.replace(`${cwd}/`, "./"));
  return /^(?:PYTHONPATH|NODE_PATH|RUBYLIB|MYPYPATH)$/.test(name) && value.split(":").every(isLocal);
}

/** Whether programs run the value. */
export function isCommandVariable(name: string): boolean {
  return /^(?:(?:GIT_|GIT_SEQUENCE_|GH_|AWS_)?(?:EDITOR|PAGER)|VISUAL|GIT_SSH_COMMAND|GIT_EXTERNAL_DIFF)$/.test(name);
}

const PUBLIC = names("PATH USER LOGNAME SHELL HOSTNAME OLDPWD TMPDIR BASH_VERSION SHLVL GOPATH JAVA_HOME VIRTUAL_ENV");

/** Whether the value is plainly no secret. */
export function isPublicVariable(name: string): boolean {
  return PUBLIC.has(name) || HARMLESS.has(name) || LOCALES.has(name);
}
