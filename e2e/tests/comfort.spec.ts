// Room for the work, the focus where the work is, and nothing that moves from under the pointer.

import type { Locator, Page } from "@playwright/test";
import { expect, test, TMA } from "../harness/explorer";
import { Workbench } from "../harness/workbench";

test.use({ viewport: { width: 1280, height: 800 } });

const box = async (locator: Locator) => (await locator.boundingBox()) ?? { x: NaN, y: NaN, width: NaN, height: NaN };
const overflow = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

test("the PTX has the room, opens at its function, and can be resized", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22");
  const pane = bench.pane("ptx");
  await expect(pane.locator(".cm-line", { hasText: ".entry scale" })).toBeInViewport();
  await expect(pane.locator(".cm-line", { hasText: ".address_size" })).not.toBeInViewport({ ratio: 0.5 });
  const before = await box(pane);
  expect(before.height).toBeGreaterThan(400);

  const handle = await box(page.getByRole("separator", { name: "Resize the source" }));
  await page.mouse.move(handle.x + 5, 300);
  await page.mouse.down();
  await page.mouse.move(handle.x - 195, 300);
  await page.mouse.up();
  await expect.poll(async () => Math.abs((await box(pane)).width - before.width - 200)).toBeLessThan(8);
});

test("the header and the matrix fit every width", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22");
  await expect(bench.cell(23)).toBeVisible();
  for (const width of [320, 375, 600, 768, 900, 1024, 1180, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await overflow(page), `${width}`).toBe(0);
    const rows = await page.locator("#matrix .cells button").evaluateAll((all) => new Set(all.map((one) => one.getBoundingClientRect().top)).size);
    expect(rows, `${width}`).toBe(1);
    const clipped = page.locator(".top :is(button, select), #matrix .cells button");
    const texts = await clipped.evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth || one.getBoundingClientRect().right > innerWidth).map((one) => one.textContent));
    expect(texts, `${width}`).toEqual([]);
  }
});

test("a reader is taken to the first note, and notes wrap and are listed", async ({ explorer }) => {
  const long = "a long remark ".repeat(20);
  const ir = Array.from({ length: 300 }, (_, at) => `@global${at + 1} = global i32 0`).join("\n");
  await new Workbench(explorer).open(`w.notes=${encodeURIComponent(`280:later\n200:${long}`)}`, ir);
  const notes = explorer.part("source").getByRole("textbox", { name: "Note" });
  await expect(notes.first()).toHaveValue(long);
  await expect(notes.first()).toBeInViewport({ ratio: 1 });
  expect((await box(notes.first())).height).toBeGreaterThan(50);
  await expect(explorer.part("notes")).toContainText("2 notes");
  await explorer.button("line 280").click();
  await expect(notes.last()).toHaveValue("later");
  await expect(notes.last()).toBeInViewport();
});

test("Compare shows a diff of the SASS, and names the side that fails", async ({ explorer }) => {
  const bench = new Workbench(explorer);
  await bench.open("llvm=22&sm=sm_90&ptx=8.0");
  await explorer.button("Compare").click();
  await explorer.field("fast-math").check();
  await expect(explorer.field("SASS diff").locator(".added")).toContainText(["FFMA"]);
  await explorer.field("LLVM release").selectOption("20");
  await expect(explorer.part("compare")).toContainText("ptxas rejects the present side, on LLVM 20");
});

test("the list shows the open intrinsic, and folds a family's variants", async ({ explorer, page }) => {
  const current = explorer.part("results").locator("[aria-current]");
  for (const name of [TMA, "tex.2d.v4f32.f32"]) {
    await explorer.open(`name=${name}`);
    await expect(current.locator("b")).toHaveText(name);
    await expect(current).toBeInViewport({ ratio: 1 });
  }
  const top = await explorer.results.first().innerText();
  await explorer.part("results").evaluate((list) => list.scrollTo(0, 0));
  await expect(explorer.results.first()).not.toHaveText(top);

  await explorer.search.fill("matrix");
  const fold = page.getByText(/^\d+ more variants$/).first();
  await expect(fold).toBeVisible();
  const folded = await explorer.results.nth(3).innerText();
  await fold.click();
  await expect(explorer.results.nth(3)).not.toHaveText(folded);
});

test("a part's button stays under the pointer", async ({ explorer, page }) => {
  for (const fields of [undefined, "name=mma.m16n8k16.row.col.bf16", "name=shfl.sync.down.i32"]) {
    await explorer.open(fields);
    // The releases come after the first paint, and beside a long name they take a row of their own.
    await expect(page.getByRole("group", { name: "Releases with this name" }).getByRole("button").first()).toBeVisible();
    const names = await page.locator(".parts .picker").evaluateAll((all) => all.map((one) => one.ariaLabel ?? ""));
    expect(names.length).toBeGreaterThan(1);
    for (const name of names) {
      const button = page.locator(".parts").getByRole("group", { name, exact: true }).getByRole("button").last();
      const { x, y } = await box(button);
      await button.click();
      await expect(button).toHaveAttribute("aria-pressed", "true");
      await expect.poll(async () => Math.hypot((await box(button)).x - x, (await box(button)).y - y), `${fields} ${name}`).toBeLessThan(3);
    }
  }
});

test("a CUDA name opens with its constants, and a search tells of later releases", async ({ explorer }) => {
  await explorer.open();
  await explorer.search.fill("__syncthreads");
  await explorer.search.press("Enter");
  await expect(explorer.part("ir")).toContainText("barrier.cta.sync.aligned.all(i32 0)");
  await explorer.field("LLVM release").selectOption("20");
  await explorer.search.fill("tensor memory load");
  await expect(explorer.part("elsewhere")).toContainText(/Only later releases.*tcgen05\.ld/);
});

test("the names box takes a slash, and a dropped source file", async ({ explorer, page }) => {
  await explorer.open("view=diff");
  const names = explorer.field("Names, or any source");
  await names.pressSequentially("// a/b");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["emit(Intrinsic::nvvm_barrier0);\r\n"], "emit.cpp"));
    return data;
  });
  await names.dispatchEvent("drop", { dataTransfer });
  await expect(names).toHaveValue("// a/b\nemit(Intrinsic::nvvm_barrier0);\n");
  await expect(explorer.part("name-count")).toHaveText("1 name");
  await expect(explorer.part("notices")).toBeEmpty();
});

test.describe("with a finger", () => {
  test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap explains a word, and lights the lines that go with it", async ({ explorer, page }) => {
    const bench = new Workbench(explorer);
    await bench.open("llvm=22");
    await bench.pane("ptx").locator(".cm-line", { hasText: "ld.global" }).getByText("ld.global").tap();
    await expect(page.locator(".explained")).toContainText("global");
    await expect(bench.editor.locator(".lit")).toContainText("load float");
  });
});
