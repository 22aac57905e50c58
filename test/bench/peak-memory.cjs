// Writes the peak resident memory, in kilobytes. On Linux `maxRSS` would include that of the parent before the fork.
const { readFileSync, writeSync } = require("node:fs");

const ownPeak = () => /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];

process.on("exit", () =>
  writeSync(3, process.platform === "linux" ? ownPeak() : String(process.resourceUsage().maxRSS)),
);
