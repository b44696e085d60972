// Plain IR, kernel properties, and the optimizer's contract.

import { expect, test } from "../harness/explorer";

test("a float atomic is one atom on 22, and a loop between fences on 23", async ({ explorer }) => {
  await explorer.open();
  await explorer.search.fill("atomicrmw fadd");
  await explorer.results.first().click();
  await explorer.field("ordering").selectOption({ index: 4 });
  await expect(explorer.part("ptx")).toContainText(/fence\.sc.*cas\.b32.*bra.*fence/);
  await explorer.button("Lower").click();
  await expect(explorer.part("agreement")).toContainText("agrees");
  await explorer.button("22").click();
  await expect(explorer.part("ir")).toContainText("seq_cst");
  await expect(explorer.part("ptx")).toHaveText("atom.add.f32 %result, [%addr], %value;");
});

test("a TMA entry leads to grid_constant, which a release may ignore", async ({ explorer }) => {
  await explorer.open("llvm=20");
  await explorer.button("kernel.grid_constant").click();
  await expect(explorer.part("verdict")).toContainText("LLVM 20 ignores it");
  await explorer.field("spelling").selectOption({ index: 1 });
  await expect(explorer.part("ptx")).toContainText("cvta.param");
});

test("an annotation built in memory is lowered so, and ignored", async ({ explorer }) => {
  await explorer.open("llvm=22&name=kernel.maxntid&arg.spelling=annotation&arg.built=in_memory");
  await explorer.button("Lower").click();
  await expect(explorer.part("agreement")).toContainText("agrees");
  await expect(explorer.part("real-ptx")).not.toContainText(".maxntid");
});

test("overlays are marked as ours, with their remedies", async ({ explorer, page }) => {
  await explorer.open("name=mma.m16n8k16.row.col.bf16");
  await expect(page.locator(".overlay .tag")).toHaveText("written");
  await expect(explorer.part("ir")).toContainText(") convergent nomerge");
  await expect(explorer.part("contract")).toContainText(/but for the generated call's attributes,.*duplicate it into branches/);

  await explorer.open("sm=sm_100a&name=tcgen05.wait.ld");
  await page.getByRole("button", { name: "Copy the inline asm" }).click();
  await expect.poll(() => explorer.clipboard()).toContain('"tcgen05.wait::ld.sync.aligned;", "~{memory}"');
});
