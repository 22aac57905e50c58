import type { Effect } from "../../runtime/call.js";
import { asciiDomain } from "../native/rule.js";
import { wildcardMatches } from "./wildcard.js";

export function toolMatches(pattern: string, name: string, effect: Effect): boolean {
  const [family, server, ...tool] = pattern.split("__");
  const namesServer = family === "mcp" && server !== undefined && !server.includes("*");
  if (namesServer && tool.length === 0) return name.startsWith(`${pattern}__`);
  return effect !== "allow" || namesServer ? wildcardMatches(pattern, name) : pattern === name && !name.includes("*");
}

export function domainMatches(content: string, host: string): boolean {
  if (!content.startsWith("domain:")) return false;
  if (content === "domain:*") return true;
  const wanted = asciiDomain(content.slice("domain:".length)).split(".");
  const labels = host.split(".");
  // No star stands for the colon of an IPv6 address.
  if (content.split(":").length - 1 !== host.split(":").length) return false;
  const lengthFits =
    wanted[0] === "*" && wanted.length > 1 ? labels.length >= wanted.length : labels.length === wanted.length;
  return lengthFits && labels.slice(-wanted.length).every((label, at) => wildcardMatches(wanted[at] ?? "", label));
}

export function skillMatches(content: string, name: string): boolean {
  const pattern = content.replace(/^\//, "");
  return pattern.endsWith(" *") || pattern.endsWith(":*") ? name.startsWith(pattern.slice(0, -2)) : name === pattern;
}
