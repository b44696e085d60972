// What the page says of a call.

import { expect, test, TMA } from "../harness/explorer";

test("the heading gives the facts, and says which kind each is", async ({ explorer, page }) => {
  await explorer.open("name=shfl.sync.down.i32");
  await expect(page.locator(".description .tag")).toHaveText("written");
  await expect(page.locator(".facts")).toContainText(/sm_30\+, PTX 6\.0\+\s*measured/);
  await expect(page.locator(".facts")).toContainText("__nvvm_shfl_sync_down_i32");
  await expect(page.getByRole("link", { name: "PTX ISA" })).toHaveAttribute("href", /docs\.nvidia\.com.*#.*shfl/);
  await expect(page.locator(".attributes dt", { hasText: "convergent" }).locator("+ dd")).not.toBeEmpty();

  await explorer.open("name=shfl.sync.down.i32&sm=sm_101a&ptx=8.8");
  await expect(explorer.part("verdict").locator(".tag.unknown")).toBeVisible();

  await explorer.open(`name=${TMA}`);
  await expect(explorer.part("requires")).toHaveText("sm_90+, PTX 8.0+");
  await expect(page.getByRole("region", { name: "Attributes" })).toContainText("immarg on multicast");
  await explorer.field("cta_group").selectOption("1");
  await expect(explorer.part("requires")).toContainText("sm_100a");
});

test("each modifier explains itself to the pointer and to the keyboard", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}`);
  await explorer.part("ptx").getByText(".im2col", { exact: true }).hover();
  await expect(page.getByRole("tooltip")).toHaveText(/^\.im2col.{10,}/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);

  await explorer.part("ptx").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("tooltip")).toHaveText(/^\.4d.{10,}/);
});

test("the IR and the PTX are copied as plain text", async ({ explorer }) => {
  await explorer.open("name=read.ptx.sreg.tid.x");
  await explorer.button("Copy the PTX").click();
  await expect.poll(() => explorer.clipboard()).toBe("mov.u32 %result, %tid.x;\n");
  await explorer.button("Copy the IR").click();
  await expect.poll(() => explorer.clipboard()).toMatch(/^target triple[^]*\n {2}%result = call i32 @llvm\.nvvm\.read/);
});

test("a failing target says what is needed, and offers one that works", async ({ explorer }) => {
  await explorer.open(`name=${TMA}&sm=sm_80`);
  await expect(explorer.part("verdict")).toContainText(/Does not lower on sm_80.*It needs sm_90\+/);
  await expect(explorer.part("ptx-caveat")).toHaveText("not here, but on sm_90, PTX 9.3");
  await expect(explorer.part("ptx")).toContainText("cp.async.bulk.tensor.4d");
  await explorer.button("Switch to sm_90, PTX 9.3").click();
  await expect(explorer.field("GPU architecture")).toHaveValue("sm_90");
  await expect(explorer.part("verdict")).toContainText("Lowers on sm_90");
});

test("PTX that ptxas rejects is called out", async ({ explorer }) => {
  await explorer.open("name=f2bf16.rn&sm=sm_70");
  await expect(explorer.part("verdict").getByRole("heading")).toHaveText("LLVM emits it and ptxas rejects it");
  await expect(explorer.part("readout")).toContainText("lowers, but ptxas rejects it");
  await explorer.button(/^Switch to sm_80/).click();
  await expect(explorer.part("verdict")).toContainText("ptxas accepts it");
});

test("the support grid goes to a target by keyboard and by pointer", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}`);
  await expect(page.locator(".legend li")).toHaveCount(6);
  await explorer.part("grid").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await expect(explorer.part("readout")).toHaveText("sm_89, PTX 9.2: does not lower");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/sm=sm_89&ptx=9\.2/);

  const label = (text: string) => explorer.part("grid").getByText(text, { exact: true });
  await label("8.8").scrollIntoViewIfNeeded();
  const [row, column] = [await label("sm_100f").boundingBox(), await label("8.8").boundingBox()];
  if (!row || !column) throw new Error("the grid's labels are not drawn");
  await page.mouse.click(column.x + column.width / 2, row.y + row.height / 2);
  await expect(page).toHaveURL(/sm=sm_100f&ptx=8\.8/);
  await expect(explorer.part("readout")).toHaveText("sm_100f, PTX 8.8: lowers, and ptxas accepts it");
});
