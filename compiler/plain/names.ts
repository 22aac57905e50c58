import type { Effect } from "../../runtime/call.js";
import { wildcardMatches } from "./wildcard.js";

export function toolMatches(pattern: string, name: string, effect: Effect): boolean {
  const [family, server, ...tool] = pattern.split("__");
  const namesServer = family === "mcp" && server !== undefined && !server.includes("*");
  if (namesServer && tool.length === 0) return name.startsWith(`${pattern}__`);
  return effect !== "allow" || namesServer ? wildcardMatches(pattern, name) : pattern === name && !name.includes("*");
}

export function domainMatches(content: string, host: string): boolean {
  if (!content.startsWith("domain:")) return false;
  const wanted = content.slice("domain:".length).toLowerCase().replace(/\.$/, "").split(".");
  const labels = host.split(".");
  const lengthFits = wanted[0] === "*" ? labels.length >= wanted.length : labels.length === wanted.length;
  return lengthFits && labels.slice(-wanted.length).every((label, at) => wildcardMatches(wanted[at] ?? "", label));
}

export function skillMatches(content: string, name: string): boolean {
  const pattern = content.replace(/^\//, "");
  return pattern.endsWith(" *") || pattern.endsWith(":*") ? name.startsWith(pattern.slice(0, -2)) : name === pattern;
}
