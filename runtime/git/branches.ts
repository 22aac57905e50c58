// The value of `when branch`: each branch that a `git push` would update, and otherwise the one that is checked out.
import { type Action, type Context, hasHole, isPartOf, type Request, TEXT, type Text } from "../core/index.js";
import { Command } from "../shell/command/command.js";
import { checkoutBy, isGit, type Lookup, ownSettings, settingsBy, upstreamBy } from "./changes.js";
import { GitConfig, readSettings, type Setting } from "./config.js";
import { pushedBranches } from "./push.js";
import { findRepository, readHead, readRefs, type Repository } from "./repository.js";

/** `stated` is taken as the only branch of a repository with no settings, and `""` as no branch. */
export function branchReader(stated?: string): Context["branchesOf"] {
  const known = new WeakMap<Action, readonly Text[]>();
  const branchesOf = (action: Action, request: Request): readonly Text[] => {
    // A wrapper, a script or a whole line is about the branches of the pushes in it.
    const pushes = request.actions.filter((it) => isPush(it) && (action.kind === "tool" || isPartOf(it, action)));
    const sites = (pushes.length > 0 ? pushes : [action]).map((it) => new Site(it, request, stated));
    return [...new Set(sites.flatMap((site) => site.branches()))];
  };
  return (action, request) => known.get(action) ?? known.set(action, branchesOf(action, request)).get(action) ?? [];
}

function isPush(action: Action): boolean {
  return action.kind === "run" && isGit(action) && action.subcommands[0] === "push";
}

/** The repository that an action works in, as the line has left it by then. */
class Site {
  private readonly command: Command | undefined;
  private readonly folder: Text;
  private readonly repository: Repository | undefined;
  /** The actions before it, and the commands among them that may work in the same repository. */
  private readonly before: readonly Action[];
  private readonly earlier: readonly Command[];

  constructor(
    action: Action,
    private readonly request: Request,
    private readonly stated: string | undefined,
  ) {
    this.command = action instanceof Command ? action : undefined;
    // A file belongs to the repository that holds it, which may be another worktree.
    this.folder = this.command?.cwd ?? ("path" in action ? action.path : request.cwd);
    this.repository = this.repositoryAt(this.folder);
    this.before = request.actions.slice(0, request.actions.indexOf(action));
    this.earlier = this.before
      .filter((it) => it instanceof Command)
      .filter((it) => /^(?:git|hub|gh|glab)$/.test(it.program))
      .filter(({ cwd }) => hasHole(cwd) || this.repositoryAt(cwd)?.gitDir === this.repository?.gitDir);
  }

  branches(): readonly Text[] {
    const { command } = this;
    const isLost = this.isLost();
    const heads = isLost ? [TEXT] : this.heads();
    if (!command || !isPush(command)) return heads;
    const refs = (kind: string) => (isLost ? [TEXT] : this.refs(kind, heads));
    return pushedBranches(command, { heads, config: isLost ? undefined : this.config(heads), refs });
  }

  private repositoryAt(folder: Text): Repository | undefined {
    return this.stated === undefined && !hasHole(folder) ? findRepository(folder, this.request.workspace) : undefined;
  }

  /** Whether the files that are there now may not be the ones that git will read. */
  private isLost(): boolean {
    const { command, folder, before, request } = this;
    const { workspace, env = {} } = request;
    const isRedirected =
      env["GIT_DIR"] !== undefined ||
      command?.variables.some(([name]) => /^GIT_(?:DIR|COMMON_DIR|NAMESPACE)$/.test(name)) ||
      (command && isGit(command) && command.options.some(({ names }) => names.includes("--git-dir")));
    if (hasHole(folder) || isRedirected) return true;
    const editsGit = (it: Action) =>
      (it.kind === "write" || it.kind === "delete") && /\/\.git(?:\/|config|$)/.test(it.path);
    // A folder that is not there yet may be a clone or a worktree by then.
    const isNew = this.stated === undefined && command !== undefined && !workspace.disk.realPath(folder);
    const makesCheckout = (it: Action) =>
      it.kind === "run" && /\b(?:clone|worktree|init)\b/.test(it.subcommands.join(" "));
    return before.some((it) => editsGit(it) || (isNew && makesCheckout(it)));
  }

  /** A checkout that is sure to have succeeded replaces the branch. Any other only may. */
  private heads(): Text[] {
    const { stated, repository, command, request } = this;
    const start = stated ?? (repository ? (readHead(repository, request.workspace) ?? TEXT) : "");
    let heads = start === "" ? [] : [start];
    for (const it of this.earlier) {
      const checkout = checkoutBy(it, this.lookUp(it));
      if (!checkout) continue;
      const isSure = it === command?.afterCheckout && !checkout.mayStay && !hasHole(it.cwd) && it.described;
      heads = [...(isSure ? [] : heads), ...checkout.heads];
    }
    return heads;
  }

  private lookUp({ cwd }: Command): Lookup {
    const { workspace } = this.request;
    return (name) => {
      const remotes = this.stored("remotes");
      if (this.stored("heads").includes(name)) return "branch";
      if (workspace.disk.realPath(workspace.resolve(name, cwd))) return "file";
      if (remotes.includes(name) || this.stored("tags").includes(name)) return "remote";
      const isFetched = remotes.some((it) => it.slice(it.indexOf("/") + 1) === name);
      return isFetched || this.stated !== undefined ? "branch" : undefined;
    };
  }

  private stored(kind: string): Text[] {
    const { repository, request, stated } = this;
    if (repository) return readRefs(repository, `refs/${kind}`, request.workspace) ?? [TEXT];
    return kind === "heads" && stated ? [stated] : [];
  }

  /** The refs of a kind, with the branches that the line may have made. */
  private refs(kind: string, heads: readonly Text[]): Text[] {
    if (kind !== "heads") return this.stored(kind);
    const made = this.earlier.flatMap((it) => {
      const isMaking = /^(?:branch|fetch|pull|update-ref|worktree)$/.test(it.subcommands[0] ?? "");
      return isMaking && it.does.includes("edits") ? TEXT : (checkoutBy(it, this.lookUp(it))?.heads ?? []);
    });
    return [...this.stored(kind), ...heads, ...made];
  }

  private config(heads: readonly Text[]): GitConfig | undefined {
    const { command, repository, request, earlier } = this;
    const own = command && ownSettings(command);
    const made = earlier.map(settingsBy);
    const isMoved = command?.variables.some(([name]) => /^(?:GIT_CONFIG|HOME$|XDG_CONFIG_HOME$)/.test(name));
    if (!own || isMoved || made.includes(undefined)) return undefined;
    const upstreams = earlier
      .flatMap((it) => upstreamBy(it) ?? [])
      .flatMap((value) => heads.map((head): Setting => ({ key: `branch.${head}.merge`, value, isConditional: true })));
    const stored = repository ? readSettings(repository, request.workspace, request.env) : [];
    return new GitConfig([...stored, ...made.flatMap((it) => it ?? []), ...upstreams, ...own]);
  }
}
