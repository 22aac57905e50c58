import type { Rule } from "../call.js";
import type { Context } from "../context.js";
import { type Anchor, listsOf } from "../matcher.js";
import { placeOfStart } from "./anchored-start.js";
import { parentOf } from "./links.js";
import { MAX_PATH_LENGTH, type Workspace } from "./workspace.js";

/** A path as a rule spells it, and the anchor that the rule starts from. */
interface Alias {
  readonly anchor: Anchor;
  readonly directory: string;
  readonly path: string;
}

const NONE: readonly Alias[] = [];
const cache = new WeakMap<Workspace, WeakMap<readonly Rule[], LinkedRules>>();

/** The other spellings of a real path, by way of the symlinks that rules are written through. */
export function aliasesOf(path: string, { rules, workspace }: Context): readonly Alias[] {
  let byList = cache.get(workspace);
  if (!byList) cache.set(workspace, (byList = new WeakMap<readonly Rule[], LinkedRules>()));
  let found = NONE;
  for (const list of listsOf(rules)) {
    let linked = byList.get(list);
    if (!linked) byList.set(list, (linked = new LinkedRules(list, workspace)));
    const aliases = linked.aliases(path);
    if (aliases.length > 0) found = [...found, ...aliases];
  }
  return found;
}

/**
 * An anchored deny or ask rule that is written through a symlink also holds where the link leads. The literal start of
 * each such rule is followed once, so that a real path can later be spelled the way that the rule has it.
 */
class LinkedRules {
  private readonly byRealPath = new Map<string, Alias[]>();
  private readonly followed = new Map([["/", { real: "/", missing: false }]]);

  constructor(
    rules: readonly Rule[],
    private readonly workspace: Workspace,
  ) {
    for (const rule of rules) {
      const start = rule.effect === "allow" ? undefined : placeOfStart(rule, workspace);
      if (start && start.path.length <= MAX_PATH_LENGTH) this.add(start);
    }
  }

  aliases(path: string): readonly Alias[] {
    if (this.byRealPath.size === 0 || path.length > MAX_PATH_LENGTH) return NONE;
    const found: Alias[] = [];
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const starts = this.byRealPath.get(path.slice(0, end).toLowerCase()) ?? NONE;
      for (const start of starts) found.push({ ...start, path: start.path + path.slice(end) });
    }
    return found;
  }

  private add(start: Alias): void {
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
    const { links, style } = this.workspace;
    const parent = this.follow(parentOf(path));
    const missing = parent.missing || !links.mayExist(path);
    const real = missing ? style.resolve(parent.real, `.${path.slice(path.lastIndexOf("/"))}`) : links.follow(path);
    this.followed.set(path, { real, missing });
    return { real, missing };
  }
}
