// Themes, phones and accessibility.

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test, TMA } from "../harness/explorer";
import { Workbench } from "../harness/workbench";

const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

async function expectAccessible(page: Page) {
  // Every rule runs. The page has no frames, so axe needs no second tab, and passes need no selectors.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode();
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const [name, options] of [
  ["light", { colorScheme: "light" }],
  ["dark", { colorScheme: "dark" }],
  ["narrow", PHONE],
] as const) {
  test.describe(name, () => {
    test.use(options);

    test("axe finds nothing serious", async ({ explorer, page }) => {
      await explorer.open();
      await explorer.button("Lower").click();
      await expect(explorer.part("real-ptx")).toBeVisible();
      await explorer.field("dst").focus();
      await expectAccessible(page);

      await explorer.open("name=fabs&overload=bf16&sm=sm_75&arg.0=x&extra=1");
      await explorer.search.fill("atomicAdd");
      await explorer.button("Share").click();
      await expectAccessible(page);
    });

    test("an instruction is accessible, and fits the width", async ({ explorer, page }) => {
      await explorer.open("name=ptx.wgmma.mma_async");
      await expect(explorer.part("makers")).toContainText("none");
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    });

    test("the workbench is accessible, and fits the width", async ({ explorer, page }) => {
      const bench = new Workbench(explorer);
      await bench.open("llvm=20&w.base=llvm%3D22");
      await expect(bench.pane("ptx")).toBeAttached();
      await expect(bench.cell(23)).toContainText("confirmed");
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    });

    test("the Lab is accessible, and fits the width", async ({ explorer, page }) => {
      test.slow();
      for (const [fields, shown] of [
        ["view=lab&lab.lesson=ring&lab.step=900", "#barriers table"],
        ["view=lab&lab.lesson=im2col&lab.tab=launch", "#launch .entry"],
        ["view=lab&lab.lesson=swizzle&lab.tab=shared", ".sheet"],
        ["view=lab&lab.tool=designer", "#encode"],
        ["view=lab&lab.tool=descriptor&lab.descriptor=for:tcgen05,value:0x8000402000010040", "#instruction .bits"],
        ["name=ldmatrix.sync.aligned.m8n8.x2.b16&lab.run=1", "#run .sheet"],
      ] as const) {
        await explorer.open(fields);
        await expect(page.locator(shown).first()).toBeVisible();
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
      }
    });

    test("reports are accessible, and fit the width", async ({ explorer, page }) => {
      for (const fields of [`name=${TMA}&history=1`, "view=diff&from=20&to=21&within=atomic", "view=spell&names=barrier0,max.i"]) {
        await explorer.open(fields);
        await expect(page.locator('.report[aria-busy="false"] table').first()).toBeAttached();
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
        expect(await explorer.part("view").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
      }
    });
  });
}

test("the theme follows the system until it is switched, and is remembered", async ({ explorer, page }) => {
  const [light, dark] = ["rgb(246, 246, 243)", "rgb(18, 21, 23)"];
  await page.emulateMedia({ colorScheme: "dark" });
  await explorer.open();
  await expect(page.locator("body")).toHaveCSS("background-color", dark);
  await explorer.button("Switch between light and dark").click();
  await page.reload();
  await expect(explorer.part("ir")).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("one can search, pick and ask about a modifier, without scrolling sideways", async ({ explorer, page }) => {
    await explorer.open();
    await expect(explorer.part("results")).toBeHidden();
    await explorer.search.fill(TMA);
    await explorer.results.first().tap();
    await explorer.expectName(TMA);
    await expect(explorer.part("results")).toBeHidden();
    await explorer.field("multicast").tap();
    await explorer.part("ptx").getByText(".multicast::cluster").tap();
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
