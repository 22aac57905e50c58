import { homedir } from "node:os";
import { pathStyle } from "../../../runtime/paths/style.js";
import { nodeReader } from "./reader.js";
import type { SourceOptions } from "./sources.js";

/** The client skips an additional directory that is missing when it starts, or is no directory. */
export function existingDirectories(written: readonly string[], options: SourceOptions): string[] {
  const { cwd, home = homedir(), platform = process.platform, reader = nodeReader } = options;
  const style = pathStyle(platform);
  return written.filter((directory) => {
    const path = style.expand(directory.trim(), style.resolve(process.cwd(), cwd), home);
    try {
      // Even looking at a network share would contact its server.
      return !path.startsWith("//") && reader.readDirectory(style.toNative(path)) !== undefined;
    } catch {
      // It cannot be listed, which is not to say that it is missing.
      return true;
    }
  });
}
