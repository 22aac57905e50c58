import { defineConfig } from "vitest/config";
import { CONCURRENCY } from "./seal.js";

// Files run one by one and their tests side by side, so that the number of clients stays bounded.
export default defineConfig({
  test: {
    include: ["test/live/*.test.js"],
    fileParallelism: false,
    sequence: { concurrent: true },
    maxConcurrency: CONCURRENCY,
    testTimeout: 600_000,
  },
});
