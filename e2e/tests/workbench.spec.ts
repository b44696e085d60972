import { readFileSync } from "node:fs";
import { expect, test } from "../harness/explorer";
import { Lab } from "../harness/lab";
import { Workbench } from "../harness/workbench";

const report = (name: string) => readFileSync(new URL(`../../samples/reports/${name}.ll`, import.meta.url), "utf8");

const DIVIDE = `define ptx_kernel void @k(ptr addrspace(1) %p, float %a, float %b) {
  %r = fdiv float %a, %b
  store float %r, ptr addrspace(1) %p
  ret void
}`;

test.describe("with no server", () => {
  test.beforeEach(({ context }) => context.route("**/api/**", (route) => route.abort()));

  test("a fault is marked while typing, fixed by a click, and undone", async ({ explorer, page }) => {
    const bench = new Workbench(explorer);
    await bench.open("llvm=18&sm=sm_80");
    await bench.paste(report("syncthreads-old-name"));
    await expect(bench.summary).toHaveText("1 error on LLVM 18, sm_80");
    await expect(bench.problems).toContainText(["line 6"]);
    await expect(page.locator(".cm-lintRange-error")).toHaveText("@llvm.cuda.syncthreads");
    await explorer.button("Fix: Call llvm.nvvm.barrier0").click();
    await expect(bench.summary).toContainText("None");
    await expect(bench.editor).toContainText("call void @llvm.nvvm.barrier0()");
    await bench.editor.press("Control+z");
    await expect(bench.summary).toContainText("1 error");
    await expect(explorer.part("lowering-status")).toContainText("ptx-explorer serve");
  });

  test("the matrix leads to a release, and the module is ported to it", async ({ explorer }) => {
    const bench = new Workbench(explorer);
    await bench.open();
    await expect(bench.cell(21)).toContainText("lowers");
    await expect(bench.cell(16)).toContainText(/fails.*sm_90/);
    await bench.cell(16).click();
    await explorer.button("Fix all for LLVM 16").click();
    await expect(bench.editor).toContainText("call void @llvm.nvvm.barrier0()");
    await expect(bench.cell(16)).toContainText("lowers");
    await explorer.field("LLVM release").selectOption("22");
    await expect(bench.summary).toContainText("1 note");
    await explorer.field("built in memory").check();
    await expect(bench.summary).toContainText("1 error");
  });

  test("a lit test gives the target, and a module's attributes offer one", async ({ explorer }) => {
    const bench = new Workbench(explorer);
    await bench.open("llvm=22");
    await bench.paste(`; RUN: llc < %s -mcpu=sm_75 -mattr=+ptx70\n${DIVIDE}`);
    await expect(bench.summary).toHaveText("None on LLVM 22, sm_75");
    await bench.paste(DIVIDE.replace(") {", ') "target-cpu"="sm_86" "target-features"="+ptx80" {'));
    await explorer.button("Use sm_86, PTX 8.0").click();
    await expect(bench.summary).toHaveText("None on LLVM 22, sm_86");
  });

  test("a hunk is judged and completed, and what is not IR is named as text", async ({ explorer }) => {
    const bench = new Workbench(explorer);
    await bench.open("llvm=22&sm=sm_75");
    await bench.paste("+  %5 = call i32 @llvm.nvvm.redux.sync.add(i32 %3, i32 -1)");
    await expect(bench.problems.first()).toContainText(/line 1.*sm-too-old/);
    await explorer.button("Fix: Complete the fragment into a module").click();
    await expect(bench.editor).toContainText("declare i32 @llvm.nvvm.redux.sync.add");
    await bench.paste("p[threadIdx.x] = 0;");
    await expect(bench.problems).toContainText(["a piece of CUDA C++"]);
    await bench.paste('define void @"<img src=x>"() {\n  ret void\n}');
    await expect(bench.problems).toContainText(["<img src=x>"]);
    await expect(bench.problems.locator("img")).toHaveCount(0);
  });

  test("drafts of version 1 open, in the Workbench and in the Lab", async ({ explorer, page }) => {
    const ir = "define ptx_kernel void @kept_since_version_1() {\n  ret void\n}\n";
    const launch = JSON.stringify({ version: 1, grid: 1, block: 1, buffers: {}, args: [] });
    const stored = {
      "ptx-explorer.workbench": { version: 1, ir, notes: null, launch },
      "ptx-explorer.lab": { version: 1, drafts: { own: { ir, launch } }, solved: ["threads"], last: "own" },
    };
    await page.addInitScript((all) => {
      for (const [key, value] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(value));
    }, stored);
    const [bench, lab] = [new Workbench(explorer), new Lab(explorer)];
    await bench.open();
    await expect(bench.editor).toContainText("@kept_since_version_1");
    await explorer.open("view=lab");
    await expect(lab.picker).toContainText("✓");
    await expect(lab.editor).toContainText("@kept_since_version_1");
    await expect(lab.outcome).toContainText(/completed/i);
  });

  test("a draft survives a reload, and a link does not overwrite it", async ({ explorer, page }) => {
    const bench = new Workbench(explorer);
    await bench.open();
    await bench.paste(DIVIDE);
    await expect.poll(() => page.evaluate(() => localStorage.getItem("ptx-explorer.workbench"))).toContain("fdiv");
    await page.goto("about:blank");
    await bench.open("", report("ptr-star"));
    await bench.editor.pressSequentially(" ");
    await explorer.button("Back to my draft").click();
    await expect(bench.editor).toContainText("fdiv");
    await page.goto("about:blank");
    await bench.open();
    await expect(bench.editor).toContainText("fdiv");
  });

  test("inline asm is built for an intrinsic, for wgmma and for any line", async ({ explorer, page }) => {
    const asm = explorer.part("asm-ir");
    await explorer.open("llvm=23&name=elect.sync");
    await explorer.button("As inline asm").click();
    await expect(asm).toContainText(/asm sideeffect "elect.sync.*convergent nomerge nounwind/, { timeout: 40_000 });
    await explorer.search.fill("wgmma mma_async");
    await page.getByText("asm.wgmma.mma_async").click();
    await explorer.field("n").selectOption("256");
    await expect(asm).toContainText(/m64n256k16.*\$127\}/);
    await explorer.open("llvm=15&sm=sm_80&name=asm.custom");
    await page.getByLabel("operands").fill("=d: i32, from: ptr addrspace(1)");
    await page.getByLabel(/^ptx/).fill("ld.global.cs.b32 %d, [%from];");
    await expect(asm).toContainText('"=r,l,~{memory}"(i8 addrspace(1)* %from)');
    await explorer.button("Open in Workbench").click();
    await expect(new Workbench(explorer).summary).toHaveText("None on LLVM 15, sm_80");
  });
});

