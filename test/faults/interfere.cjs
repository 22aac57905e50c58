/*
 * Preloaded into the command line. Before the write or rename that FAULT_STEP numbers, it does what FAULT names.
 */
const fs = require("node:fs");

const { writeFileSync } = fs;
const NOBODY = 65534;
const { FAULT, FAULT_STEP, FAULT_FILE, FAULT_TEXT } = process.env;

const FAULTS = {
  kill: () => process.kill(process.pid, "SIGKILL"),
  full() {
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", syscall: "write" });
  },
  /** Says that it has got this far, and goes on when its input is closed. */
  wait() {
    fs.writeSync(1, "waiting\n");
    fs.readFileSync(0);
  },
  /** Another program saves a file. */
  edit: () => writeFileSync(FAULT_FILE, FAULT_TEXT),
  /** Root is not stopped by a mode. */
  unprivileged: () => process.getuid() === 0 && process.setuid(NOBODY),
};

let step = 0;
for (const name of FAULT === "unprivileged" ? ["accessSync"] : ["writeFileSync", "renameSync"]) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (step++ === Number(FAULT_STEP)) FAULTS[FAULT]();
    return original(...args);
  };
}
