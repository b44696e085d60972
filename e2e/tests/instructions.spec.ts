// The entries of PTX instructions, and the ways to them.

import { expect, test } from "../harness/explorer";
import { Workbench } from "../harness/workbench";

test("a pasted line opens its instruction, whose picks a link keeps", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.search.fill("@%p1 set.lt.u32.f32 %r1, %f1, %f2;");
  await expect(explorer.results.first()).toHaveText("set.lt.u32.f32");
  await explorer.search.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("PTX set");
  await explorer.part("parts").getByRole("button", { name: "xor", exact: true }).click();
  await expect(explorer.part("ptx")).toHaveText("set.lt.xor.u32.f32 %d, %a, %b, %p;");
  await expect(explorer.part("asm-ir")).toContainText('"=r,f,f,b"');
  await expect(explorer.part("asm-cuda")).toContainText(".reg .pred");

  const link = await explorer.share();
  await expect(explorer.part("share-markdown")).toContainText("set.lt.xor.u32.f32 %d");
  await explorer.openAfresh(link);
  await expect(explorer.part("ptx")).toContainText("set.lt.xor.u32.f32");
});

test("an intrinsic leads to its instruction and back, and needs no worker until its SASS is asked for", async ({
  explorer,
  page,
}) => {
  await explorer.open("name=elect.sync&sm=sm_80");
  await explorer.button(/Switch to sm_90/).click();
  await expect(page.locator(".instructions a")).toHaveText("elect.sync");
  expect(page.workers()).toHaveLength(0);
  await explorer.button("SASS").click();
  await expect(explorer.part("sass")).toContainText("ELECT");
  await page.locator(".instructions a").click();
  await expect(explorer.part("verdict")).toContainText("ptxas accepts it on sm_90");
  await explorer.part("makers").getByRole("link", { name: "llvm.nvvm.elect.sync" }).first().click();
  await explorer.expectName("elect.sync");
});

test("the tree has the instructions, and a target that lacks one offers another", async ({ explorer, page }) => {
  await explorer.open();
  await page.locator("#family-ptx").click();
  await page.locator("#family-ptx-tcgen05").click();
  await explorer.results.first().click();
  await expect(page).toHaveURL(/name=ptx\.tcgen05\.alloc\.cta_group::1\./);
  await expect(explorer.part("verdict")).toContainText("ptxas rejects it on sm_90a");
  await explorer.button(/Switch to sm_100/).click();
  await expect(explorer.part("readout")).toContainText("ptxas accepts it");
});

test("Versions compares two sms or two PTX versions, and links to the entries", async ({ explorer, page }) => {
  await explorer.open("view=diff");
  await explorer.button("What does a target add?").click();
  await expect(explorer.part("versions")).toContainText("What sm_100a has and sm_90a lacks");
  await explorer.field("To").selectOption("ptx8.0");
  await expect(explorer.part("versions")).toContainText("What PTX 8.0 has and PTX 7.8 lacks");
  await explorer.part("versions").getByRole("link", { name: "elect", exact: true }).click();
  await expect(explorer.part("verdict")).toContainText("ptxas accepts it on sm_90a, PTX 8.0");
  await page.goBack();
  await expect(explorer.field("From")).toHaveValue("ptx7.8");
});

test("an instruction in an editor links to its entry, on the same target", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22&sm=sm_80", "define float @f(float %a) {\n  %b = fdiv float 3.0, %a\n  ret float %b\n}");
  await bench.pane("ptx").locator(".cm-line", { hasText: "div.rn" }).getByText("div").hover();
  await page.getByRole("link", { name: "Open in Explore" }).click();
  await expect(explorer.part("ptx")).toContainText("div.rn.f32");
  await expect(explorer.part("verdict")).toContainText("sm_80");
});
