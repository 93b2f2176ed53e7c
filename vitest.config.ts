import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

/** Software rendering and real bundlers are slow on a busy machine. */
const INTEGRATION_OPTIONS = {
  testTimeout: 120_000,
  hookTimeout: 240_000,
  globalSetup: "tests/support/chromium.ts",
  sequence: { groupOrder: 1 },
};

const projects: TestProjectInlineConfiguration["test"][] = [
  {
    name: "unit",
    include: ["tests/**/*.test.ts"],
    exclude: ["**/*.{gpu,e2e}.test.ts", "tests/{firefox,reference}/**"],
    testTimeout: 60_000,
    // These start no other process, so they can use every core.
    maxWorkers: "100%",
  },
  { name: "gpu", include: ["tests/**/*.gpu.test.ts"], ...INTEGRATION_OPTIONS },
  { name: "e2e", include: ["tests/**/*.e2e.test.ts"], ...INTEGRATION_OPTIONS },
  { name: "reference", include: ["tests/reference/**/*.test.ts"], ...INTEGRATION_OPTIONS },
  {
    name: "firefox",
    include: ["tests/firefox/**/*.test.ts"],
    hookTimeout: INTEGRATION_OPTIONS.hookTimeout,
  },
];

export default defineConfig({ test: { projects: projects.map((test) => ({ test })) } });
