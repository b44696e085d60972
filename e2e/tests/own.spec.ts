// A user's own LLVM: its registry dropped onto the page, or its library behind the server.

import type { Page } from "@playwright/test";
import { expect, test } from "../harness/explorer";

/** LLVM 22's registry as a fork's, with one attribute that no release has. */
async function forkRegistry(page: Page) {
  const shipped = await (await page.request.get("data/llvm-22.txt")).text();
  return shipped.replaceAll('"llvm":"22.1.2"', '"llvm":"22.1.2","name":"fork"').replace('"noreturn"', '"noreturn","<i>uniform"');
}

async function drop(page: Page, text: string) {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const data = new DataTransfer();
    data.items.add(new File([contents], "fork.jsonl"));
    return data;
  }, text);
  await page.locator("#view").dispatchEvent("drop", { dataTransfer, bubbles: true });
}

test("a dropped registry stands beside the shipped ones, outlasts a reload, and can be removed", async ({ explorer, page }) => {
  await explorer.open("name=exit");
  await drop(page, `\ufeff${(await forkRegistry(page)).replaceAll("\n", "\r\n")}`);
  await expect(explorer.part("notices")).toContainText("LLVM fork is kept in this browser");
  await page.reload();
  await expect(explorer.field("LLVM release")).toHaveValue("fork");
  await expect(page.locator(".attributes dt", { hasText: "<i>uniform" })).toBeVisible();
  await expect(explorer.button("fork")).toHaveAccessibleDescription("LLVM fork changed this name.");
  await explorer.button("Lower").click();
  await expect(explorer.part("install")).toContainText("toolchain add PATH --name fork");

  await explorer.button("Versions").click();
  await expect(page.locator(".report")).toContainText("From LLVM 22 to fork: 0 added, 0 removed, 1 changed");
  await expect(page.locator(".report summary")).toContainText("gains <i>uniform");
  await explorer.button("Remove LLVM fork").click();
  await expect(page.locator(".report")).toContainText("From LLVM 22 to 23");
  await page.reload();
  await expect(explorer.field("LLVM release").locator("option")).toHaveCount(9);
});

test("a link made with it opens for a reader who lacks it, and leaves nothing in that browser", async ({ explorer, page }) => {
  await explorer.open("name=exit");
  await drop(page, await forkRegistry(page));
  await expect(explorer.field("LLVM release")).toHaveValue("fork");
  const link = await explorer.share();
  await page.evaluate(() => localStorage.clear());

  await explorer.openAfresh(link);
  await expect(explorer.part("lent")).toContainText(/LLVM fork came with a link.*LLVM 22 answers/);
  await page.reload();
  await expect(page.locator(".attributes dt", { hasText: "<i>uniform" })).toBeVisible();
  await explorer.openAfresh("./");
  await expect(explorer.field("LLVM release").locator("option")).toHaveCount(9);
});

test("a file that is cut off is refused with its cause", async ({ explorer, page }) => {
  await explorer.open("view=diff");
  const lines = (await forkRegistry(page)).split("\n");
  const buffer = Buffer.from(lines.slice(0, 500).join("\n"));
  await explorer.field("A registry file").setInputFiles({ name: "half.jsonl", mimeType: "text/plain", buffer });
  await expect(explorer.part("notices")).toContainText(/half.jsonl was not added.*signatures stage is cut off/);
  await expect(explorer.field("LLVM release").locator("option")).toHaveCount(9);
});

test("the page says when the LLVM that lowers is not the one that was surveyed", async ({ explorer, page }) => {
  await page.route("**/api/health", async (route) => {
    const health = await (await route.fetch()).text();
    await route.fulfill({ body: health.replace("22.1.2", "22.1.8") });
  });
  await explorer.open("llvm=22");
  await expect(explorer.part("mismatch")).toContainText("LLVM 22.1.8 lowers here, but the registry was measured from 22.1.2");
  await explorer.button("23").click();
  await expect(explorer.part("mismatch")).toBeHidden();
});
