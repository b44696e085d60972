// Lets a test choose when an answer comes.

import type { Page } from "@playwright/test";

/** Keeps these requests waiting until the function that it gives is called. */
export async function hold(page: Page, url: string) {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(url, (route) => held.then(() => route.continue()));
  return release;
}
