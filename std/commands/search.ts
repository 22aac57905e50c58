// Programs that search for files, or in them.
import type { OptionSpec, ProgramSpec } from "./spec.js";

const CONTEXT = [["-A", "--after-context"], ["-B", "--before-context"], ["-C", "--context"], ["-m", "--max-count"]];
/** With these, only names or counts are shown. */
const NAMES_ONLY = { roles: { print: "read" } } as const;
const PATTERNS: readonly OptionSpec[] = [
  { names: ["-e", "--regexp"], value: "pattern", omits: "pattern" },
  { names: ["-f", "--file"], value: "read", omits: "pattern" },
  { ...NAMES_ONLY, names: ["-l", "--files-with-matches"], output: "files" },
  { ...NAMES_ONLY, names: ["-c", "--count"], output: "text" },
  { ...NAMES_ONLY, names: ["-q", "--quiet"] },
];
const SEARCH = { does: ["reads"], otherOptions: "harmless", operands: ["pattern", "print..."] } as const;
const WHOLE_TREE = { recursive: true, defaultOperand: "." } as const;

/** ast-grep `builds`, since a project's `sgconfig.yml` may name a parser library that it then loads. */
const AST_GREP = {
  ...WHOLE_TREE,
  skips: ["hidden", "ignored"],
  switches: ["--json", "--files-with-matches", "--debug-query"],
  values: [["-l", "--lang"], ["-r", "--rewrite"], "-A", "-B", ["-C", "--context"], "--selector", "--strictness", "--color"],
  // A rewrite may reach any file below a folder, and the edit rules would see only the folder.
  options: [{ names: ["-U", "--update-all"], adds: ["edits"], roles: { print: "write" }, unknown: true },
    { names: ["--globs", "--no-ignore"], value: "text", skips: [] }],
} as const;
const AST_GREP_SCAN = { ...AST_GREP, names: ["scan"], does: ["builds"], values: ["--inline-rules", "--filter", "--report-style"],
  options: [...AST_GREP.options, { names: ["-r", "--rule"], value: "load" }, { names: ["--config"], value: "load" }],
  operands: ["print..."] } as const;
/** `-p PATTERN` as a subcommand of `sg`, so that it counts only before every operand. */
const SG_PATTERN = { ...AST_GREP, names: ["-p", "--pattern"], does: ["builds"], operands: ["pattern", "print..."] } as const;

const FIND_TESTS = `name iname path ipath wholename iwholename regex iregex lname ilname regextype type xtype size perm user group
  uid gid links inum samefile fstype maxdepth mindepth mtime atime ctime Btime mmin amin cmin Bmin used newer anewer cnewer
  newermt newerct newerat newerBt flags context`;
const FIND_SWITCHES = `print print0 prune quit empty true false not a and o or depth d daystart mount xdev x follow noleaf nouser
  nogroup readable writable executable ignore_readdir_race nowarn H L P E s X`;
const dashed = (names: string) => names.split(/\s+/).map((name) => `-${name}`);