test("the panes are linked by pointing, explain themselves, and follow the options", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22&sm=sm_90&w.panes=ir,ptx,sass", DIVIDE);
  await expect(bench.pane("sass")).toContainText("nvdisasm");
  await expect(bench.pane("ptx").locator(".command")).toContainText("llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90");
  await expect(explorer.part("resources")).toContainText(/registers.*k/);
  await bench.editor.getByText("store").hover();
  await expect(bench.pane("ptx").locator(".lit")).toContainText(["st.global"]);
  await expect(bench.pane("sass").locator(".lit")).toContainText(["STG"]);
  await expect(bench.pane("ir").locator(".lit")).toContainText(["store"]);
  await bench.pane("ptx").locator(".cm-line", { hasText: "div.rn" }).getByText("div").hover();
  await expect(bench.editor.locator(".lit")).toContainText("fdiv");
  await expect(page.locator(".explained")).toContainText(/nearest/i);
  await explorer.field("flush to zero").check();
  await expect(bench.pane("ptx").locator(".command")).toContainText("--ftz");
  await bench.editor.getByText("fdiv").hover();
  await expect(bench.pane("ptx").locator(".lit")).toContainText(["div.rn.ftz"]);
  await expect(bench.cell(20)).toContainText("confirmed");
});

test("what only ptxas knows lands on the line of IR", async ({ explorer }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22", DIVIDE.replace("  ret", '  call void asm sideeffect "bar.sync none;", "~{memory}"() convergent\n  ret'));
  await expect(bench.problems).toContainText([/line 4.*Unknown symbol/]);
  await expect(bench.cell(22)).toContainText("not so!");
});

test("two settings are compared, and a lit test is exported", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22&sm=sm_90", DIVIDE);
  await explorer.button("Compare").first().click();
  await explorer.field("LLVM release").selectOption("23");
  await expect(explorer.part("compare")).toContainText("The SASS is identical");
  await explorer.field("fast-math").check();
  await expect(explorer.part("compare").locator(".code .added")).toContainText(["div.approx"]);
  const [download] = await Promise.all([page.waitForEvent("download"), explorer.button("Export lit test").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/RUN: llc.*--nvptx-short-ptr[^]*CHECK: div\.approx/);
});

test("a file is opened, as text or through LLVM as bitcode", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await page.clock.install();
  await bench.open("llvm=22");
  // The first file is still to be saved as the draft when the second is refused.
  await page.clock.pauseAt(Date.now() + 600_000);
  const input = page.locator("#source input[type=file]");
  await input.setInputFiles({ name: "k.ll", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${DIVIDE.replaceAll("\n", "\r\n")}`, "utf16le") });
  await expect(bench.editor).toContainText("fdiv float");
  await input.setInputFiles({ name: "k.ll", mimeType: "text/plain", buffer: Buffer.from("\n; caf\xe9\n", "latin1") });
  await expect(page.getByText("line 2, byte 6: 0xE9 is not UTF-8")).toBeVisible();
  await input.setInputFiles({ name: "k.bc", mimeType: "application/octet-stream", buffer: Buffer.from("4243c0de00", "hex") });
  const refusal = page.getByText("cannot read this bitcode");
  await expect(refusal).toBeVisible();
  await page.clock.runFor(1000);
  await page.clock.resume();
  await expect(refusal).toBeVisible();
  await expect(bench.editor).toContainText("fdiv float");
  await bench.paste(`; mended\n${DIVIDE}`);
  await expect(refusal).toBeHidden();
});
