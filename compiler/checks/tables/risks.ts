/* Allow rules that are sound, but that no tool should add to a policy on a person's behalf. */
import { words } from "../../../runtime/shell/commands/words.js";
import { list } from "./commands.js";

const anyOf = (names: string) => `(?:${list(names).join("|")})`;

/** They do harm, or run any code, with ordinary arguments. */
const HARMFUL = anyOf(`rm, dd, chmod, chown, kill, pkill, killall, curl, wget, ssh, scp, rsync, nc, sudo, doas,
  docker exec, docker run`);
/** Some of their uses do, so a rule has to say which it means. */
const LARGE = anyOf(`[gm]?awk, sed, find, git, git -C, git config, gh, gh api, npm, pip3?, docker, kubectl, helm,
  terraform, aws, gcloud, az, psql, mysql, sqlite3, mongosh, redis-cli`);

const RISKY = [
  /^(?:Edit|Write|WebFetch|Monitor)(?:\((?:domain:)?\*\))?$|^(?:Read|Edit)\((?:\/|~)\/\*\*\)$/,
  new RegExp(`^Bash\\(${HARMFUL}[ :].*\\*\\)$`),
  new RegExp(`^Bash\\(${LARGE}[ :]\\*\\)$`),
];

const DESTRUCTIVE = words("rm delete destroy drop prune apply restart deploy publish secrets");

/** Whether it can destroy, deploy or send out data. */
export function isRisky(native: string): boolean {
  return RISKY.some((pattern) => pattern.test(native)) || mentions(native, DESTRUCTIVE);
}

const WORTH_A_PROMPT = words("rmdir mv shred push release remove reset clean merge install create");

/** They take a package or a command to run. */
const OPEN_ENDED = anyOf(`go run, git rebase, git bisect, git submodule, npm i, npm x, pnpm add, yarn add, bun add,
  uv add, uv pip, uv tool, cargo, go, make, just, dotnet, deno, java, gradle, mvn`);
/** An option anywhere among their arguments names a program to run. */
const WITH_A_RUNNING_OPTION = anyOf(
  "tar, zip, rg, fd, sort, split, man, less, git grep, git fetch, git pull, git clone",
);
const IS_OPEN_ENDED = new RegExp(`^Bash\\((?:${OPEN_ENDED}|${WITH_A_RUNNING_OPTION}(?: .*)?) \\*\\)$`);

/** The bar for a rule that nobody has agreed to yet. */
export function isFitToSuggest(native: string): boolean {
  return !isRisky(native) && !mentions(native, WORTH_A_PROMPT) && !IS_OPEN_ENDED.test(native);
}

function mentions(native: string, names: readonly string[]): boolean {
  return (
    /^(?:Bash\(|PowerShell\(|mcp__|Skill\()/.test(native) &&
    native.split(/[^A-Za-z\d]+/).some((it) => names.includes(it))
  );
}
