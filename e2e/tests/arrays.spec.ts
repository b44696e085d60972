import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Locator } from "@playwright/test";
import { expect, test } from "../harness/explorer";
import { Lab } from "../harness/lab";
import { Workbench } from "../harness/workbench";

const DOUBLE = `declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @double(ptr %x) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr float, ptr %x, i32 %tid
  %value = load float, ptr %at
  %twice = fadd float %value, %value
  store float %twice, ptr %at
  ret void
}`;

const launch = (buffer: object) => JSON.stringify({ block: 6, buffers: { x: buffer }, args: [{ buffer: "x" }] });
const sample = (name: string) => fileURLToPath(new URL(`../../samples/arrays/${name}`, import.meta.url));

async function drop(target: Locator, name: string) {
  const file = { name, bytes: [...readFileSync(sample(name))] };
  const dataTransfer = await target.page().evaluateHandle((dropped) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(dropped.bytes)], dropped.name));
    return data;
  }, file);
  await target.dispatchEvent("drop", { dataTransfer, bubbles: true });
}

test("arrays are dropped on a buffer, held against the run, and outlast a reload", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("own", { "lab.ir": DOUBLE, "lab.launch": launch({ count: 64 }), "lab.tab": "launch" });
  await explorer.field("Fill of x").fill("random 1 from 1 to 9");
  await drop(explorer.field("Expected values of x"), "doubled.npy");
  await lab.expectOutcome("Other values than expected");
  await expect(lab.outcome).toContainText("The first is x[0], at [0, 0]");
  await explorer.field("Absolute tolerance of x").fill("20");
  await expect(lab.outcome).toContainText("x matches expect in 6 elements, within rtol 0 and atol 20");
  await explorer.field("Absolute tolerance of x").fill("");

  await drop(explorer.field("Name of x"), "objects.npy");
  await expect(explorer.part("launch")).toContainText("objects.npy holds Python objects");
  const chooser = page.waitForEvent("filechooser");
  await explorer.button("Choose a file for the fill of x").press("Enter");
  await (await chooser).setFiles(sample("grid.npy"));
  await expect(lab.outcome).toContainText("x matches expect in 6 elements.");
  await page.reload();
  await expect(explorer.field("Fill of x")).toHaveValue("file grid.npy");
  await lab.expectOutcome("Completed");
});

test("a link that names a file asks for it in the Workbench", async ({ explorer }) => {
  const named = launch({ fill: { file: "grid.npy" }, expect: 0 });
  await new Workbench(explorer).open(`w.launch=${encodeURIComponent(named)}`, DOUBLE);
  await explorer.button("Simulate").click();
  await expect(explorer.part("simulated")).toContainText("it names the file grid.npy");
  await drop(explorer.button("Choose a file for the fill of x"), "grid.npy");
  await expect(explorer.field("Launch file")).toHaveValue(/"from":"grid.npy"/);
  await explorer.button("Simulate").click();
  await expect(explorer.part("simulated")).toContainText("x differs from expect in 5 of 6 elements");
});
