import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "../harness/explorer";
import { Lab } from "../harness/lab";
import { setting, siteArguments } from "../harness/settings";
import { host } from "../harness/static-host";

const NVCC_PTX = readFileSync(new URL("../../samples/ptx/short-barrier.ptx", import.meta.url), "utf8");

const ENDLESS = `define ptx_kernel void @spin(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %old = atomicrmw add ptr %out, i32 1 monotonic
  br label %loop
} ; the end`;

test("with no server: break the ring, read why it hangs, step back to the line, and mend it", async ({ explorer, page }, info) => {
  const folder = info.outputPath("site");
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
  const [site, lab] = [await host(folder, "/static/"), new Lab(explorer)];
  try {
    await page.goto(site.url);
    await page.getByRole("link", { name: "lessons on TMA and tensor cores" }).click();
    await lab.picker.selectOption({ label: "11. A multi-stage ring" });
    await expect(explorer.field("GPU architecture")).toHaveValue("sm_90");
    await expect(lab.cells.first()).toHaveText("3840");

    const mistake = explorer.field("The producer expects too many bytes");
    await mistake.check();
    await lab.expectOutcome("It hangs");
    await expect(lab.outcome).toContainText("expects 2,048 bytes; 1,024 arrived, and nothing is in flight");
    await expect(page.locator("#timeline rect.stuck")).toHaveCount(2);
    await expect(explorer.part("barriers").getByRole("row", { name: "@full[0]" })).toContainText("1,024 of 2,048");

    await explorer.button(/comes to expect 2,048 bytes here/).click();
    await expect(explorer.part("position")).toContainText("thread 0 arrives on @full[0], expecting 2,048 bytes");
    await expect(lab.editor.locator(".chosen.bad", { hasText: "i32 2048)" })).toBeInViewport();
    await explorer.button("Step back").click();
    await expect(explorer.part("barriers").getByRole("row", { name: "@full[0]" })).toContainText("1 of 10 of 0");

    await lab.retype("i32 2048)", "2048)", "1024)");
    await lab.expectOutcome("Completed");
    await expect(mistake).not.toBeChecked();
    await expect(lab.cells.first()).toHaveText("3840");
  } finally {
    await site.stop();
  }
});

test("with no server: paste nvcc's PTX, read why it hangs, step to the line, and mend the launch", async ({ explorer, page }, info) => {
  const folder = info.outputPath("site");
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
  const [site, lab] = [await host(folder, "/static/"), new Lab(explorer)];
  try {
    await page.goto(`${site.url}#v=1&view=lab&lab.lesson=own`);
    await lab.paste(NVCC_PTX);
    await expect(explorer.part("kernel")).toContainText("8.8 for sm_90");
    await expect(explorer.field("LLVM release")).toBeHidden();
    await lab.expectOutcome("It cannot start");
    await explorer.button("Fit to the kernel").click();
    await lab.expectOutcome("It hangs");
    await expect(lab.outcome).toContainText("65");
    await expect(explorer.part("fitted")).toContainText("A trial run ended with hang");
    await expect(explorer.part("launch")).toContainText("block: the most that the kernel allows");

    await lab.outcome.getByRole("button", { name: /^line 67:/ }).click();
    await expect(lab.editor.locator(".bad", { hasText: "mbarrier.try_wait" })).toBeInViewport();
    await explorer.button("Threads").click();
    await expect(page.getByRole("row", { name: /^%r4 / })).toContainText("65");

    await explorer.button("Launch").click();
    await explorer.field("Value of argument 0.2").fill("0");
    await lab.expectOutcome("Completed");
    await page.reload();
    await explorer.button("Buffers").click();
    await expect(lab.cells.first()).toHaveText("63");
  } finally {
    await site.stop();
  }
});

test("the swizzle lesson counts bank conflicts, and has none until the swizzle is ignored", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("swizzle");
  await explorer.button(/int4 value/).click();
  const count = lab.editor.locator(".cm-line", { hasText: "%value = load" }).getByRole("note");
  await expect(count).toHaveText("4 passes, no conflict");
  await explorer.field("Read as if it were not swizzled").check();
  await expect(count).toHaveText("8-way bank conflict: 32 passes, 4 needed");
  await expect(explorer.part("counts")).toContainText("not a model of time");
  await expect(explorer.part("counts").getByRole("row").nth(1)).toContainText("28 of them because lanes met in a bank");
  await page.getByRole("checkbox", { name: "Counts" }).uncheck();
  await expect(count).toBeHidden();
});

