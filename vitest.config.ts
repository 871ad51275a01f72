import { defineConfig } from "vitest/config";

// `ci` holds the suites that need outside data, a database, a browser or minutes of time.
const needsMore = "test/**/*.ci.test.ts";
const common = { testTimeout: 60_000, hookTimeout: 120_000, experimental: { viteModuleRunner: false } };

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: "default", include: ["test/**/*.test.ts"], exclude: [needsMore] } },
      { test: { ...common, name: "ci", include: [needsMore] } },
    ],
  },
});
