/* The same rules in other engines, each prepared ahead and used in its fastest way. All give a function from call to decision. */
import * as cedarWasm from "@cedar-policy/cedar-wasm/nodejs";
import { newEnforcer, newModelFromString } from "casbin";
import createIgnore from "ignore";
import { ROOT } from "./workloads.js";

const EFFECTS = ["deny", "ask", "allow"];

const withEffect = (rules, wanted) => rules.filter(({ effect }) => effect === wanted);
const strictestFirst = (rules) => EFFECTS.flatMap((effect) => withEffect(rules, effect));

export function regexScan(rules) {
  const compiled = strictestFirst(rules).map(({ effect, pattern }) => ({
    effect,
    regex: new RegExp(`^${pattern.replace(/ \*$/, "(?: .*)?")}$`),
  }));
  return ({ input: { command } }) => {
    for (const { regex, effect } of compiled) if (regex.test(command)) return effect;
    return "ask";
  };
}

const CASBIN_MODEL = `
[request_definition]
r = command
[policy_definition]
p = pattern, answer, eft
[policy_effect]
e = priority(p.eft) || deny
[matchers]
m = keyMatch(r.command, p.pattern)
`;

/** It stops at the first match, and `keyMatch` compares a prefix without a regex. */
export async function casbin(rules) {
  const enforcer = await newEnforcer(newModelFromString(CASBIN_MODEL));
  await enforcer.addPolicies(strictestFirst(rules).map(({ effect, pattern }) => [pattern, effect, "allow"]));
  return ({ input }) => enforcer.enforceExSync(input.command)[1][1] ?? "ask";
}

/** Cedar has no ask: that is a `forbid` whose ID says so. */
export function cedar(rules) {
  const policy = ({ effect, pattern }, at) => [
    `${effect} ${at}`,
    `${effect === "allow" ? "permit" : "forbid"} (principal, action, resource) when { context.command like "${pattern}" };`,
  ];
  cedarWasm.preparsePolicySet("rules", { staticPolicies: Object.fromEntries(rules.map(policy)) });
  const request = {
    principal: { type: "Agent", id: "main" },
    action: { type: "Action", id: "run" },
    resource: { type: "Tool", id: "Bash" },
    entities: [],
    preparsedPolicySetId: "rules",
  };
  return ({ input }) => {
    const { reason } = cedarWasm.statefulIsAuthorized({ ...request, context: input }).response.diagnostics;
    return EFFECTS.find((effect) => reason.some((id) => id.startsWith(effect))) ?? "ask";
  };
}

/** It keeps its cache of folders, which the calls share. */
export function ignore(rules) {
  const patterns = (effect) => withEffect(rules, effect).map(({ pattern }) => pattern.replace(/^\.\//, "/"));
  const lists = EFFECTS.map((effect) => ({ effect, matcher: createIgnore().add(patterns(effect)) }));
  return ({ input }) => {
    const path = input.file_path.slice(ROOT.length + 1);
    return lists.find(({ matcher }) => matcher.ignores(path))?.effect ?? "ask";
  };
}