test("a thread is stepped both ways, and a link keeps the step", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("threads", { "lab.thread": "5" });
  await explorer.button("Start").click();
  for (let step = 0; step < 4; step++) await explorer.button("Step forwards").click();
  await expect(page.getByRole("row", { name: "%number" })).toContainText("50");
  await expect(page.getByRole("row", { name: "%mine" })).toContainText("@tile+20");
  await explorer.button("Shared memory").click();
  await expect(lab.cells.nth(5)).toHaveText("50");
  await explorer.button("Step back").click();
  await expect(lab.cells.nth(5)).toHaveText("0");
  await explorer.button("Event forwards").click();
  await expect(explorer.part("position")).toContainText("warp 0 syncs at block barrier 0");
  const step = /Step ([\d,]+)/.exec(await explorer.part("position").innerText())?.[1];
  await expect(page).toHaveURL(new RegExp(`lab\\.step=${step}\\b`));
  await page.reload();
  await expect(explorer.part("position")).toContainText("warp 0 syncs at block barrier 0");
});

test("a race is drawn with both accesses, and marked in the source", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("threads");
  await explorer.field("Leave out the barrier").check();
  await lab.expectOutcome("It has a race");
  await expect(lab.editor.locator(".bad")).toHaveText([/store i32 %number/, /%value = load/]);
  await page.locator("#timeline .culprit").last().click();
  await expect(lab.editor.locator(".chosen.bad")).toHaveCount(1);
});

test("terms explain themselves, and an exercise is checked by running the edit", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("threads");
  await page.locator("dfn", { hasText: "warp" }).hover();
  await expect(page.getByRole("tooltip")).toContainText("32 threads of a block");
  await explorer.button("Check my edit").click();
  await expect(explorer.part("grade")).toContainText("out[0] is 630, and should be 10");
  await lab.retype("%mirror = ", "sub i32 63, %tid", "xor i32 1, %tid");
  await expect(lab.cells.first()).toHaveText("10");
  await explorer.button("Check my edit").click();
  await expect(explorer.part("grade")).toContainText("Right");
  await expect(lab.picker.locator("option:checked")).toContainText("✓");
});

test("a draft outlives a reload, and a link never takes its place", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("threads");
  await lab.retype("%number = ", "10", "7");
  await expect(lab.cells.first()).toHaveText("441");
  await lab.open("threads");
  await expect(page.getByText("Your own draft is kept.")).toBeVisible();
  await lab.retype("%number = ", "10", "2");
  await expect(lab.cells.first()).toHaveText("126");
  await page.goto("about:blank");
  await explorer.open("view=lab");
  await expect(lab.cells.first()).toHaveText("441");
  expect(await page.evaluate(() => JSON.parse(localStorage.getItem("ptx-explorer.lab") ?? "").version)).toBe(1);
  await explorer.button("Reset").click();
  await expect(lab.cells.first()).toHaveText("630");
});

test("the launch is edited in a form, and its map in the designer", async ({ explorer }) => {
  const lab = new Lab(explorer);
  await lab.open("tile-load", { "lab.tab": "launch" });
  await explorer.field("Fill of tensor").fill("from 1000 by 2");
  await explorer.field("box").fill("8, 16");
  await expect(lab.outcome).toContainText("is outside @tile");
  await explorer.button("Open in the designer").click();
  await explorer.page.locator(".designer").getByLabel("box", { exact: true }).fill("8, 8");
  await expect(explorer.part("bytes")).toContainText("Expect on the barrier256 bytes");
  await explorer.button("Use it in the launch").click();
  await lab.expectOutcome("Completed");
  await explorer.button("Buffers").click();
  await expect(lab.cells.first()).toHaveText("1272");
});

test("a kernel of one's own gets a launch, and a long run can be stopped", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("own", { "lab.ir": ENDLESS, "lab.launch": "{}" });
  await expect(lab.outcome).toContainText("spin has 1 parameters, and args has 0");
  await explorer.button("Fit to the kernel").click();
  await explorer.button("Stop").click();
  await expect(page.getByText("The run was stopped.")).toBeVisible();
  await lab.retype("; the end", "; the end", "<img>");
  await lab.expectOutcome("It cannot start");
  await lab.picker.selectOption("gemm");
  await expect(lab.outcome).toContainText("has not been compared with a card");
});

test("the designer follows a drag, names a broken rule, and exports a kernel that runs", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await explorer.open("view=lab&lab.tool=designer");
  await expect(explorer.part("conflicts").getByRole("row", { name: /^none/ })).toContainText("16-way8-way");
  const tensor = page.getByRole("img", { name: /^The tensor/ });
  const [frame, side] = [await tensor.boundingBox(), Number(await tensor.getAttribute("data-side"))];
  // The picture starts 4 columns and 2 rows outside the tensor.
  const point = (x: number, y: number) => page.mouse.move((frame?.x ?? 0) + (x + 4.5) * side, (frame?.y ?? 0) + (y + 2.5) * side);
  await point(0, 0);
  await page.mouse.down();
  await point(9, 3);
  await page.mouse.up();
  await expect(explorer.field("corner")).toHaveValue("8, 3");
  await expect(explorer.part("encode")).toContainText("cuTensorMapEncodeTiled");
  await expect(page.getByText("{8, 3}]")).toBeAttached();
  await point(9, 4);
  await expect(explorer.part("element")).toHaveText("Element 9, 4 lands at byte 148, in bank 5.");

  await explorer.field("box").fill("33, 16");
  await expect(explorer.part("rules")).toContainText("132 bytes; it must be a multiple of 16");
  await expect(explorer.field("box")).toBeFocused();
  await explorer.field("box").fill("32, 16");
  await explorer.button("Run it").click();
  await lab.expectOutcome("Completed");
  await expect(lab.cells.nth(37)).toHaveText(String(4 * 48 + 9));
});

