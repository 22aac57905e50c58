import { posix } from "node:path";
import { isUnknown } from "./holes.js";

/** An absolute, normalised path, or one that starts with a hole where its beginning is not known. */
export function pathFrom(cwd: string, path: string): string {
  if (isUnknown(path.charAt(0))) return path;
  return isUnknown(cwd) && !path.startsWith("/") ? `${cwd}/${path}` : posix.resolve(cwd, path);
}
