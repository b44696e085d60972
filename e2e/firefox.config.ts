// The main tests in Debian's Firefox, through WebDriver BiDi. Playwright is held at 1.64 for this:
// later versions send `emulation.setMediaFeaturesOverride`, which Firefox 153 lacks.

import { defineConfig } from "@playwright/test";
import { setting } from "./harness/settings";
import usual from "./playwright.config";

export default defineConfig(usual, {
  // Both editors, drafts and the history: where browsers differ most.
  testMatch: /(work|links)\.spec/,
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    permissions: [],
    launchOptions: { executablePath: setting("FIREFOX"), firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true } },
  },
});
