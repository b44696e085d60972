// The page says only what is true, also while something is on its way or has failed.

import { expect, test } from "../harness/explorer";
import { hold } from "../harness/hold";
import { Lab } from "../harness/lab";
import { Workbench } from "../harness/workbench";

test("a report can be copied only once it is there", async ({ explorer, page }) => {
  const release = await hold(page, "**/worker_bg.wasm");
  await explorer.open("view=diff&from=19&to=20");
  await expect(explorer.button("Copy as Markdown")).toBeDisabled();
  release();
  await explorer.button("Copy as Markdown").click();
  await expect(explorer.button("Copied as Markdown")).toBeVisible();
  await explorer.field("To").selectOption("21");
  await explorer.button("Copy as Markdown").click();
  await expect.poll(() => explorer.clipboard()).toContain("19 to 21");
});

test("a worker or a part that does not load says so, and can be tried again", async ({ explorer, page }) => {
  await page.context().route("**/{worker_bg.wasm,editor.js}", (route) => route.abort());
  await explorer.open("view=diff");
  await explorer.field("Names, or any source").fill("llvm.nvvm.barrier0");
  await expect(explorer.part("name-count")).toContainText("could not be loaded");
  await page.context().route("**/split_workbench.wasm", (route) => route.abort());
  await explorer.button("Workbench").click();
  await expect(explorer.part("view")).toHaveText("A part of the page could not be loaded.Retry");
  await page.context().unrouteAll();
  await explorer.button("Retry").click();
  await expect(new Workbench(explorer).editor).toBeVisible();
  await explorer.button("Versions").click();
  await expect(explorer.part("name-count")).toHaveText("1 name");
});

test("a proxy's 502 is not taken for a page with no server", async ({ explorer, page }) => {
  await page.route("**/api/**", (route) => route.fulfill({ status: 502, body: "<h1>Bad gateway</h1>" }));
  await explorer.open();
  await explorer.button("Lower").click();
  await expect(explorer.part("report")).toContainText("status 502");
  await explorer.button("Workbench").click();
  await expect(explorer.part("lowering-status")).toContainText("status 502");
  await page.unrouteAll();
  await explorer.button("Try again").click();
  await expect(explorer.part("pane-ptx")).toContainText(".entry scale");
});

test("Share waits for a lowering that is on its way", async ({ explorer, page }) => {
  const release = await hold(page, "**/api/inspect");
  await new Workbench(explorer).open("llvm=22");
  await explorer.button("Share").click();
  await expect(explorer.part("share-link")).toContainText("Waiting for the result");
  release();
  await expect(explorer.part("share-link")).toContainText("#v=1");
  const link = await explorer.part("share-link").innerText();
  await page.route("**/api/**", (route) => route.abort());
  await explorer.openAfresh(link);
  await expect(explorer.part("lowering-status")).toContainText("Recorded in the link");
});

test("a link to a very long module shows that module, or says that it lacks it", async ({ explorer, page, browser }) => {
  await page.route("**/api/**", (route) => route.abort());
  const bench = new Workbench(explorer);
  await bench.open();
  await bench.paste(`; the long one\n${"; padding, padding and more padding\n".repeat(12_000)}`);
  await expect(page).toHaveURL(/w\.omitted/);
  const [address, link] = [page.url(), await explorer.share()];

  const reader = await browser.newPage();
  await reader.goto(address);
  await expect(reader.locator("#desk-notices")).toContainText("had no room for its module");
  await expect(reader.locator("#source")).not.toContainText("@scale");
  await reader.goto(link);
  await expect(reader.locator("#source")).toContainText("the long one");
  await reader.close();
});

test("linking libdevice ends the warning that asks for it", async ({ explorer }) => {
  const bench = new Workbench(explorer);
  const ir = "define ptx_kernel void @k(ptr %p, float %x) {\n  %y = call float @__nv_expf(float %x)\n  store float %y, ptr %p\n  ret void\n}\ndeclare float @__nv_expf(float)\n";
  await bench.open("llvm=22", ir);
  await expect(bench.problems.first()).toContainText("libdevice");
  await explorer.field("link libdevice").check();
  await expect(bench.summary).toContainText("None");
});

test("the wgmma form drops the value of a control that it hides", async ({ explorer }) => {
  await explorer.open("name=asm.wgmma.mma_async&arg.transpose_a=1");
  await expect(explorer.part("asm-ir")).toContainText("wgmma.mma_async");
  await explorer.field("a").selectOption("registers");
  await expect(explorer.field("transpose_a")).toHaveCount(0);
  await expect(explorer.part("asm-ir")).toContainText("%a");
  await expect(explorer.part("asm-faults")).toBeEmpty();
});

test("Run reads lists with blanks and formulas, and shows the values", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await explorer.open("name=shfl.sync.idx.i32");
  await explorer.button("Run").click();
  await expect(page.locator("#run .given").first()).toBeInViewport();
  const third = page.locator("#run tbody tr").nth(2).locator("td");
  for (const [typed, value] of [["1 2 3", "3"], ["31-lane", "29"], ["4*lane", "8"]] as const) {
    await explorer.field("Value of value").fill(typed);
    await expect(third.nth(3)).toHaveText(value);
  }
});

test("the designer gives no verdict on a field that it cannot read, and keeps the corner", async ({ explorer }) => {
  await explorer.open("view=lab&lab.tool=designer");
  await expect(explorer.part("rules")).toContainText("The driver takes it");
  await explorer.field("box").fill("32, x");
  await expect(explorer.part("rules")).toHaveText("There is no verdict while box cannot be read.");
  await expect(explorer.page.locator(".designer .field .problem:not(:empty)")).not.toContainText(/JSON|expected|line 1|"/);
  await explorer.field("box").fill("32, 16");
  await explorer.field("corner").fill("8, 3");
  await explorer.button("Run it").click();
  await new Lab(explorer).expectOutcome("Completed");
  await explorer.button("Launch").click();
  await explorer.button("Open in the designer").click();
  await expect(explorer.field("corner")).toHaveValue("8, 3");
});

test("a heat map has a colour for every value, the brightest for the greatest", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("threads");
  await expect(lab.cells.first()).toHaveText("630");
  const greens = await page.locator(".heat canvas").evaluate((canvas: HTMLCanvasElement) => {
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, 16, 4).data ?? [];
    return [...bytes].filter((_, at) => at % 4 === 1);
  });
  expect(greens).toHaveLength(64);
  expect(greens).toEqual(greens.toSorted((a, b) => b - a));
  expect(greens[0]).toBeGreaterThan(200);
});

test("the right answer to an exercise ticks no switch, and its verdict is in view", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await new Lab(explorer).open("bulk-copy");
  await explorer.button("Show a solution").click();
  await explorer.button("Check my edit").click();
  await expect(explorer.part("grade")).toContainText("Right");
  await expect(explorer.part("grade")).toBeInViewport({ ratio: 0.9 });
  await expect(explorer.field("Start at the second number")).not.toBeChecked();
});
