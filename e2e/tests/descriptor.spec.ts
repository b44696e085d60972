// The designer for the descriptors of wgmma and tcgen05.

import { readFileSync } from "node:fs";
import { expect, test } from "../harness/explorer";

const DESIGNER = "view=lab&lab.tool=descriptor";

test("paste a descriptor, read why it does not agree, and take the one that does", async ({ explorer, page }) => {
  await explorer.open(DESIGNER);
  const [value, verdict] = [explorer.field("descriptor"), explorer.part("descriptor-verdict")];
  await expect(verdict).toContainText("It agrees with the box");

  await value.fill("4000004000010040z");
  await expect(page.getByText("Not used: give a whole number")).toBeVisible();
  await expect(verdict).toContainText("There is no verdict");

  await value.fill("i64 -9223371899415756736");
  await expect(explorer.field("swizzle")).toHaveValue("64B");
  await expect(verdict).toContainText("swizzle is 64B, and should be 128B");
  await expect(explorer.part("bits").locator(".faulty")).toHaveText([/swizzle 64B/, /stride 512/]);

  await explorer.openAfresh(await explorer.share());
  await explorer.button("Use 0x4000004000010040, which agrees").click();
  await expect(verdict).toContainText("It agrees with the box");
  await explorer.part("steps").getByRole("button", { name: "0x4000004000010044" }).click();
  await expect(explorer.field("start")).toHaveValue("1088");
  await expect(verdict).toContainText("from m 0, k 32 on");
});

test("the pictures answer the pointer and the keys, and are saved", async ({ explorer, page }) => {
  await explorer.open(DESIGNER);
  await page.getByRole("group", { name: "The operand", exact: true }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(explorer.part("read-from")).toContainText("Element m 1, k 1 is read from byte 1,170");
  await expect(page.locator("#reads .ring")).toHaveCount(2);

  await page.getByRole("img", { name: "Shared memory" }).getByText("2,8", { exact: true }).hover();
  await expect(explorer.part("read-from")).toContainText(/Element m 2, k 1[12] /);

  const saving = page.waitForEvent("download");
  await explorer.button("Save as SVG").click();
  const svg = readFileSync(await (await saving).path(), "utf8");
  const title = await page.evaluate((text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg:root > title")?.textContent, svg);
  expect(title).toBe("A of wgmma: 64 × 16 of f16, K-major, read by 0x4000004000010040");
});

test("it takes the other designer's map, and an operand from an instruction descriptor", async ({ explorer }) => {
  await explorer.open("view=lab&lab.tool=designer");
  await explorer.button("a GEMM operand").click();
  await explorer.button("Descriptor designer").click();
  await expect(explorer.part("descriptor-verdict")).toContainText("the box has only 32 rows");

  await explorer.page.getByRole("combobox", { name: "instruction", exact: true }).selectOption("tcgen05");
  await explorer.field("instruction descriptor").fill("0x03080010");
  await expect(explorer.part("instruction-verdict")).toContainText("M is 48");
  await explorer.field("instruction's M").fill("128");
  await expect(explorer.field("instruction descriptor")).toHaveValue("0x08080010");
  await explorer.button("Draw its B").click();
  await expect(explorer.field("N")).toHaveValue("32");
  await expect(explorer.part("descriptor-verdict")).toContainText("It agrees with the box");
});
