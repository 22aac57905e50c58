import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    exclude: ["test/live/**", "test/browser/**"],
    maxWorkers: "100%",
    // Loading the source again for each file would take longer than most of the tests.
    isolate: false,
    // Proofs make much short-lived garbage, which a larger young generation collects less often.
    execArgv: ["--max-semi-space-size=64"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
