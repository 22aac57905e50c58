/* Preloaded into a program, to write its peak resident memory in kilobytes to descriptor 3. */
process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));
