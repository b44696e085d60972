// Tensor memory and the tensor core in the debugger.

import { expect, test } from "../harness/explorer";
import { Lab } from "../harness/lab";

test("a product is on the tensor core's lane, in flight, and then in tensor memory", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("tcgen05", { "lab.ptx": "1", "lab.tab": "tensor" });
  await lab.expectOutcome("Completed");
  await expect(page.locator("#timeline .lanes")).toContainText("tensor core");
  await expect(explorer.part("inspector")).toContainText("no tensor memory at this step");

  await page.locator('#timeline rect[aria-description*="issues"][aria-description*="tcgen05.mma"]').first().dispatchEvent("click");
  await expect(lab.cells.first()).toHaveClass("busy");
  await expect(page.locator(".quarters li").nth(1)).toHaveText("lanes 32–63warps 1, 5");

  await explorer.button("End").click();
  await explorer.button("Go to its last use").click();
  await expect(lab.cells.first()).not.toHaveClass("busy");
  const product = await lab.cells.first().innerText();
  await explorer.field("Element type").selectOption("u16");
  await lab.cells.nth(3).hover();
  await expect(explorer.part("inspector")).toContainText("Lane 0, column 1, bits 16 to 31");

  await explorer.button("End").click();
  await explorer.button("Buffers").click();
  await expect(lab.cells.first()).toHaveText(product);
});
