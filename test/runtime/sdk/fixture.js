import { compile } from "../../../compiler/index.js";
import { virtualDisk } from "../../conformance/virtual-disk.js";
import { world } from "../../conformance/world.js";

export const { cwd } = world;
export const places = { home: world.home, platform: "linux", host: virtualDisk({}).host };

export function tableOf(policy, scope) {
  const { table, diagnostics } = compile(policy, { scope });
  if (!table) throw new Error(diagnostics[0].message);
  return table;
}

export const TEAM = `
  allow bash "make *"
  ask bash "make deploy *" because "It reaches customers."
  deny bash "make clean *" because "It takes an hour to rebuild."`;

export const never = () => new Promise(() => {});

export function fail() {
  throw new Error("out of order");
}
