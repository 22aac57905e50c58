import type { PathStyle } from "./style.js";

/** A short name such as `GIT~1`, a name that ends in a dot or a space, or a device's name as the extension. */
const WINDOWS_ALIAS = /~\d|[.\s](?:\/|$)|\.(?:con|prn|aux|nul|com[1-9]|lpt[1-9])$/i;
const AUTOMOUNT = /^\/(?:net|network\/servers)(?:\/|$)/i;

/** Whether Windows could take the path for another. The client distrusts most such paths on every platform. */
export function isAmbiguous(path: string, { isWindows }: PathStyle): boolean {
  return WINDOWS_ALIAS.test(path) || (isWindows && path.includes(":"));
}

/** Whether touching the path could contact another machine. */
export function isRemote(path: string): boolean {
  return path.startsWith("//") || AUTOMOUNT.test(path);
}
