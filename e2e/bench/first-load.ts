// The bytes that the page asks for until it shows its first intrinsic, and those that each view adds.

import { gzipSync } from "node:zlib";
import type { Browser, Page, Request } from "@playwright/test";

export interface File {
  path: string;
  sent: number;
  gzip: number;
}

function weigh(page: Page, loaded: { url: string; sent: number }[]): Promise<File[]> {
  return Promise.all(
    loaded.map(async ({ url, sent }) => {
      const body = await (await page.request.get(url)).body();
      return { path: new URL(url).pathname, sent, gzip: gzipSync(body).length };
    }),
  );
}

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
  const files = await weigh(page, loaded);
  await page.close();
  return { shown, files };
}

/** Each view with its button, what shows that it can be used, and what shows that the worker has answered. */
const VIEWS = [
  ["Versions", ".names textarea", ".report h2"],
  ["Workbench", "#source .cm-line", "#matrix .cells button"],
  ["Lab", "#kernel .cm-line", "#outcome h2"],
  ["Share", "#share-link:not(.waiting)", "#share-markdown:not(.waiting)"],
] as const;

/** From a fresh Explore. The worker is held back until the view can be used, to show that it is not needed for that. */
export async function measureViews(browser: Browser, server: string) {
  const all = [];
  for (const [view, usableAt, answeredAt] of VIEWS) {
    const page = await browser.newPage();
    await page.goto(server, { waitUntil: "networkidle" });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.context().route("**/worker.js", (route) => held.then(() => route.continue()));
    const requests: Request[] = [];
    page.context().on("requestfinished", (request) => requests.push(request));
    const soFar = async () => {
      const files = requests.filter((request) => !request.url().includes("/api/"));
      return weigh(page, await Promise.all(files.map(async (file) => ({ url: file.url(), sent: Number(await (await file.response())?.headerValue("content-length")) }))));
    };
    await page.getByRole("button", { name: view, exact: true }).click();
    await page.locator(usableAt).first().waitFor();
    const usable = await soFar();
    release();
    await page.locator(answeredAt).first().waitFor();
    all.push({ view, usable, answered: await soFar() });
    await page.close();
  }
  return all;
}
