import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import agboss from "./dist/vite.js";

// Tests load the bundle as Node would load an installed package, and may compile whole projects.
const shared = { testTimeout: 120_000, hookTimeout: 300_000, server: { deps: { external: [/\/dist\//] } } };

// This package's `exports` are those of its own tarball, so they do not lead to its source.
const alias = {
  "@agboss/agentcompose": fileURLToPath(new URL("packages/agentcompose/src/index.ts", import.meta.url)),
};

/** Tests whose components are compiled by `agboss/vite`, as a user's are. */
const compiled = (name, root, more) => ({
  plugins: [agboss()],
  test: {
    ...shared,
    name,
    root,
    include: ["**/*.test.ts"],
    exclude: ["installed/**", "services/**", "engines/**", "**/node_modules/**"],
    ...more,
  },
});

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { resolve: { alias }, test: { ...shared, name: "units", include: ["packages/*/src/**/*.test.ts"] } },
      { test: { ...shared, name: "fixtures", include: ["fixtures/*.test.ts"] } },
      compiled("behaviour", "tests"),
      compiled("services", "tests", {
        include: ["services/**/*.test.ts"],
        exclude: [],
        globalSetup: "services/global-setup.ts",
      }),
      // The engine behaviour suite again, on the other engine. tests/engines/engine.ts tells which.
      compiled("temporal", "tests", {
        include: ["{flows,sagas,approvals,engines}/*.test.ts"],
        exclude: ["flows/{proofs,*-proofs,nesting,scale}.test.ts"],
        globalSetup: "engines/global-setup.ts",
        // Each test starts a worker. This has it run workflows in the test's thread, and not start one of its own.
        env: { TEMPORAL_DEBUG: "true" },
      }),
      compiled("orders", "examples/orders"),
      compiled("job-scout", "examples/job-scout"),
      {
        test: {
          ...shared,
          name: "installed",
          include: ["tests/installed/**/*.test.ts"],
          globalSetup: "tests/installed/global-setup.ts",
          testTimeout: 600_000,
        },
      },
    ],
  },
});
