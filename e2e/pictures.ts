// Follows the manual's tour on the real page, and writes its pictures to `docs/pictures`.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium, expect as baseExpect, type Locator, type Page } from "@playwright/test";
import { Explorer } from "./harness/explorer";
import { Lab } from "./harness/lab";
import { serve } from "./harness/server";
import { launchOptions } from "./harness/settings";
import { Workbench } from "./harness/workbench";

const LOAD = "cp.async.bulk.tensor.g2s.tile.2d";
const expect = baseExpect.configure({ timeout: 60_000 });

/** Saves the smallest rectangle that holds all of `parts`, or the whole window if there are none. */
async function picture(page: Page, name: string, parts: Locator[] = [], margin = 8): Promise<void> {
  const path = fileURLToPath(new URL(`../docs/pictures/${name}.png`, import.meta.url));
  await page.mouse.move(0, 0);
  const clip = parts.length > 0 ? await around(parts, margin) : undefined;
  await page.screenshot({ path, clip, animations: "disabled" });
  // A palette makes the file a third of the size, and a screen of text looks the same.
  execFileSync("pngquant", ["--force", "--strip", "--nofs", "--output", path, "128", path]);
}

async function around(parts: Locator[], margin: number) {
  const boxes = (await Promise.all(parts.map((part) => part.boundingBox()))).filter((box) => box !== null);
  const x = Math.min(...boxes.map((box) => box.x)) - margin;
  const y = Math.min(...boxes.map((box) => box.y)) - margin;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + margin;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + margin;
  return { x, y, width: right - x, height: bottom - y };
}

async function lookUpASignature(explorer: Explorer): Promise<void> {
  const { page } = explorer;
  // With no fields, a welcome would push the answer down.
  await explorer.open("llvm=23");
  await explorer.search.fill("tma load");
  await explorer.results.getByText(LOAD, { exact: true }).click();
  await explorer.expectName(LOAD);
  await explorer.field("multicast").check();
  await expect(explorer.part("ptx")).toContainText(".multicast::cluster");
  await expect(explorer.button("21")).toBeVisible();
  await picture(page, "explore");
  await explorer.button("Lower").click();
  await expect(explorer.part("agreement")).toContainText("agrees with the expected PTX");

  await explorer.button("History").click();
  await expect(explorer.part("history")).toContainText("is in LLVM 20 to 23");
  await explorer.field("From").selectOption("20");
  await explorer.field("To").selectOption("21");
  await expect(explorer.part("history").locator('td[data-title="LLVM 20"]').first()).toBeVisible();
  await expect(explorer.part("history").locator('td[data-title="LLVM 22"]')).toHaveCount(0);
  await page.locator(".title").scrollIntoViewIfNeeded();
  const lastChange = explorer.part("history").locator("p, li", { hasText: "An operand loses" }).first();
  await picture(page, "history", [page.locator(".title"), lastChange]);
}

async function mendAHang(explorer: Explorer): Promise<void> {
  const { page } = explorer;
  const lab = new Lab(explorer);
  await explorer.button("Lab").click();
  await lab.picker.selectOption({ label: "11. A multi-stage ring" });
  await lab.expectOutcome("Completed");
  await explorer.field("The producer expects too many bytes").check();
  await lab.expectOutcome("It hangs");
  await explorer.button(/comes to expect 2,048 bytes here/).click();
  await expect(explorer.part("position")).toContainText("expecting 2,048 bytes");
  await picture(page, "lab");
  await lab.retype("i32 2048)", "2048)", "1024)");
  await lab.expectOutcome("Completed");
  await picture(page, "mended", [lab.outcome, page.locator("#inspector .sheet tbody tr").last()]);
}

async function shareALink(explorer: Explorer): Promise<void> {
  const link = await explorer.share();
  await expect(explorer.part("share-command")).toContainText("ptx-explorer run");
  await picture(explorer.page, "share", [explorer.part("share")], 0);
  await explorer.openAfresh(link);
  await new Lab(explorer).expectOutcome("Completed");
}

async function portAModule(explorer: Explorer): Promise<void> {
  const bench = new Workbench(explorer);
  await explorer.openAfresh("./");
  await bench.open("llvm=19&sm=sm_80");
  await expect(explorer.button("Fix all for LLVM 19")).toBeVisible();
  await expect(explorer.part("matrix").getByText("confirmed")).toHaveCount(9);
  await expect(explorer.part("lowering-status")).toContainText("LLVM refuses this module");
  await picture(explorer.page, "workbench");
  await explorer.button("Fix all for LLVM 19").click();
  await expect(bench.cell(19)).toContainText("lowers");
  await expect(bench.pane("ptx")).toContainText(".entry scale");
}

const server = await serve();
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({
    baseURL: server.url,
    viewport: { width: 1400, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const explorer = new Explorer(page);
  await lookUpASignature(explorer);
  await mendAHang(explorer);
  await shareALink(explorer);
  await portAModule(explorer);
} finally {
  await browser.close();
  await server.stop();
}
