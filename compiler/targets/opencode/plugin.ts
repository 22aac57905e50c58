// The plugin that runs the hook. opencode 1 calls its `server`, and opencode 2 its `setup`.
import { GENERATED } from "../target.js";

/** The key of the rule that makes every call ask. It matches what `*` does, and the plugin knows it as its own. */
export const ASK_KEY = "**";

/** `hook` is absolute, or from the plugin's folder. It is one statement, which prettier is told to leave alone. */
export function pluginText(hook: string, observes: boolean): string {
  const settings = [hook, observes, ASK_KEY].map((it) => JSON.stringify(it)).join(", ");
  return `// ${GENERATED}\n// prettier-ignore\nexport default (${PROGRAM})(${settings});\n`;
}

const PROGRAM = String.raw`(HOOK, OBSERVES, ASK_KEY) => {
  // A user's plugin and a project's may both be loaded. They share this, so that both give the strictest answer.
  const shared = (globalThis[Symbol.for("permc 1")] ??= { hooks: new Map(), answers: new WeakMap(), written: new WeakMap() });
  const strictest = (order, values) => order.find((it) => values.includes(it));
  const DECISIONS = ["deny", "ask", "allow", "uncovered"];

  /** Joins the plugins of a folder, and returns a function that decides a call there. A denied call throws. */
  async function join(directory) {
    const [{ execFile }, path, url] = await Promise.all(["child_process", "path", "url"].map((it) => import("node:" + it)));
    const file = path.resolve(path.dirname(url.fileURLToPath(import.meta.url)), HOOK);
    const hooks = shared.hooks.get(directory) ?? new Map();
    shared.hooks.set(directory, hooks.set(file, OBSERVES));

    const run = (hook, request) =>
      new Promise((resolve) => {
        const options = { cwd: directory, timeout: 30_000, killSignal: "SIGKILL", maxBuffer: 1e8, windowsHide: true };
        const child = execFile("node", [hook, "--target", "opencode"], options, (error, out) => resolve(error ? "" : out));
        child.stdin?.on("error", () => {}).end(JSON.stringify(request));
      }).then(JSON.parse);
    const failure = (hook) => "permc: the hook could not run. It needs Node 18 or later on the PATH, and " + hook + ", which permc build writes.";

    async function decide(request) {
      const answers = [];
      for (const [hook, observes] of hooks) {
        const answer = await run(hook, { ...request, cwd: directory }).catch(() => undefined);
        if (observes) continue;
        if (!DECISIONS.includes(answer?.decision)) throw new Error(failure(hook));
        if (answer.decision === "deny") throw new Error(answer.message);
        Object.assign(request.input, answer.changes);
        answers.push(answer);
      }
      const decision = strictest(DECISIONS, answers.map((it) => it.decision));
      return answers.find((it) => it.decision === decision);
    }
    return (request) => {
      if (!shared.answers.has(request.input)) shared.answers.set(request.input, decide(request));
      return shared.answers.get(request.input);
    };
  }

  function matches(pattern, text) {
    const plain = (it) => it.replaceAll("\\", "/");
    const source = plain(pattern).replace(/[.+^$|{}()[\]]/g, "\\$&").replaceAll("?", ".").replace(/\*+/g, ".*");
    return new RegExp("^" + source.replace(/ \.\*$/, "(?: .*)?") + "$", process.platform === "win32" ? "si" : "s").test(plain(text));
  }

  /** What the user's own rules say, or a deny that is built into the agent. A rule is [tool, pattern, effect]. */
  function ownEffect({ builtIn, own }, tool, texts) {
    const last = (rules, text) => rules.findLast(([key, pattern]) => key !== ASK_KEY && matches(key, tool) && matches(pattern, text))?.[2];
    const effects = texts.map((text) => last(own, text) ?? (last(builtIn, text) === "deny" ? "deny" : undefined));
    return strictest(["deny", "ask", undefined, "allow"], effects);
  }

  /** opencode hides a tool that is wholly denied, but the rule that makes every call ask brings it back. */
  function refuseHidden({ builtIn, own }, tool) {
    const [, pattern, effect] = [...builtIn, ...own].findLast(([key]) => key !== ASK_KEY && matches(key, tool)) ?? [];
    if (pattern === "*" && effect === "deny") throw new Error("This agent may not use the tool " + tool + ".");
  }

  /** Undefined leaves the question to the user. */
  function settle(decision, own) {
    if (own === "deny") return "deny";
    return (decision === "allow" && own !== "ask") || (decision === "uncovered" && own === "allow") ? "allow" : undefined;
  }

  function remember(map, key, value) {
    map.delete(key);
    map.set(key, value);
    if (map.size > 1000) map.delete(map.keys().next().value);
  }

  const keyOf = (tool) => (/^(?:write|patch|apply_patch)$/.test(tool) ? "edit" : tool);
  const mayBeMcp = (tool) => tool.includes("_");

  /** Version 1 asks only if a rule says so. So every rule that allows is made to ask, and the plugin answers. */
  async function server({ client, directory }) {
    const [decide, { homedir }, path] = await Promise.all([join(directory), import("node:os"), import("node:path")]);
    const [agents, calls] = [new Map(), new Map()];
    let config, listed;

    const keysOf = (permission) => (typeof permission === "string" ? { "*": permission } : (permission ?? {}));
    const asking = (it) => (typeof it === "object" ? Object.fromEntries(Object.entries(it).map(([key, value]) => [key, asking(value)])) : it === "allow" ? "ask" : it);
    const written = (holder) =>
      Object.entries(keysOf(shared.written.has(holder) ? shared.written.get(holder) : holder?.permission)).flatMap(([key, patterns]) =>
        Object.entries(keysOf(patterns)).map(([pattern, effect]) => [key, pattern.replace(/^(?:~|\$HOME)(?=\/|$)/, homedir), effect]),
      );
    async function rulesOf(name) {
      listed ??= (await client.app.agents()).data;
      const all = listed.find((it) => it.name === name).permission.map((it) => [it.permission, it.pattern, it.action]);
      const builtIn = all.slice(0, all.findIndex(([key]) => key === ASK_KEY));
      return { builtIn, own: [...written(config), ...written(config.agent?.[name])] };
    }

    return {
      async config(given) {
        config = given;
        for (const holder of OBSERVES ? [] : [config, ...Object.values(config.agent ?? {})]) {
          if (!holder || shared.written.has(holder)) continue;
          shared.written.set(holder, holder.permission);
          holder.permission = { ...(holder === config && { [ASK_KEY]: "ask" }), ...asking(keysOf(holder.permission)) };
        }
      },
      async "chat.params"({ sessionID, agent, message }) {
        remember(agents, sessionID, message?.agent ?? agent);
      },
      async "tool.execute.before"({ tool, sessionID: session, callID: id }, { args: input }) {
        if (tool === "invalid") return;
        calls.delete(session + id);
        const agent = agents.get(session);
        const servers = mayBeMcp(tool) ? Object.keys((await client.mcp.status()).data) : undefined;
        // To version 1, a tilde is the name of a folder.
        if (input.workdir?.startsWith?.("~")) input.workdir = path.resolve(directory, input.workdir);
        const answer = await decide({ tool, input, id, session, agent, servers });
        if (OBSERVES || !agent) return;
        const rules = await rulesOf(agent);
        refuseHidden(rules, keyOf(tool));
        remember(calls, session + id, { decision: answer.decision, rules });
      },
      async event({ event: { type, properties: question } }) {
        const call = type === "permission.asked" && calls.get(question.sessionID + question.tool?.callID);
        if (!call || question.permission === "doom_loop") return;
        const effect = settle(call.decision, ownEffect(call.rules, question.permission, question.patterns));
        if (!effect) return;
        const reply = { path: { id: question.sessionID, permissionID: question.id }, body: { response: effect === "deny" ? "reject" : "once" } };
        await client.postSessionIdPermissionsPermissionId(reply).catch(() => {});
      },
    };
  }

  /** Version 2 lets the plugin set the effect of each check that no rule has denied. */
  async function setup({ agent: agents, location, mcp, permission, tool: tools }) {
    const decide = await join(location.directory);
    const calls = new Map();

    // This runs before the user's rules are added, so it marks the end of an agent's own. It matches no tool.
    const END = "permc end of defaults";
    await agents.transform((draft) => {
      for (const { id } of draft.list()) draft.update(id, (it) => void it.permissions.push({ action: END, resource: "*", effect: "ask" }));
    });
    async function rulesOf(agentID) {
      const all = (await agents.get({ agentID })).data.permissions.map((it) => [it.action, it.resource, it.effect]);
      // An agent of the user's has no mark, and starts with a rule that allows everything.
      const end = Math.max(1, all.findIndex(([key]) => key === END));
      return { builtIn: all.slice(0, end), own: all.slice(end), asks: all.some(([key]) => key === ASK_KEY) };
    }

    await tools.hook("execute.before", async ({ tool, input, id, messageID, sessionID: session, agent }) => {
      if (!OBSERVES) refuseHidden(await rulesOf(agent), keyOf(tool));
      // A script does nothing by itself. The calls that it makes come here under its id.
      if (tool === "execute") return;
      const servers = mayBeMcp(tool) ? (await mcp.list()).data.map((it) => it.name) : undefined;
      const answer = await decide({ tool, input: input ?? {}, id, session, agent, servers });
      remember(calls, messageID + id, [...(calls.get(messageID + id) ?? []), { tool, ...answer }]);
    });

    await permission.hook("evaluate", async (check) => {
      const { action, resources, source, agent, sessionID: session } = check;
      // A script's fetch is no call of a tool.
      const isScripted = action === "webfetch" && !calls.get(source?.messageID + source?.id)?.some((it) => it.tool === action);
      const refusal = (error) => ({ decision: "deny", message: error.message });
      const fetches = isScripted && resources.map((url) => decide({ tool: action, input: { url }, session, agent }).catch(refusal));
      const made = fetches ? await Promise.all(fetches) : (calls.get(source?.messageID + source?.id) ?? []);
      if (OBSERVES) return;
      // A script's calls may run side by side, so the strictest of those to this tool decides.
      const named = made.filter((it) => it.tool === action);
      const answers = named.length > 0 ? named : made;
      const decision = strictest(["deny", "ask", "uncovered", "allow"], answers.map((it) => it.decision));
      const rules = await rulesOf(agent);
      const effect = decision === "deny" ? "deny" : settle(decision, ownEffect(rules, action, resources));
      // Any other effect stays as it is, so that an approval which the user has saved still counts.
      const asks = decision === "ask" || (decision === "uncovered" && !rules.asks);
      check.effect = effect ?? (asks ? "ask" : check.effect);
      if (check.effect === decision) check.message = answers.find((it) => it.decision === decision).message;
    });
  }

  return { id: "permc " + import.meta.url, server, setup };
}`;
