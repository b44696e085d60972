// Nothing that the user typed is lost, and no text crosses from one document into another.

import type { Page } from "@playwright/test";
import { expect, Explorer, test, TMA } from "../harness/explorer";
import { hold } from "../harness/hold";
import { Lab } from "../harness/lab";
import { Workbench } from "../harness/workbench";

const kernel = (name: string) => `define ptx_kernel void @${name}(ptr %out) {\n  store i32 7, ptr %out\n  ret void\n}\n`;
const stored = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

async function secondTab(page: Page) {
  return new Workbench(new Explorer(await page.context().newPage()));
}

test.beforeEach(({ context }) => context.route("**/api/**", (route) => route.abort()));

test("only an edit writes: a tab that is left untouched replaces no draft", async ({ explorer, page }) => {
  const [first, linked, second] = [new Workbench(explorer), await secondTab(page), await secondTab(page)];
  await first.open();
  await linked.open("", kernel("colleague"));
  await second.open();
  await second.paste(kernel("mine"));
  await expect.poll(() => stored(page)).toContain("@mine");

  for (const untouched of [first, linked]) await untouched.page.goto("about:blank");
  await first.open();
  await expect(first.editor).toContainText("@mine");
  expect(await stored(page)).not.toContain("colleague");
});

test("when two tabs edit one draft, both texts are kept", async ({ explorer, page }) => {
  const [first, second] = [new Workbench(explorer), await secondTab(page)];
  await first.open();
  await second.open();
  await second.paste(kernel("second"));
  await expect.poll(() => stored(page)).toContain("@second");
  await first.paste(kernel("first"));
  await expect(page.getByText("Another tab changed this module")).toBeVisible();
  await explorer.button("Back to my draft").click();
  await expect(first.editor).toContainText("@second");

  await second.page.reload();
  await second.explorer.field("Kept texts").selectOption({ index: 1 });
  await expect(second.editor).toContainText("@first");
});

test("a reload shows the last edit, also if the address follows that while the reload is under way", async ({ explorer, page, baseURL }) => {
  const bench = new Workbench(explorer);
  await bench.open();
  await bench.paste(kernel("mine"));
  await expect(page).toHaveURL(/z=|mine/);
  const [address, release] = [page.url(), await hold(page, new URL(baseURL ?? "").href)];
  await Promise.all([page.waitForRequest((request) => request.isNavigationRequest()), page.evaluate(() => location.reload())]);
  await page.keyboard.type("; last");
  await expect.poll(() => page.url()).not.toBe(address);
  await Promise.all([page.waitForEvent("load"), release()]);
  await expect(bench.editor).toContainText("; last");
  await expect(explorer.button("Back to my draft")).toBeHidden();
});

test("each document has its own history", async ({ explorer, page }) => {
  const [lab, bench] = [new Lab(explorer), new Workbench(explorer)];
  await lab.open("threads");
  await lab.retype("%number = ", "10", "7");
  await lab.picker.selectOption("phases");
  // Until the lesson has come, the keys go to the one that is open.
  await expect(lab.editor).toContainText("@bar");
  await lab.editor.press("Control+z");
  await expect(lab.editor).toContainText("@bar");
  await expect(explorer.button("Reset")).toBeDisabled();
  await lab.picker.selectOption("threads");
  await expect(lab.cells.first()).toHaveText("441");
  while (await explorer.button("Undo").isEnabled()) await lab.editor.press("Control+z");
  await expect(lab.cells.first()).toHaveText("630");

  await bench.open();
  await bench.paste(kernel("mine"));
  await bench.open("", kernel("colleague"));
  await explorer.button("Back to my draft").click();
  await bench.editor.press("Control+z");
  await expect(bench.editor).toContainText("@scale");
  await bench.editor.press("Control+Shift+Z");
  await expect(bench.editor).toContainText("@mine");
  expect(await stored(page)).not.toContain("colleague");
});

test("one's own navigation is no foreign link, and edits of a linked text are kept", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("rms-norm");
  await lab.editor.press("Control+Home");
  await page.keyboard.type("; one\n");
  await explorer.part("lesson").getByRole("link", { name: "llvm.nvvm.shfl.sync.bfly.f32" }).click();
  await page.getByRole("link", { name: "An RMS norm" }).click();
  await expect(lab.editor).toContainText("; one");
  await expect(lab.editor).toBeFocused();
  await page.keyboard.type("; two\n");
  await explorer.button("Explore").click();
  await explorer.expectName("shfl.sync.bfly.f32");
  await expect(page).not.toHaveURL(/view=lab/);
  await page.goBack();
  await expect(lab.editor).toContainText("; two");
  await expect(explorer.part("desk-notices")).toBeEmpty();
  await lab.editor.pressSequentially("; three\n");
  await explorer.openAfresh("./#v=1&view=lab");
  await expect(lab.editor).toContainText("; three");

  const bench = new Workbench(explorer);
  await bench.open();
  await bench.paste(kernel("mine"));
  await bench.open("", kernel("colleague"));
  await bench.editor.pressSequentially("; my remark\n");
  await explorer.openAfresh("./#v=1&view=workbench");
  await expect(bench.editor).toContainText("@mine");
  await explorer.field("Kept texts").selectOption({ index: 1 });
  await expect(bench.editor).toContainText(/my remark.*@colleague/);
});

