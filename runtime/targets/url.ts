import { plainHost } from "../patterns.js";

export function hostOf(url: unknown): string | undefined {
  const parsed = readUrl(url);
  return parsed && plainHost(parsed.hostname);
}

export function readUrl(text: unknown): URL | undefined {
  try {
    const url = typeof text === "string" ? new URL(text) : undefined;
    return url?.hostname ? url : undefined;
  } catch {
    return undefined;
  }
}
