import { expect, test } from "../harness/explorer";
import { Workbench } from "../harness/workbench";

const SUM = `.version 8.0
.target sm_80
.address_size 64
.visible .entry sum(.param .u64 p) {
  .reg .b32 %r<2>;
  .reg .b64 a;
  ld.param.u64 a, [p];
  mov.u32 %r0, %laneid;
  redux.sync.add.s32 %r1, %r0, -1;
  st.global.u32 [a], %r1;
}`;

test("PTX is checked, mended and retargeted with no server", async ({ explorer, context }) => {
  await context.route("**/api/**", (route) => route.abort());
  const bench = new Workbench(explorer);
  await bench.open("llvm=22&sm=sm_90a");
  await bench.paste(SUM.replace("%r<2>", "%r<1>"));
  await expect(bench.summary).toHaveText("1 error on sm_80, PTX 8.0");
  await explorer.button("Guess: Declare %r<2>").click();
  await expect(explorer.part("matrix")).toContainText(/at least\s*sm_80 with PTX 7\.0[^]*PTX 8\.0 needs driver 525/);
  await bench.cell("sm_75").click();
  await expect(bench.editor).toContainText(".target sm_75");
  await expect(bench.problems).toContainText(["sm-too-old"]);
  await bench.editor.press("Control+z");
  await expect(bench.summary).toHaveText("None on sm_80, PTX 8.0");
});

test("ptxas confirms PTX, and its SASS is linked and compared", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("", SUM);
  await expect(bench.pane("sass")).toContainText("REDUX");
  await expect(explorer.part("matrix")).toContainText("The real ptxas agrees");
  await bench.editor.getByText("redux").hover();
  await expect(bench.pane("sass").locator(".lit").filter({ hasText: "REDUX" })).toBeVisible();
  await explorer.button("Compare").first().click();
  await bench.cell("sm_90").click();
  await expect(explorer.part("compare")).toContainText("The SASS differs");
  await expect(page.getByLabel("LLVM release")).toBeHidden();
});