const specs: readonly ProgramSpec[] = [
  {
    ...SEARCH,
    names: [["grep", "ggrep"], "egrep", "fgrep", "zgrep", "zegrep", "bzgrep", "xzgrep"],
    syntax: ["abbreviates", "numbers"],
    switches: [["-i", "--ignore-case"], ["-v", "--invert-match"], ["-E", "--extended-regexp"], ["-F", "--fixed-strings"],
      ["-P", "--perl-regexp"], ["-w", "--word-regexp"], ["-x", "--line-regexp"], ["-n", "--line-number"],
      ["-o", "--only-matching"], ["-H", "--with-filename"], ["-h", "--no-filename"], ["-b", "--byte-offset"],
      ["-s", "--no-messages"], ["-a", "--text"], "-I", "-G", "-T", "-U", "-Z", "-z", "--binary", "--color", "--line-buffered"],
    values: [...CONTEXT.filter(([name]) => name !== "-C"), "-C", "--binary-files", "--label", "--group-separator",
      ["-D", "--devices"]],
    options: [
      ...PATTERNS,
      { ...WHOLE_TREE, names: ["-r", "-R", "--recursive", "--dereference-recursive"] },
      { ...NAMES_ONLY, names: ["-L", "--files-without-match"], output: "files" },
      { names: ["-d", "--directories"], value: "text" },
      { names: ["--include"], value: "include" },
      { names: ["--exclude"], value: "exclude" },
      { names: ["--exclude-dir"], value: "exclude-folder" },
      { names: ["--exclude-from"], value: "read" },
      // ugrep, which is often installed as grep, has these.
      { names: ["--filter", "--pager", "--view", "--save-config", "--config"], unknown: true },
    ],
    cases: [
      { ...WHOLE_TREE, option: ["-d"], value: ["rec*"] },
      { most: 1, output: "lines", without: ["-r", "-d", "-e", "-f", "-l", "-L", "-c", "-o", "--only-matching", "-n",
        "--line-number", "-b", "--byte-offset", "-H", "--with-filename", "-A", "-B", "-C", "--context"] },
    ],
    excludes: { option: "--exclude=", named: true },
    examples: {
      "grep -n -A 3 .env a": ["reads", "read a"],
      "grep -e a -e b c": ["reads", "read c"],
      "grep --binary KEY .env": ["reads", "read .env"],
      "grep -rn a": ["reads", "read ."],
    },
  },
  {
    ...SEARCH,
    ...WHOLE_TREE,
    names: ["rg"],
    skips: ["hidden", "ignored"],
    switches: [["-i", "--ignore-case"], ["-S", "--smart-case"], ["-s", "--case-sensitive"], ["-F", "--fixed-strings"],
      ["-w", "--word-regexp"], ["-v", "--invert-match"], ["-n", "--line-number"], ["-N", "--no-line-number"],
      ["-o", "--only-matching"], ["-U", "--multiline"], ["-P", "--pcre2"], ["-H", "--with-filename"], ["-a", "--text"],
      ["-L", "--follow"], "--heading", "--json"],
    values: [...CONTEXT, ["-T", "--type-not"], ["-r", "--replace"], ["-d", "--max-depth"], ["-j", "--threads"],
      ["-M", "--max-columns"], ["-E", "--encoding"], "--color", "--colors", "--sort", "--sortr", "--engine",
      "--max-filesize", "--pre-glob", "--context-separator", "--path-separator"],
    options: [
      ...PATTERNS,
      { ...NAMES_ONLY, names: ["--files-without-match"], output: "files" },
      { names: ["--files"], omits: "pattern", roles: { print: "list" }, output: "files" },
      { names: ["--type-list"], omits: "pattern", roles: { print: "list" } },
      // A glob or a type that matches a hidden or ignored file brings it back.
      { names: ["-g", "--glob", "--iglob"], value: "include" },
      { names: ["-t", "--type"], value: "text" },
      { names: ["--type-add", "--ignore-file"], value: "text", skips: [] },
      { names: ["-.", "--hidden"], skips: ["ignored"] },
      { names: ["-u", "--unrestricted"], skips: [] },
      {
        names: ["--no-ignore", "--no-ignore-vcs", "--no-ignore-parent", "--no-ignore-global", "--no-ignore-exclude"],
        skips: ["hidden"],
      },
      { names: ["--pre", "--hostname-bin"], value: "shell", unknown: true },
    ],
    cases: [
      { option: ["-g"], valueNot: ["!*"], skips: [] },
      { option: ["-t"], value: ["sh", "all", "json", "yaml", "toml", "config", "xml", "txt"], skips: ["ignored"] },
    ],
    excludes: { option: "--glob=!" },
    examples: {
      "rg -n -t ts a src": ["reads", "read src"],
      "rg --files src": ["reads"],
      "rg --pre ls a b": ["reads", "read b", "run ls", "unknown"],
    },
  },
  {
    // It looks into a folder even without `-r`. `ug` is left out, since it takes commands to run from `.ugrep`.
    ...WHOLE_TREE,
    names: ["ugrep"],
    does: ["reads"],
    skips: ["hidden"],
    switches: ["-r", "-R", "-i", "-v", "-E", "-F", "-P", "-w", "-x", "-n", "-o", "-H", "-h", "-s", "-a", "-I", "--color"],
    values: [...CONTEXT, "--exclude", "--exclude-dir"],
    options: [...PATTERNS, { names: ["-.", "--hidden"], skips: [] },
      { names: ["-g", "--glob", "--include", "-t", "-O"], value: "text", skips: [] }],
    operands: ["pattern", "print..."],
    excludes: { option: "--exclude=" },
    examples: { "ugrep -rn a src": ["reads", "read src"], "ugrep --filter=c:ls a b": ["reads", "read b", "unknown"] },
  },
  {
    ...AST_GREP,
    names: ["ast-grep"],
    options: [...AST_GREP.options, { names: ["-p", "--pattern"], value: "text", does: ["builds"] }],
    operands: ["print..."],
    subcommands: [{ names: ["run"], sameAs: "ast-grep" }, AST_GREP_SCAN],
    packages: ["@ast-grep/cli"],
    examples: {
      "ast-grep -l ts -p 'f($A)' src": ["builds", "read src"],
      "ast-grep run -p a -r b -U src": ["builds", "edits", "write src", "unknown"],
      "ast-grep scan -r a.yml src": ["builds", "read src"],
      "ast-grep new": ["read new", "unknown"],
    },
  },
  {
    // Two programs have this name: ast-grep, and `sg [-l] GROUP [-c] COMMAND`, which runs a command under another group.
    // A line is approved only if the second would find an option, or nothing, where it expects its group or command.
    names: ["sg"],
    switches: ["-"],
    values: ["--lang"],
    options: [{ names: ["-c"], value: "shell", unknown: true }],
    operands: ["text", "joined"],
    stdin: "shell",
    subcommands: [SG_PATTERN, { ...AST_GREP_SCAN, cases: [{ fewest: 1, unknown: true }] },
      { names: ["run"], values: AST_GREP.values, operands: ["joined"], subcommands: [SG_PATTERN] }],
    examples: {
      "sg -p 'f($A)' -l ts src": ["builds", "read src"],
      "sg run -l ts -p a src": ["builds", "read src"],
      "sg scan": ["builds", "read ."],
      "sg docker 'git reset --hard'": ["destroys", "run git", "unknown"],
      "sg docker -c ls": ["reads", "run ls", "unknown"],
      "sg -l docker ls -p a": ["reads", "run ls", "run a", "unknown"],
      "sg run ls -p a": ["reads", "run ls", "unknown"],
      "sg scan ls": ["builds", "read ls", "unknown"],
    },
  },
  {
    ...WHOLE_TREE,
    names: ["ag", "ack"],
    does: ["reads"],
    switches: [["-i", "--ignore-case"], ["-Q", "--literal"], "-w", "-v", "-s", "-S", "-o", "-n", "-H", "-u", "-a",
      "--hidden", "--color", "--group", "--heading", "--column", "--js", "--ts", "--python", "--go", "--ruby", "--rust",
      "--java"],
    values: ["-m", "-G", "--ignore", "--ignore-dir", "--depth", "--type"],
    options: [
      { names: ["-A", "-B", "-C"], value: "text" },
      { ...NAMES_ONLY, names: ["-l", "-L", "-c"] },
      { names: ["-g"], value: "pattern", omits: "pattern", roles: { print: "list" } },
      { names: ["--pager"], value: "shell", unknown: true },
    ],
    operands: ["pattern", "print..."],
    // The number is optional, so another word is the pattern.
    cases: [{ option: ["-A"], valueNot: "0123456789".split("").map((digit) => `*${digit}`), unknown: true }],
    examples: { "ag -i a src": ["reads", "read src"] },
  },
  {
    ...WHOLE_TREE,
    names: [["find", "gfind"], "bfs"],
    does: ["reads"],
    syntax: ["find"],
    switches: dashed(FIND_SWITCHES),
    values: dashed(FIND_TESTS),
    options: [
      { names: ["-exec", "-ok"], value: "command", output: "text" },
      { names: ["-execdir", "-okdir"], value: "command", output: "text", unknown: true },
      { names: ["-delete"], roles: { list: "delete" } },
      { names: ["-printf"], value: "text", output: "text" },
      { names: ["-ls"], output: "text" },
      { names: ["-fprint", "-fprint0", "-fls"], value: "write" },
      { names: ["-fprintf"], value: ["write", "text"] },
      { names: ["-files0-from"], value: "print", unknown: true },
    ],
    operands: ["list..."],
    feeds: "files",
    output: "files",
    examples: {
      "find src -name -delete -o -type f": ["reads"],
      "find src -delete": ["edits", "destroys", "delete src"],
      "find src -name '*.pyc' -delete": ["edits", "delete src"],
      "find . -fprint a": ["edits", "write a"],
      "find src -exec echo {} +": ["reads", "run echo"],
    },
  },
  {
    ...WHOLE_TREE,
    names: [["fd", "fdfind"]],
    does: ["reads"],
    otherOptions: "harmless",
    skips: ["hidden", "ignored"],
    values: [["-e", "--extension"], ["-t", "--type"], ["-d", "--max-depth"], ["-E", "--exclude"], ["-S", "--size"],
      ["-o", "--owner"], ["-c", "--color"], ["-j", "--threads"], "--min-depth", "--exact-depth", "--changed-within",
      "--changed-before", "--and", "--max-results", "--ignore-file"],
    options: [
      { names: ["-x", "--exec", "-X", "--exec-batch"], value: "command", output: "text" },
      { names: ["-H", "--hidden", "-I", "--no-ignore", "--no-ignore-vcs", "-u", "--unrestricted"], skips: [] },
      { names: ["-l", "--list-details"], output: "text" },
      { names: ["--format", "--path-separator"], value: "text", output: "text" },
      { names: ["--search-path"], value: "list" },
      { names: ["-C", "--base-directory"], value: "cwd" },
    ],
    operands: ["pattern", "list..."],
    cases: [{ option: ["-x"], with: ["--path-separator"], unknown: true }],
    feeds: "files",
    output: "files",
    examples: { "fd -e ts a src": ["reads"], "fd a -x echo": ["reads", "run echo"] },
  },
  {
    names: ["locate", "plocate", "mdfind", "which", "whereis", "type", "where", "whence", "whatis", "apropos"],
    does: ["reads"],
    switches: ["-a", "-i", "-t", "-p", "-P", "-s", "-b", "-c", "-r", "-v"],
    values: ["-l", "-n", "-name", "-onlyin"],
    operands: ["text..."],
    examples: { "which -a rm": ["reads"] },
  },
  {
    names: ["man", "tldr"],
    does: ["reads"],
    switches: ["-k", "-f", "-w", "-a"],
    options: [
      { names: ["-P", "--pager"], value: "shell" },
      { names: ["-l", "--local-file"], roles: { text: "print" } },
    ],
    operands: ["text..."],
    cases: [{ operand: ["*/*"], roles: { text: "print" } }],
    examples: { "man 1 rm": ["reads"], "man ./.env": ["reads", "read .env"] },
  },
];

export default specs;
