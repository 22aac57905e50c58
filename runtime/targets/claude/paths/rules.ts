import {
  type Anchor,
  type Effect,
  MAX_PATH_LENGTH,
  parentOf,
  resolvePath,
  type Rule,
  type Workspace,
} from "../../../core/index.js";
import type { Context } from "../context.js";
import { type Access, listsOf } from "../matcher.js";

/** A deny or ask rule holds if it matches any symlink alias of a path; an allow rule has to match them all. */
export function matchPath(
  context: Context,
  effect: Effect,
  access: Access,
  aliases: readonly string[],
): Rule | undefined {
  if (!context.rules.has(effect, access)) return undefined;
  let first: Rule | undefined;
  for (const path of aliases) {
    const rule = matchAlias(context, effect, access, path);
    if (effect === "allow" ? !rule : rule) return rule;
    first ??= rule;
  }
  return first;
}

function matchAlias(context: Context, effect: Effect, access: Access, path: string): Rule | undefined {
  const { rules, workspace, cwd } = context;
  const under = (anchor: Anchor, directory: string, alias = path) => {
    const relative = workspace.relative(directory, alias);
    return relative ? rules.path(effect, access, anchor, relative) : undefined;
  };
  let rule = under("./", cwd) ?? under("/", workspace.root) ?? under("~/", workspace.home) ?? under("//", "/");
  if (workspace.realCwd !== cwd && workspace.cwd === cwd) rule ??= under("./", workspace.realCwd);
  if (workspace.realRoot !== workspace.root) rule ??= under("/", workspace.realRoot);
  if (rule || effect === "allow") return rule;
  for (const directory of workspace.directories) if (directory !== cwd) rule ??= under("./", directory);
  for (const linked of rulePathsTo(path, context)) rule ??= under(linked.anchor, linked.directory, linked.path);
  return rule;
}

/** A path as a rule writes it, and the anchor that the rule starts from. */
interface RulePath {
  readonly anchor: Anchor;
  readonly directory: string;
  readonly path: string;
}

const NONE: readonly RulePath[] = [];
const cache = new WeakMap<Workspace, WeakMap<readonly Rule[], LinkedRules>>();

/** The paths in rules that lead to this real path through a symlink. */
function rulePathsTo(path: string, { rules, workspace }: Context): readonly RulePath[] {
  let byList = cache.get(workspace);
  if (!byList) cache.set(workspace, (byList = new WeakMap<readonly Rule[], LinkedRules>()));
  let found = NONE;
  for (const list of listsOf(rules)) {
    let linked = byList.get(list);
    if (!linked) byList.set(list, (linked = new LinkedRules(list, workspace)));
    const rulePaths = linked.rulePaths(path);
    if (rulePaths.length > 0) found = [...found, ...rulePaths];
  }
  return found;
}

/**
 * An anchored deny or ask rule that is written through a symlink also holds where the link leads. The literal start of
 * each such rule is followed once, so that a real path can later be rewritten as the rule has it.
 */
class LinkedRules {
  private readonly byRealPath = new Map<string, RulePath[]>();
  private readonly followed = new Map([["/", { real: "/", missing: false }]]);

  constructor(
    rules: readonly Rule[],
    private readonly workspace: Workspace,
  ) {
    for (const rule of rules) {
      const start = rule.effect === "allow" ? undefined : literalStart(rule, workspace);
      if (start && start.path.length <= MAX_PATH_LENGTH) this.add(start);
    }
  }

  rulePaths(path: string): readonly RulePath[] {
    if (this.byRealPath.size === 0 || path.length > MAX_PATH_LENGTH) return NONE;
    const found: RulePath[] = [];
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const starts = this.byRealPath.get(path.slice(0, end).toLowerCase()) ?? NONE;
      for (const start of starts) found.push({ ...start, path: start.path + path.slice(end) });
    }
    return found;
  }

  private add(start: RulePath): void {
    const { real } = this.follow(start.path);
    if (real === start.path) return;
    const known = this.byRealPath.get(real.toLowerCase()) ?? [];
    if (known.some(({ anchor, path }) => anchor === start.anchor && path === start.path)) return;
    this.byRealPath.set(real.toLowerCase(), [...known, start]);
  }

  /** From the top down, so that the many rules below one missing folder cost one look at the disk. */
  private follow(path: string): { real: string; missing: boolean } {
    const known = this.followed.get(path);
    if (known) return known;
    const { disk, style } = this.workspace;
    const parent = this.follow(parentOf(path));
    const missing = parent.missing || !disk.mayExist(path);
    const real = missing ? style.resolve(parent.real, `.${path.slice(path.lastIndexOf("/"))}`) : disk.follow(path);
    this.followed.set(path, { real, missing });
    return { real, missing };
  }
}

const ANCHORED = /^(?:Read|Edit)\((\/\/|~\/|\/)(.*)\)$/s;

/** For a path rule that starts at a fixed directory: the path that it names before its first wildcard. */
function literalStart({ native, base }: Rule, workspace: Workspace): RulePath | undefined {
  const based = base === undefined ? native : native.replace(/(?<=^\w+\()\/(?!\/)/, () => `${base}/`);
  const [, anchor, pattern = ""] = ANCHORED.exec(based) ?? [];
  if (anchor === undefined) return undefined;
  const segments = pattern.split("/");
  const glob = segments.findIndex((segment) => /[*?[]/.test(segment.replaceAll(/\\./gs, "")));
  const literal = segments.slice(0, glob < 0 ? undefined : glob).join("/");
  const directory = anchor === "//" ? "/" : anchor === "~/" ? workspace.home : workspace.root;
  const path = resolvePath(directory, `./${literal.replaceAll(/\\(.)/gs, "$1")}`);
  return { anchor: anchor as Anchor, directory, path: workspace.style.resolve("/", path) };
}
