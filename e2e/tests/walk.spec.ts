// The first things that anyone does.

import { expect, Explorer, test, TMA } from "../harness/explorer";

test("find a TMA load, multicast it, lower it, go to LLVM 20 and share that", async ({ explorer, page, context }) => {
  await explorer.open();
  await page.keyboard.press("/");
  await page.keyboard.type(TMA);
  await page.keyboard.press("Enter");
  await explorer.expectName(TMA);
  await expect(explorer.part("ir")).toContainText("i1 false, i1 false, i32 0)");
  await expect(explorer.part("ptx")).not.toContainText("multicast");

  await explorer.field("multicast").check();
  await expect(explorer.part("ir")).toContainText("i1 true, i1 false, i32 0)");
  await expect(explorer.part("ptx")).toContainText(".multicast::cluster");

  await explorer.button("Lower").click();
  await expect(explorer.part("agreement")).toHaveText(/LLVM 23\.\S+ agrees with the expected PTX/);
  await expect(explorer.part("real-ptx")).toContainText(".target sm_90a");
  await expect(explorer.part("real-ptx")).toContainText(".multicast::cluster");

  await explorer.field("LLVM release").selectOption("20");
  await expect(explorer.part("ir")).toContainText("ptr addrspace(3) %dst");
  await expect(explorer.field("multicast")).toBeChecked();
  await expect(explorer.row("cta_group")).toHaveCount(0);
  await expect(explorer.part("notices")).toContainText("no operand cta_group");
  await expect(explorer.part("real-ptx")).toHaveCount(0);

  await expect(page).toHaveURL(/llvm=20/);
  const other = new Explorer(await context.newPage());
  await other.page.goto(page.url());
  await other.expectName(TMA);
  await expect(other.field("LLVM release")).toHaveValue("20");
  await expect(other.search).toHaveValue(TMA);
  expect(await other.part("ir").innerText()).toBe(await explorer.part("ir").innerText());
  expect(await other.part("ptx").innerText()).toBe(await explorer.part("ptx").innerText());
});

test("the bare URL opens a worked example, and every example link leads somewhere", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.expectName("cp.async.bulk.tensor.g2s.tile.2d");
  await expect(explorer.part("verdict")).toContainText("ptxas accepts it");
  const welcome = page.getByRole("region", { name: "Welcome" });
  await expect(welcome).toContainText("Look up any NVVM intrinsic");

  const shows = [/shfl\.sync\.down/, /mma\.sync/, /mbarrier\.try_wait/, /Does not lower/, /is in LLVM 15 to 20/, /loop between two fences/, /ptxas accepts it on/, /95 added/, /llvm\.fshl/, /Completed/, /The driver takes it/];
  await expect(welcome.getByRole("link")).toHaveCount(shows.length);
  for (const [index, text] of shows.entries()) {
    await welcome.getByRole("link").nth(index).click();
    await expect(welcome).toHaveCount(0);
    await expect(page.getByRole("main")).toContainText(text);
    await expect(explorer.part("notices")).toBeEmpty();
    await page.getByRole("link", { name: "PTX Explorer" }).click();
  }
});

test("only the newest release's data is fetched at first, and only once", async ({ explorer, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(/llvm-\d+.*/.exec(request.url()) ?? [])));
  await explorer.open();
  const newest = await explorer.field("LLVM release").inputValue();
  expect(fetched).toEqual([`llvm-${newest}/examples.txt`, `llvm-${newest}.txt`]);
  await explorer.field("LLVM release").selectOption("20");
  await expect(page).toHaveURL(/llvm=20/);
  expect(fetched.slice(2)).toEqual(["llvm-20.txt"]);
});
