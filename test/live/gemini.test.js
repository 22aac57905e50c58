import { testAgent } from "./agents/harness.js";

await testAgent(new URL("agents/gemini.js", import.meta.url).href);
