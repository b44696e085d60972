// Each lesson in Chromium: compiled, run with race detection, traced and drawn.

import type { Browser } from "@playwright/test";

/** The first run of each, in one page whose worker has loaded its release. */
export async function measureLessons(browser: Browser, server: string): Promise<[string, number][]> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server}#v=1&view=lab&llvm=23&lab.lesson=own&lab.ir=`, { waitUntil: "networkidle" });
  await page.locator("#outcome h2").waitFor();
  const picker = page.getByRole("combobox", { name: "Lesson" });
  const ids = await picker.locator("option").evaluateAll((options) => options.map((option) => option.getAttribute("value") ?? ""));
  const times: [string, number][] = [];
  for (const id of ids.filter((one) => one !== "own")) {
    const time = await picker.evaluate(async (select: HTMLSelectElement, lesson) => {
      const start = performance.now();
      const drawn = new Promise((resolve) => {
        const panel = document.querySelector(".debugger") as Element;
        new MutationObserver(() => panel.ariaBusy === "false" && resolve(null)).observe(panel, { attributeFilter: ["aria-busy"] });
      });
      select.value = lesson;
      select.dispatchEvent(new Event("change", { bubbles: true }));
      await drawn;
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, id);
    if ((await page.locator("#outcome h2").textContent()) !== "Completed") throw new Error(`the lesson ${id} did not complete`);
    times.push([id, time]);
  }
  return times;
}
