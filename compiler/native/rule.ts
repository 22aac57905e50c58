import { domainToASCII } from "node:url";
import type { Effect, Rule } from "../../runtime/call.js";
import { plainHost } from "../../runtime/tools/fetch.js";
import { readCommandPattern } from "./command-pattern.js";
import { readPathPattern } from "./path-pattern.js";
import { readPathRule } from "./path-rule.js";
import { type Pattern, readGlob } from "./pattern.js";
import { rejection } from "./rejected.js";
import { splitRule } from "./rule-text.js";
import { isServer, readInputTest } from "./tools.js";

export type NativeRule = Pick<Rule, "native" | "effect" | "base"> & Partial<Pick<Rule, "source">>;

/** What the client makes of a rule. It has no patterns if it is malformed or does nothing. */
export function readRule(rule: NativeRule): Pattern[] {
  const text = splitRule(rule.native);
  if (!text || rejection(rule.native, rule.source)) return [];
  const { tool, content } = text;
  if (content === undefined || content === "*") return readToolName(tool, rule.effect, content === "*");
  const main = readContent(tool, content, rule);
  const test = rule.effect === "allow" ? undefined : readInputTest(tool, content);
  const input: Pattern | undefined = test && { kind: "input", tool, field: test.field, glob: readGlob(test.value) };
  return [main, input].filter((pattern) => pattern !== undefined);
}

function readToolName(name: string, effect: Effect, starred: boolean): Pattern[] {
  if (effect === "allow" && name.includes("*") && !/^mcp__[^*]+?__/.test(name)) return [];
  return [
    {
      kind: "tool",
      glob: readGlob(isServer(name) ? `${name}__*` : name),
      ...(starred && effect === "allow" && { starred }),
    },
  ];
}

function readContent(tool: string, content: string, { effect, base }: NativeRule): Pattern | undefined {
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return readCommandPattern(tool, content);
    case "Read":
    case "Edit":
      return readPathPattern(tool, readPathRule(content, effect, base));
    case "WebFetch":
      return content.startsWith("domain:") ? readDomain(content.slice("domain:".length)) : undefined;
    case "Agent":
      return effect === "deny" ? { kind: "name", tool, glob: { literals: [content] } } : undefined;
    case "Skill":
      return effect === "ask" ? undefined : readSkill(content.replace(/^\//, ""));
    default:
      return undefined;
  }
}

function readDomain(written: string): Pattern {
  const domain = asciiDomain(written);
  if (written === "*") return { kind: "host", subdomains: true, labels: [] };
  const subdomains = domain.startsWith("*.");
  return { kind: "host", subdomains, labels: (subdomains ? domain.slice(2) : domain).split(".").map(readGlob) };
}

/** A rule's domain as a URL would spell it. The client turns labels without a star into Punycode. */
export function asciiDomain(written: string): string {
  const encode = (label: string) =>
    !label.includes("*") && /[\x80-\uffff]/.test(label) ? domainToASCII(label) : label;
  return plainHost(written).split(".").map(encode).join(".");
}

function readSkill(name: string): Pattern {
  return { kind: "name", tool: "Skill", glob: { literals: /[ :]\*$/.test(name) ? [name.slice(0, -2), ""] : [name] } };
}