test("Explore runs an intrinsic on values for each lane, and leads to its lesson and back", async ({ explorer, page }) => {
  await explorer.open("name=shfl.sync.bfly.f32");
  await explorer.button("Run").click();
  await explorer.field("Value of value").fill("lane*0.5+1");
  await expect(page.locator("#run .given b").first()).toHaveText("1.5");
  await explorer.field("Value of value").fill("many");
  await expect(explorer.part("run")).toContainText("many is not a number");
  await page.getByRole("link", { name: "An RMS norm" }).click();
  await new Lab(explorer).expectOutcome("Completed");
  await explorer.part("lesson").getByRole("link", { name: "llvm.nvvm.shfl.sync.bfly.f32" }).click();
  await explorer.expectName("shfl.sync.bfly.f32");
  await expect(explorer.button("Run")).toBeVisible();
  await explorer.search.fill("texsurf.handle.internal");
  await explorer.results.first().click();
  await expect(explorer.button("Run")).toBeHidden();
});

test("a file that is not text is refused until the next edit, and UTF-16 is text", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await page.clock.install();
  await lab.open("own");
  await lab.editor.click();
  // The keystroke is still to be saved as the draft when the file is refused.
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.insertText(" ");
  const input = page.getByLabel("A module, a launch file, or both");
  await input.setInputFiles({ name: "k.bc", mimeType: "application/octet-stream", buffer: Buffer.from("4243c0de00", "hex") });
  const refusal = page.getByText("That file is not text");
  await expect(refusal).toBeVisible();
  await page.clock.runFor(1000);
  await page.clock.resume();
  await expect(refusal).toBeVisible();
  await input.setInputFiles({ name: "k.ll", mimeType: "text/plain", buffer: Buffer.from("\n; caf\xe9\n", "latin1") });
  await expect(page.getByText("line 2, byte 6: 0xE9 is not UTF-8")).toBeVisible();
  await input.setInputFiles({ name: "k.ll", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${ENDLESS}`, "utf16le") });
  await expect(lab.editor).toContainText("@spin");
  await expect(refusal).toBeHidden();
});

test("a slot that is handed back with no proxy fence is a race", async ({ explorer }) => {
  const lab = new Lab(explorer);
  await lab.open("warp-roles");
  await expect(lab.cells.first()).toHaveText("3840");
  await explorer.field("Leave out the proxy fence after the reads").check();
  await expect(lab.outcome).toContainText("the TMA load of thread 0 writes @ring with no proxy fence after thread 32 read it");
});

test("inline asm is held to the target on a release that is not the newest", async ({ explorer }) => {
  const lab = new Lab(explorer);
  const kernel = 'define ptx_kernel void @k() {\n  call void asm sideeffect "fence.proxy.async;", ""()\n  ret void\n}\n';
  await explorer.open(`view=lab&llvm=20&sm=sm_80&lab.lesson=own&lab.launch=%7B%7D&lab.ir=${encodeURIComponent(kernel)}`);
  await expect(lab.outcome).toContainText("ptxas does not take fence.proxy.async for sm_80");
});

test("an exercise is still checked when a slow run gives way to the next", async ({ explorer, page }) => {
  // No worker starts at first, so those runs are as slow as can be.
  let isHeld = true;
  await page.route("**/worker.js", (route) => (isHeld ? undefined : route.continue()));
  await new Lab(explorer).open("bulk-copy", { "lab.tab": "launch" });
  await explorer.button("Show a solution").click();
  await explorer.button("Check my edit").click();
  await expect(explorer.part("running")).toContainText("Running…");
  isHeld = false;
  await explorer.button("Add a buffer").click();
  await expect(explorer.part("grade")).toContainText("Right");
});

test("a reload that comes before the address has followed an edit opens at the end of the new run", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("threads", { "lab.step": "3", "lab.tab": "launch" });
  await expect(explorer.part("position")).toContainText("Step 3 of");
  await page.evaluate(() => {
    history.replaceState = (state) => History.prototype.replaceState.call(history, state, "");
  });
  await explorer.button("Add a buffer").click();
  await expect(explorer.part("position")).toContainText("the end");
  await expect(page).toHaveURL(/lab\.step=3/);
  await page.reload();
  await expect(explorer.part("position")).toContainText("the end");
});
