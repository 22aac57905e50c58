import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    exclude: ["test/live/**", "test/browser/**"],
    maxWorkers: "100%",
    // Loading the source again for each file would take longer than most of the tests.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
