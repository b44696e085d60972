// The URL, the history, and moving between releases.

import { expect, test, TMA } from "../harness/explorer";

test("the URL spells out every default", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}`);
  await expect.poll(() => new URL(page.url()).hash).toBe(
    `#v=1&llvm=23&sm=sm_90a&ptx=9.3&name=${TMA}&arg.multicast=0&arg.cache_hint=0&arg.cta_group=0`,
  );
  await explorer.field("PTX version").selectOption("default");
  await expect(page).toHaveURL(/&ptx=default&/);
  await explorer.button("Lower").click();
  await expect(explorer.part("real-ptx")).toContainText(".version 8.0");
});

test("back and forward undo picks, and typing makes no entries", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}`);
  await explorer.field("multicast").check();
  await explorer.field("x").pressSequentially("123");
  await explorer.field("LLVM release").selectOption("20");
  await expect(page).toHaveURL(/llvm=20/);

  await page.goBack();
  await expect(explorer.field("LLVM release")).toHaveValue("23");
  await expect(explorer.field("x")).toHaveValue("123");
  await page.goBack();
  await expect(explorer.field("multicast")).not.toBeChecked();
  await expect(explorer.field("x")).toHaveValue("");
  await page.goForward();
  await expect(explorer.part("ptx")).toContainText("multicast");
  await expect(explorer.part("ir")).toContainText("i32 123");
});

test("a mangled link and a newer one say so, and show what they can", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}&arg.multicast=1&sm=<img+src=x>&arg.cache_h`);
  await expect(explorer.part("notices")).toContainText(/mangled: sm=.*img.*mangled: arg\.cache_h/);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(explorer.field("multicast")).toBeChecked();

  await explorer.visit("#v=7&llvm=99&name=exit&theme=blue");
  await expect(explorer.part("notices")).toContainText(/newer PTX Explorer.*theme=blue.*no data for LLVM 99/);
  await explorer.expectName("exit");
  await expect(page).toHaveURL(/#v=7/);
});

test("changing the release says how the target had to change", async ({ explorer }) => {
  await explorer.open("name=shfl.sync.down.i32");
  await explorer.field("LLVM release").selectOption("15");
  await expect(explorer.part("notices")).toContainText(/PTX 9\.3 became 7\.5.*does not know sm_90a, so this is sm_86/);
  await explorer.field("LLVM release").selectOption("23");
  await expect(explorer.field("PTX version")).toHaveValue("9.3");
  await expect(explorer.field("GPU architecture")).toHaveValue("sm_90a");

  await explorer.field("GPU architecture").selectOption("sm_86");
  await explorer.field("PTX version").selectOption("8.0");
  await explorer.field("LLVM release").selectOption("20");
  await expect(explorer.page).toHaveURL(/llvm=20&sm=sm_86&ptx=8\.0/);
  await expect(explorer.part("notices")).toBeEmpty();
});

test("a release that lacks the name says where it is", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}&arg.multicast=1`);
  const release = page.getByRole("group", { name: "Releases with this name" }).getByRole("button", { name: "19" });
  await expect(release).toHaveAccessibleDescription("LLVM 19 does not have this name.");
  await release.click();
  await expect(explorer.part("missing")).toContainText("is in LLVM 20 to 23");
  await explorer.button("Open in LLVM 20").click();
  await expect(explorer.field("multicast")).toBeChecked();
});

test("data that fails to load says so, and can be retried", async ({ explorer, page }) => {
  await page.route("**/data/llvm-20.txt", (route) => route.abort(), { times: 1 });
  await page.route("**/data/llvm-20/control.txt", (route) => route.abort(), { times: 1 });
  await explorer.visit("#v=1&llvm=20&name=exit");
  await expect(page.getByRole("alert")).toContainText("Could not load LLVM 20");
  await explorer.button("Retry").click();
  await expect(explorer.part("notices")).toContainText("Could not load LLVM 20 from data/llvm-20.txt");
  await expect(explorer.part("ptx")).toHaveText("exit;");
  await explorer.button("Retry").click();
  await expect(page.locator(".tree .all")).toBeAttached();

  await page.route("**/data/llvm-19.txt", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await explorer.field("LLVM release").selectOption("19");
  await expect(explorer.part("notices")).toContainText(/Could not load LLVM 19.*503/);
  await expect(explorer.field("LLVM release")).toHaveValue("20");
  await explorer.button("Retry").click();
  await expect(page).toHaveURL(/llvm=19/);
});
