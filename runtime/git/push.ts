// Which branches a `git push` would update, at the remote's end.
import { hasHole, isUnknown, type RunAction, TEXT, type Text, type Word, WORDS } from "../core/index.js";
import type { GitConfig } from "./config.js";

/** What a push depends on. A name that is not known is a hole. */
export interface PushContext {
  /** The branches that may be checked out; none on a detached head. */
  readonly heads: readonly Text[];
  /** Undefined if it cannot be known. */
  readonly config: GitConfig | undefined;
  /** The names under `refs/heads`, `refs/tags` or `refs/remotes`. */
  readonly refs: (kind: "heads" | "tags" | "remotes") => readonly Text[];
}

/** The usual ways to ask git for the name of the branch that is checked out. */
const CURRENT_BRANCH =
  /^("?)\$\(git (?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)\)\1$/;

export function pushedBranches(run: RunAction, context: PushContext): Text[] {
  const has = (name: string) => run.options.some(({ names }) => names.includes(name));
  // With `-C`, the shell asks in another folder than the one that is pushed.
  const textOf = ({ text, written = "" }: Word) => (!has("-C") && CURRENT_BRANCH.test(written) ? "HEAD" : text);
  const [remote, ...refspecs] = run.operands.map(textOf);
  // An unknown word may be `--all`, or split into more refspecs.
  const isOpen = run.words.some((word) => textOf(word).includes(WORDS)) || remote?.startsWith(TEXT);
  const named = remote ?? run.options.findLast(({ names }) => names.includes("--repo"))?.value?.text;
  const push = new Push(context, named, has("--prune"));
  const branches = () => {
    if (has("--mirror")) return push.mirrored();
    if (has("--all")) return push.expand("refs/heads/*");
    // `tag v1` is short for `refs/tags/v1`.
    const given = refspecs.filter((it, at) => it !== "tag" && refspecs[at - 1] !== "tag");
    if (refspecs.length > 0) return given.flatMap((it) => (has("--delete") ? branchOf(it) : push.given(it)));
    return has("--tags") ? [] : push.implied();
  };
  return [...branches(), ...(isOpen ? [TEXT] : [])];
}

class Push {
  constructor(
    private readonly context: PushContext,
    private readonly remote: Text | undefined,
    private readonly prunes: boolean,
  ) {}

  /** A mirror also deletes the remote's other branches, of which only the fetched ones are known. */
  mirrored(): Text[] {
    return [...this.context.refs("heads"), ...this.remoteBranches(), TEXT];
  }

  /** A refspec on the line. Without a colon, the configuration may send the branch to another name. */
  given(refspec: Text): Text[] {
    const source = refspec.replace(/^\+/, "");
    if (/[:*^]/.test(source) || hasHole(source)) return this.expand(source);
    const { config, heads, refs } = this.context;
    const isHead = /^(?:HEAD|@)$/i.test(source);
    if (refs("tags").includes(source) && !refs("heads").includes(source)) return [];
    return (isHead ? heads : branchOf(source)).flatMap((branch) => {
      if (!config || hasHole(branch)) return [branch, TEXT];
      const mapped = this.configured("push", branch).flatMap((it) => mapThrough(it, branch));
      if (mapped.length > 0) return isHead ? [branch, ...mapped] : mapped;
      const modes = config.last("push.default", "simple");
      const upstream = modes.some(isUpstreamMode) ? this.upstream(branch) : [];
      return upstream.length > 0 && modes.every(isUpstreamMode) && !isHead ? upstream : [branch, ...upstream];
    });
  }

  /** With no refspec, `remote.NAME.mirror`, then `remote.NAME.push`, then `push.default` say what is pushed. */
  implied(): Text[] {
    const { config, heads } = this.context;
    if (!config) return [...heads, TEXT];
    return (heads.length > 0 ? heads : [""]).flatMap((head) => {
      if (this.configured("mirror", head).some((it) => !/^(?:false|no|off|0|)$/i.test(it))) return this.mirrored();
      const refspecs = this.configured("push", head);
      if (refspecs.length > 0) return refspecs.flatMap((it) => this.expand(it.replace(/^\+/, "")));
      return config.last("push.default", "simple").flatMap((mode) => {
        if (mode === "matching") return this.expand(":");
        if (hasHole(mode)) return TEXT;
        if (head === "") return [];
        // Under `simple`, git refuses an upstream of another name.
        const upstream = isUpstreamMode(mode) ? this.upstream(head) : [];
        return upstream.length > 0 ? upstream : head;
      });
    });
  }

  /** The branches that a whole refspec updates. */
  expand(refspec: Text): Text[] {
    if (refspec.startsWith("^")) return [];
    const { heads, refs } = this.context;
    if (refspec === ":") return [...refs("heads")];
    const colon = refspec.lastIndexOf(":");
    const [source, target] = colon < 0 ? [refspec, refspec] : [refspec.slice(0, colon), refspec.slice(colon + 1)];
    // A hole may hold a colon, and so any target.
    if (isUnknown(target)) return [TEXT];
    if (colon < 0 && /^(?:HEAD|@)$/i.test(source)) return [...heads];
    if (!target.includes("*")) return branchOf(target);
    if (/^refs\/(?!heads\/)[^*]+\//.test(target)) return [];
    if (!source.startsWith("refs/heads/")) return [...refs("heads"), TEXT];
    const sent = refs("heads").flatMap((it) => (hasHole(it) ? TEXT : mapThrough(refspec, it)));
    return this.prunes ? [...sent, ...this.remoteBranches(), TEXT] : sent;
  }

  private upstream(branch: Text): Text[] {
    return this.context.config?.last(`branch.${branch}.merge`).flatMap(branchOf) ?? [];
  }

  private remoteBranches(): Text[] {
    return this.context.refs("remotes").map((it) => it.slice(it.indexOf("/") + 1));
  }

  /** A setting of each remote that the branch may be pushed to. */
  private configured(name: string, branch: Text): string[] {
    const { config } = this.context;
    const keys = [`branch.${branch}.pushremote`, "remote.pushdefault", `branch.${branch}.remote`];
    const chosen = keys.map((key) => config?.last(key) ?? []).find((values) => values.length > 0);
    const remotes = this.remote === undefined ? (chosen ?? ["origin"]) : [this.remote];
    return remotes.flatMap((remote) => config?.all(`remote.${remote}.${name}`) ?? []);
  }
}

function isUpstreamMode(mode: string): boolean {
  return mode === "upstream" || mode === "tracking";
}

/** The branch that a ref names. A tag or another kind of ref names none. */
function branchOf(ref: Text): Text[] {
  if (isUnknown(ref)) return [TEXT];
  const name = ref.replace(/^:/, "").replace(/^(?:refs\/)?heads\//, "");
  return name.startsWith("refs/") ? [] : [name];
}

/** Where a refspec sends a local branch, if it covers that branch. */
function mapThrough(refspec: string, branch: string): Text[] {
  const [source = "", target = source] = refspec.replace(/^\+/, "").split(":");
  const [start = "", end] = source.split("*");
  const ref = `refs/heads/${branch}`;
  if (end === undefined) return branchOf(source)[0] === branch ? branchOf(target) : [];
  if (!ref.startsWith(start) || !ref.endsWith(end)) return [];
  return branchOf(target.replace("*", () => ref.slice(start.length, ref.length - end.length)));
}
