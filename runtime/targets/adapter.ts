// What permc needs to know about a coding agent to decide its calls. docs/adding-a-target.md walks through it.
import type { Call, CallOptions } from "../call.js";
import type { Action, Analysis, Input } from "../core/index.js";
import type { SystemHost } from "../host.js";
import type { Environment } from "../shell/analyze.js";
import type { Answer } from "./answer.js";
import type { TargetName } from "./names.js";

/** One call, as a target sent it to the hook. */
export interface HookRequest {
  /** In the target's own terms. */
  readonly call: Call;
  /** `cwd` is where the call runs. `mode` is `bypassPermissions` if the target says so: see bypass.ts. */
  readonly options: Pick<CallOptions, "cwd" | "mode" | "agent">;
  /** Which of the target's hook events this is. */
  readonly event?: string | undefined;
  /** The call is also sent to the hook under another event, and is logged there. */
  readonly isRepeat?: boolean;
  /** The same, unless it is denied here. */
  readonly comesAgain?: boolean;
  readonly toolUseId?: string | undefined;
  readonly sessionId?: string | undefined;
}

/** Where a hook runs. */
export interface HookSite {
  /** The folder that holds the generated file. */
  readonly directory: string;
  /** The project's root, or for a user's hook, where the session started. */
  readonly start: string;
  readonly host: SystemHost;
  /** The call came through the registration in Claude Code's settings. */
  readonly isBorrowed?: boolean;
  /** Makes a symlink, and says whether it could. */
  readonly link?: ((target: string, path: string) => boolean) | undefined;
}

/** What a target is to do with a call. */
export interface TargetAnswer extends Answer {
  /** No rule covers the call. It asks, unless `runsUncovered` says otherwise. It is never to be approved. */
  readonly uncovered?: true;
}

export interface Adapter {
  readonly name: TargetName;
  /** As its makers spell it, for messages. */
  readonly title: string;

  /** Reads the JSON that the hook is sent. Undefined leaves the call alone, and throwing blocks it. */
  read(payload: Input, site: HookSite): HookRequest | undefined;
  /**
   * The call in a policy's terms: `Bash`, `Read`, `Edit`, `Write`, `Grep`, `Glob`, `WebFetch`, `Agent`, `Skill` or
   * `mcp__SERVER__TOOL`, with their usual fields. A patch or a list of URLs becomes several, and the strictest decides.
   * Any other call stays as it is. None means that the call cannot be read, which denies it.
   */
  translate(call: Call): readonly Call[];
  /** What the hook prints. `answer` is undefined if it is to have no say. `actions` are all that the call does. */
  write(answer: TargetAnswer | undefined, request: HookRequest, site: HookSite, actions?: readonly Action[]): string;

  /** Whether a person can be asked about this translated call. Where none can, an ask is a deny that says why. */
  canAsk(call: Call): boolean;
  /** Why the target runs a translated call that no rule covers without asking, if it does. */
  runsUncovered?(call: Call, analysis: Analysis, environment: Environment): string | undefined;
  /** The hook can hand back a changed shell line, as `updatedInput`. */
  readonly canRewrite?: boolean;
  /** How the target changes the names of MCP tools. It is applied to calls and to rules, so it keeps each `*`. */
  spellTool?(this: void, name: string): string;
  /** The folder that a translated shell call names in its input, from the request's `cwd`. */
  folderOf?(input: Input): string | undefined;
  /** What a translated call does, where that is not what `analyzeCall` finds. */
  analyze?(call: Call, environment: Environment): Analysis | undefined;

  /** The variable that holds the folder where the session started. Without one, the hook is started there. */
  readonly projectVariable?: string;
  /** What to print to block a call when the hook fails, if status 2 with a message on stderr will not do. */
  refuse?(message: string): string;
  /** For a target that also runs the hooks in Claude Code's settings. */
  readonly borrowed?: {
    /** Whether it sent this payload. */
    recognizes(payload: Input): boolean;
    /** The file with its own registration. While that runs the hook, the borrowed one has no say. */
    ownRegistration(scope: "project" | "user", site: HookSite): string;
  };
}