test("undo brings back a kernel that was reset, and the launch of another kernel", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  const launch = '{"kernel": "a", "buffers": {"mine": {"fill": [1, 2, 3]}}, "args": [{"buffer": "mine"}]}';
  await lab.open("own", { "lab.ir": `${kernel("a")}define ptx_kernel void @b(i32 %n) {\n  ret void\n}\n`, "lab.launch": launch, "lab.tab": "launch" });
  await explorer.field("kernel").selectOption("b");
  await expect(explorer.field("Fill of mine")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(explorer.field("Fill of mine")).toHaveValue("1, 2, 3");

  await explorer.button("Reset").click();
  await expect(lab.editor).not.toContainText("@b(");
  await page.keyboard.press("Control+z");
  await expect(lab.editor).toContainText("@b(");
  await expect(explorer.field("Fill of mine")).toHaveValue("1, 2, 3");
});

test("a fix is undone by the keys alone", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=19");
  for (const fix of [/^Fix: Call/, /^Fix all/]) {
    await explorer.button(fix).first().click();
    await expect(bench.editor).toContainText("barrier0");
    await expect(bench.editor).toBeFocused();
    await page.keyboard.press("Control+z");
    await expect(bench.editor).not.toContainText("barrier0");
    await expect(bench.summary).toContainText("2 errors");
  }
});

test("each view keeps its state, and a link in a report keeps the target and opens at the top", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await explorer.open(`name=${TMA}&sm=sm_100a&arg.multicast=1`);
  await explorer.button("Versions").click();
  const [box, report] = [explorer.field("Names, or any source"), page.locator(".report")];
  await explorer.field("From").selectOption("20");
  await box.fill(`// mine\nllvm.nvvm.barrier0 llvm.nvvm.${TMA} llvm.nvvm.atomic.load.inc.32`);
  await expect(explorer.part("name-count")).toHaveText("3 names");
  await expect(report).toContainText("From LLVM 20 to 23: 0 added, 2 removed");
  const said = await report.textContent();

  for (const [away, back] of [["What do I write?", "What changed?"], ["Lab", "Versions"], ["Explore", "Versions"]] as const) {
    await explorer.button(away).click();
    await expect(page).not.toHaveURL(/view=diff/);
    await explorer.button(back).click();
    await expect(report).toHaveText(said ?? "");
    await expect(box).toHaveValue(/\/\/ mine/);
    await expect(explorer.field("GPU architecture")).toHaveValue("sm_100a");
  }
  await report.locator("details").evaluateAll((all) => all.forEach((one) => one.setAttribute("open", "")));
  await report.getByRole("link", { name: `llvm.nvvm.${TMA}` }).last().click();
  await explorer.expectName(TMA);
  await expect(page.getByRole("heading", { level: 1 })).toBeInViewport();
  await expect(explorer.field("GPU architecture")).toHaveValue("sm_100a");
  await expect(explorer.field("multicast")).toBeChecked();
});

test("a chosen line and a note follow their line, and go with it", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  const [chosen, note] = [bench.editor.locator(".chosen"), explorer.part("source").getByRole("textbox", { name: "Note" })];
  await bench.open("", kernel("k"));
  await explorer.part("source").locator(".cm-lineNumbers").getByText("2", { exact: true }).click();
  await bench.editor.getByText("store").click();
  await explorer.button("Add note").click();
  await expect(note).toBeFocused();
  await page.keyboard.type("why 7/8?\n");
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("; above\n");
  await expect(explorer.part("notes")).toContainText("1 noteline 3why 7/8?");
  await expect(chosen).toContainText("store");
  await expect(page).toHaveURL(/w\.lines=3/);

  await bench.paste("define void @other() {\nentry:\n  unreachable\n}\n");
  await expect(note).toHaveCount(0);
  await expect(chosen).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(note).toHaveValue("why 7/8?");
});

test("the wanted target comes back after a release that lacks it", async ({ explorer }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=23&sm=sm_90a");
  await bench.cell(16).click();
  await expect(explorer.field("GPU architecture")).toHaveValue("sm_90");
  await bench.cell(23).click();
  await expect(explorer.field("GPU architecture")).toHaveValue("sm_90a");
});
