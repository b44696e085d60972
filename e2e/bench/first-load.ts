// The bytes that the page asks for until it shows its first intrinsic.

import { gzipSync } from "node:zlib";
import type { Browser } from "@playwright/test";

export async function measureFirstLoad(browser: Browser, server: string) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (document.querySelector("#ptx .opcode")) {
        performance.mark("shown");
        observer.disconnect();
      }
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(server, { waitUntil: "networkidle" });
  await page.locator("#ptx .opcode").waitFor();
  const { shown, loaded } = await page.evaluate(() => {
    const mark = performance.getEntriesByName("shown")[0]?.startTime ?? Infinity;
    const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const before = (entries as PerformanceResourceTiming[]).filter((entry) => entry.startTime <= mark);
    return { shown: mark, loaded: before.map((entry) => ({ url: entry.name, sent: entry.encodedBodySize })) };
  });
  const files = await Promise.all(
    loaded.map(async ({ url, sent }) => {
      const body = await (await page.request.get(url)).body();
      return { path: new URL(url).pathname, sent, gzip: gzipSync(body).length };
    }),
  );
  await page.close();
  return { shown, files };
}
