import { readdirSync } from "node:fs";
import { stdDirectory } from "./host.js";

/** The standard files, as `use` names them. */
export function stdNames(): string[] {
  return readdirSync(stdDirectory())
    .filter((file) => file.endsWith(".perm"))
    .map((file) => `std/${file.slice(0, -".perm".length)}`)
    .sort();
}
