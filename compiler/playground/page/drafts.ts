// What the reader is working on, and how it is kept: in the browser's storage, and in a link.
import { isRecord } from "../../../runtime/call.js";
import { SCOPES } from "../../../runtime/core/index.js";
import type { Snapshot } from "../../editor/snapshot.js";
import { MOST_FILE_BYTES } from "../../limits.js";
import { DEFAULT_TRIAL, type Trial } from "../trial.js";

export interface Draft {
  readonly policy: Snapshot;
  readonly trial: Trial;
}

/** A draft from storage or from a link, either of which may hold anything. */
export function readDraft(value: unknown): Draft | undefined {
  if (!isRecord(value) || !isRecord(value["policy"])) return undefined;
  const { path, source, files, scope: named } = value["policy"];
  const scope = SCOPES.find((known) => known === named);
  if (typeof path !== "string" || typeof source !== "string" || !scope) return undefined;
  const fields = Object.entries(stringsIn(value["trial"])).filter(([name]) => Object.hasOwn(DEFAULT_TRIAL, name));
  return {
    policy: { path, scope, source, files: stringsIn(files) },
    trial: { ...DEFAULT_TRIAL, ...Object.fromEntries(fields) },
  };
}

function stringsIn(value: unknown): Record<string, string> {
  const entries = Object.entries(isRecord(value) ? value : {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** Undefined if nothing is kept, or if the browser's settings forbid storage. */
export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`permc.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** False if storage is full or forbidden. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`permc.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A browser never sends what follows `#` to a server. */
export const LINK_PREFIX = "#policy=";

export async function fragmentFor(draft: Draft): Promise<string> {
  const packed = new Blob([JSON.stringify(draft)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return LINK_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Undefined for a link that is cut short or damaged, or that unpacks to more than a policy may hold. */
export async function draftInFragment(fragment: string): Promise<Draft | undefined> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MOST_FILE_BYTES) throw new RangeError("the link holds too much");
      controller.enqueue(chunk);
    },
  });
  try {
    const binary = atob(fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
    return readDraft(
      await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json(),
    );
  } catch {
    return undefined;
  }
}
