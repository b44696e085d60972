// The pictures of matrix instructions and shuffles in Explore.

import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "../harness/explorer";

const MMA = "name=mma.m16n8k16.row.col.f32.f32";
const LARGEST = "name=ptx.wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16";

function board(page: Page, title: string) {
  return page.getByRole("application", { name: `${title}. Arrow keys move` });
}

/** Where a cell is in the body of a board with so many rows and columns. */
async function cell(page: Page, title: string, [row, column]: [number, number], [rows, columns]: [number, number]) {
  const body = board(page, title).locator(".body");
  const { width, height } = (await body.boundingBox())!;
  return { body, position: { x: (width * (column + 0.5)) / columns, y: (height * (row + 0.5)) / rows } };
}

function lit(page: Page, within: string) {
  return page.locator(`${within} [data-lit]`);
}

test("a cell, a lane and an operand each light the others", async ({ explorer, page }) => {
  await explorer.open(MMA);
  const readout = explorer.part("picture-readout");
  const { body, position } = await cell(page, "C and D", [11, 5], [16, 8]);
  await body.hover({ position });
  await expect(readout).toContainText("Row 11, column 5 of C and D is in lane 14");
  await expect(lit(page, "#ptx")).toHaveText(["%result_3", "%c3"]);
  await expect(lit(page, ".operands")).toHaveAttribute("data-name", "c3");
  await expect(lit(page, "#ir").first()).toHaveText(/%c3/);
  await expect(page.locator("#picture .band")).toHaveCount(2);

  const lane = await cell(page, "Lanes", [0, 9], [1, 32]);
  await lane.body.hover({ position: lane.position });
  await expect(readout).toContainText("Lane 9 holds rows 2, 10, columns 2–3, 10–11 of A");

  await explorer.row("a2").hover();
  await expect(readout).toContainText("%a2 of all the lanes: rows 0–7, columns 8–15 of A");
  await explorer.part("ptx").getByText("%result_1").hover();
  await expect(readout).toContainText("%c1 and %result_1 of all the lanes");
  await explorer.part("ir").locator('.type[data-operand="4"]').first().hover();
  await expect(readout).toContainText("rows 0–7, columns 0–7 of B");
  await page.getByRole("heading", { level: 1 }).hover();
  await expect(lit(page, "#view")).toHaveCount(0);
});

test("the keyboard pins a cell, whose link opens it and whose file stands alone", async ({ explorer, page }) => {
  await explorer.open("name=ldmatrix.sync.aligned.m8n8.x4.trans.b16");
  await board(page, "Matrix 2").focus();
  for (const key of ["ArrowDown", "ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/pic\.pin=cell\.r\.17\.7/);
  await explorer.button("Copy its link").click();
  await expect.poll(() => explorer.clipboard()).toContain("pic.pin");
  await explorer.openAfresh(await explorer.clipboard());
  const words = "Row 1, column 7 of matrix 2 is in lane 28: bits 16–31 of %result_2.";
  await expect(explorer.part("picture-readout")).toHaveText(words);
  await expect(explorer.part("notices")).toBeEmpty();

  const [download] = await Promise.all([page.waitForEvent("download"), explorer.button("Save as SVG").click()]);
  expect(download.suggestedFilename()).toBe("ldmatrix.sync.aligned.m8n8.x4.trans.b16.svg");
  const file = readFileSync(await download.path(), "utf8");
  expect(file).toContain(words);
  const labels = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    return [...svg.querySelectorAll("svg:root text")].filter((one) => /^r\d\.\d$/.test(one.textContent ?? "")).length;
  }, file);
  expect(labels).toBe(256);

  await explorer.button("All of lane 28").click();
  await expect(explorer.part("picture-readout")).toContainText("It gives the address of row 4 of matrix 3");
  await explorer.button("Unpin").click();
  await expect(page).not.toHaveURL(/pic\.pin/);
});

test("instructions and inline asm follow their choices, and wmma has no layout", async ({ explorer, page }) => {
  await explorer.open("sm=sm_100a&name=ptx.tcgen05.ld.sync.aligned.32x32b.x2.b32");
  await expect(explorer.part("picture")).toContainText("32 × 2");
  await explorer.button("16x256b").click();
  await expect(explorer.part("picture")).toContainText("16 × 16");
  await page.locator(".operand-row").first().hover();
  await expect(explorer.part("picture-readout")).toContainText("8 elements in 8 registers");

  await explorer.open("name=asm.wgmma.mma_async&arg.n=8");
  await expect(explorer.part("picture")).toContainText("A 64 × 16, in shared memory");
  await explorer.field("a").selectOption("registers");
  await expect(board(page, "A").getByText("a3.1").first()).toBeVisible();

  await explorer.open("name=wmma.m16n16k16.load.a.row.f16");
  await expect(explorer.part("picture")).toContainText("unspecified");
  await expect(explorer.button("Save as SVG")).toHaveCount(0);
});

test("a shuffle's arrows follow its operands", async ({ explorer, page }) => {
  await explorer.open("name=shfl.sync.down.i32&pic.pin=lane.5");
  const readout = explorer.part("picture-readout");
  await expect(page.locator("#picture .fills .arrow")).toHaveCount(32);
  await expect(readout).toContainText("Lane 5 gets %value of lane 7");
  await explorer.field("delta").fill("3");
  await expect(readout).toContainText("Lane 5 gets %value of lane 8");
  await page.getByRole("group", { name: "Segment width" }).getByRole("button", { name: "8" }).click();
  await expect(readout).toContainText("Lane 5 has a source out of range");
});

test("the largest has labels only for what is in sight, and an overview", async ({ explorer, page }) => {
  await explorer.open(`${LARGEST}&pic.pin=cell.d.63.255`);
  const labels = board(page, "D").locator(".labels text");
  await expect(labels.getByText("d127").last()).toBeInViewport();
  expect(await labels.count()).toBeLessThan(4000);
  await explorer.button("Overview").click();
  await expect(labels).toHaveCount(0);
  expect(await board(page, "D").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("only an entry with a picture fetches the code for one", async ({ explorer, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(/picture\.(css|wasm)/.exec(request.url())?.slice(1) ?? [])));
  await explorer.open();
  await expect(explorer.part("grid")).toBeAttached();
  expect(fetched).toEqual([]);
  await explorer.open(MMA);
  await expect(board(page, "A")).toBeVisible();
  expect(fetched.toSorted()).toEqual(["css", "wasm"]);
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("a tap pins a cell, and only the picture scrolls sideways", async ({ explorer, page }) => {
    await explorer.open(MMA);
    const { body, position } = await cell(page, "A", [1, 2], [16, 16]);
    await body.tap({ position });
    await expect(page).toHaveURL(/pic\.pin=cell\.a\.1\.2/);
    await expect(explorer.part("picture-readout")).toContainText("is in lane 5");
    await expect(explorer.part("picture-readout")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await board(page, "A").evaluate((box) => box.scrollWidth - box.clientWidth)).toBeGreaterThan(0);
    const { violations } = await new AxeBuilder({ page }).include("#picture").setLegacyMode().analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);
  });
});
