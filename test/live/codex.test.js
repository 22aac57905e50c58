import { testAgent } from "./agents/harness.js";

await testAgent(new URL("agents/codex.js", import.meta.url).href);
