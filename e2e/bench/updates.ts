// From an `input` event to the updated document with its style and layout done, timed in the page.

import type { Browser, Page } from "@playwright/test";

const CHANGES = 60;

/** Between two changes: 20 a second is quicker than anyone types. */
const PAUSE_MS = 50;

/** For each link, the controls that are changed in turn. A text field gets a number. */
const CALLS: [string, string[]][] = [
  ["name=cp.async.bulk.tensor.g2s.im2col.4d", ["multicast", "cache_hint", "cta_group", "x"]],
  ["name=cp.async.bulk.tensor.g2s.tile.2d&sm=sm_100a", ["multicast", "cta_group", "cache_hint"]],
  ["name=mma.m16n8k16.row.col.bf16", ["a0", "c3"]],
  ["name=wmma.m16n16k16.mma.row.col.f32.f32", ["c0", "c7"]],
];

const QUERIES = [
  "cp.async.bulk.tensor.g2s.im2col.4d",
  "mbarrier.try_wait",
  "__shfl_down_sync",
  "tma load",
  "mma.sync.aligned.m16n8k16.row.col.f32",
  "ldmatirx trans",
  "Cannot select: intrinsic %llvm.nvvm.tcgen05.ld",
  "tex 2d",
];

/** Gives a control a new value, and says how long the page took and whether `watched` changed. */
function change(page: Page, control: string, value: string, watched: string) {
  return page.evaluate(
    async ([selector, text, region, pause]) => {
      const field = document.querySelector<HTMLInputElement | HTMLSelectElement>(selector);
      const output = document.querySelector(region);
      if (!field || !output) throw new Error(`there is no ${selector} or no ${region}`);
      field.focus();
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, pause)));

      const before = output.textContent;
      const start = performance.now();
      if (field instanceof HTMLSelectElement) field.selectedIndex = (field.selectedIndex + 1) % field.length;
      else if (field.type === "checkbox") field.checked = !field.checked;
      else field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      // The page updates in microtasks. A task of the highest priority runs after all of those, and
      // before the next frame is painted.
      await scheduler.postTask(() => {}, { priority: "user-blocking" });
      document.body.getBoundingClientRect();
      return { time: performance.now() - start, changed: output.textContent !== before };
    },
    [control, value, watched, PAUSE_MS] as const,
  );
}

declare const scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> };

export async function measureUpdates(browser: Browser, server: string) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const open = async (fields: string) => {
    await page.goto(`${server}#v=1&${fields}`, { waitUntil: "networkidle" });
    await page.locator(".releases .chip").first().waitFor();
  };

  const operands: number[] = [];
  for (const [fields, names] of CALLS) {
    await open(fields);
    for (let step = 0; step < CHANGES; step++) {
      const control = `[data-name="${names[step % names.length]}"] :is(input, select)`;
      const { time, changed } = await change(page, control, String(step), "#ir");
      if (!changed) throw new Error(`the IR did not follow ${control}`);
      operands.push(time);
    }
  }

  const keys: number[] = [];
  await open("name=cp.async.bulk.tensor.g2s.im2col.4d");
  for (const query of QUERIES) {
    let changes = 0;
    for (let length = 1; length <= query.length; length++) {
      const { time, changed } = await change(page, "#search", query.slice(0, length), ".lists");
      changes += Number(changed);
      keys.push(time);
    }
    if (changes === 0) throw new Error(`the results did not follow "${query}"`);
  }
  await page.close();
  return { operands, keys };
}
