import { GIT_COMMAND_SETTINGS } from "../knowledge/runners.js";
import { hasHole, isUnknown } from "../line/holes.js";
import type { Invocation } from "./invocation.js";
import { code, type Launch } from "./launch.js";

/** What git runs because of a setting on its command line: an alias, a pager, an editor. */
export function gitLaunches({ parse, words }: Invocation): Launch[] {
  const [subcommand, ...args] = words.slice(parse.firstOperand ?? words.length);
  const given = parse.options.filter(({ at }) => at < (parse.firstOperand ?? words.length));
  const launches = given.flatMap(({ names, value }): Launch[] => {
    if (!value || (names[0] !== "-c" && names[0] !== "--config-env")) return [];
    const [key = "", ...pieces] = value.text.split("=");
    const alias = aliasName(key);
    if (isUnknown(key) || (names[0] !== "-c" && alias))
      return [{ kind: "unknown", reason: "a setting of git is not known" }];
    if (GIT_COMMAND_SETTINGS.test(key)) return [code(pieces.join("=").replace(/^!/, ""))];
    const isUsed =
      alias && (hasHole(subcommand?.text ?? "") || given.length > 1 || alias === subcommand?.text.toLowerCase());
    return isUsed ? [{ ...expandAlias(pieces.join("=")), args }] : [];
  });
  // An alias that is saved runs later, where the hook cannot see what it stands for.
  const at = parse.key === "git config" ? parse.operands.findIndex(({ text }) => aliasName(text)) : -1;
  const saved = at < 0 ? undefined : parse.operands[at + 1];
  return saved ? [...launches, expandAlias(saved.text)] : launches;
}

function aliasName(key: string): string | undefined {
  return /^alias\.(.+)/.exec(key.toLowerCase())?.[1];
}

function expandAlias(value: string): Launch {
  return code(`${value.startsWith("!") ? value.slice(1) : `git ${value}`} "$@"`);
}
