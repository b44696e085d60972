// Run on GPU, against a double of the driver. These show what the page does with a run's answer,
// and nothing about a GPU.

import { serveWithDouble } from "../harness/double";
import { expect, test as base } from "../harness/explorer";

const test = base.extend<{ env: NodeJS.ProcessEnv; double: Awaited<ReturnType<typeof serveWithDouble>> }>({
  env: [{}, { option: true }],
  double: async ({ env }, use, info) => {
    const double = await serveWithDouble(info.outputPath("double"), env);
    await use(double);
    await double.stop();
  },
});

/** The double does what this does, whatever the body of a kernel of this name is. */
const ADD = `define ptx_kernel void @add(ptr addrspace(1) %out, i32 %n) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %old = load i32, ptr addrspace(1) %at
  %new = add i32 %old, %n
  store i32 %new, ptr addrspace(1) %at
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()`;
const LAUNCH = '{"block": 2, "buffers": {"out": {"fill": [1, 2, 3]}}, "args": [{"buffer": "out"}, {"i32": 16}]}';

const workbench = (ir: string, launch?: string) => `#v=1&view=workbench&llvm=22&${new URLSearchParams({ "w.ir": ir, ...(launch && { "w.launch": launch }) })}`;

test("the Workbench makes a launch, says where it ran, and its link starts no run", async ({ explorer, page, double }) => {
  const gpu = explorer.part("gpu");
  await page.goto(double.url + workbench(ADD));
  await explorer.button("Give a launch").click();
  await expect(explorer.field("Launch file")).toHaveValue(/"kernel": "add".*\{"buffer":"out"\}/s);
  await explorer.field("Launch file").fill(LAUNCH);
  await explorer.button("Compare with the simulator").click();
  await expect(gpu).toContainText(/Completed on the Test Double 0.*same 12 bytes.*CUDA 13\.0.*0\.5 ms, the median of 5.*compiled \.version 9\.0/);
  await expect(gpu.getByRole("cell").filter({ hasText: /./ })).toHaveText(["17", "18", "3"]);

  const link = await explorer.share();
  await expect(explorer.part("share-markdown")).toContainText("On the Test Double 0");
  await explorer.openAfresh(link);
  await expect(gpu).toContainText(/Recorded in the link by the Test Double 0.*LLVM 22\.1\.2.*Completed/);
  await expect(explorer.part("lowering-status")).toContainText(/recorded/i);
  expect(double.launches()).toBe(5);
  await explorer.button("Run on GPU").click();
  await expect(gpu).toContainText("As recorded");

  await explorer.openAfresh(`${double.url}#v=1&view=workbench`);
  await expect(explorer.field("Launch file")).toHaveValue(LAUNCH);
});

test("a byte that differs from the simulator's is shown unasked, and a fault costs one run", async ({ explorer, page, double }) => {
  await page.goto(double.url + workbench(ADD.replace("@add", "@misaligned"), LAUNCH));
  await explorer.button("Run on GPU").click();
  await expect(explorer.part("gpu")).toContainText(/It faulted on the Test Double 0.*MISALIGNED_ADDRESS/);
  await page.goto(double.url + workbench(ADD.replace("= add", "= mul"), LAUNCH));
  await expect(explorer.part("gpu")).not.toContainText("faulted");
  await explorer.button("Run on GPU").click();
  await expect(explorer.part("gpu-comparison")).toContainText(/Byte 0 of out.*17.*on the GPU.*16.*in the simulator/);
});

test("a lesson runs, but not with a mistake that makes it hang", async ({ explorer, page, double }) => {
  await page.goto(`${double.url}#v=1&view=lab&llvm=23&sm=sm_90&ptx=8.6&lab.lesson=phases`);
  await explorer.button("Run on GPU").click();
  await expect(explorer.part("gpu")).toContainText("Completed on the Test Double 0");
  await page.getByLabel("Count one arrival too many").check();
  await expect(explorer.part("outcome")).toContainText("It hangs");
  await explorer.button("Run on GPU").click();
  await expect(explorer.part("gpu")).toContainText(/Not launched\. It hangs in the simulator.*expects 65 arrivals/);
  expect(double.launches()).toBe(5);
});

test("Explore shows each lane as decimal, hex and bits, and loses no digit of an operand", async ({ explorer, page, double }) => {
  await page.goto(`${double.url}#v=1&llvm=22&name=mulhi.ull&lab.run=1`);
  await page.getByLabel(/^Value of/).first().fill("9223372036854775807, 1");
  await expect(explorer.part("run").locator(".given").first()).toContainText(/^1 0x1 (0{8} ){7}0{7}1$/);
  await explorer.button("Run on GPU").click();
  await expect(explorer.part("gpu").getByRole("row")).toHaveCount(33);
  await expect(explorer.part("gpu").getByRole("row").nth(1)).toContainText("9223372036854775807");
  expect(await explorer.share()).toMatch(/&lab\.in\.\w+=9223372036854775807,\+1&lab\.in\.\w+=3/);
});

test.describe("with no device", () => {
  test.use({ env: { DOUBLE_DEVICES: "0" } });
  test("it says so, and offers the simulator", async ({ explorer, page, double }) => {
    await page.goto(double.url + workbench(ADD, LAUNCH));
    await explorer.button("Run on GPU").click();
    await expect(explorer.part("gpu")).toContainText(/Nothing was run: .*no GPU/);
    await explorer.button("Simulate it").click();
    await expect(explorer.part("simulated")).toContainText(/Completed in the simulator.*17/);
  });
});

test.describe("with a token", () => {
  test.use({ env: { PTX_EXPLORER_GPU_TOKEN: "a-token-for-this-test" } });
  test("the page asks for it, and keeps it out of links", async ({ explorer, page, double }) => {
    await page.goto(double.url + workbench(ADD, LAUNCH));
    await explorer.button("Run on GPU").click();
    for (const [token, said] of [["another", "not this server's"], ["a-token-for-this-test", "Completed"]] as const) {
      await explorer.field("GPU token").fill(token);
      await explorer.button("Run with it").click();
      await expect(explorer.part("gpu")).toContainText(said);
    }
    expect(await page.evaluate(() => location.href + JSON.stringify(localStorage))).not.toContain("a-token");
  });
});
