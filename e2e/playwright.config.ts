import { defineConfig } from "@playwright/test";
import { launchOptions } from "./harness/settings";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./harness/global-setup.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: process.env.PTX_EXPLORER_URL,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: launchOptions(),
  },
});
