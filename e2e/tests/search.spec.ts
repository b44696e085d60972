import { expect, test } from "../harness/explorer";

test("each kind of query finds its intrinsic", async ({ explorer }) => {
  await explorer.open();
  const queries: [string, RegExp][] = [
    ["llvm.nvvm.shfl.sync.up.f32", /^shfl\.sync\.up\.f32$/],
    ["mbarrier.try_wait", /^mbarrier\.try\.wait/],
    ["shfl.sync.bfly.b32 %r2, %r1, 16, 31, -1;", /^shfl\.sync\.bfly/],
    ["__syncthreads", /^barrier\.cta\.sync\.aligned\.all$/],
    ["__shfl_down_sync", /^shfl\.sync\.down/],
    ["LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.elect.sync", /^elect\.sync$/],
    ["tma load", /^cp\.async\.bulk\.tensor\.g2s/],
    ["vote_ballot_sync", /^vote\.ballot\.sync$/],
    ["ldmatirx", /^ldmatrix/],
  ];
  for (const [query, first] of queries) {
    await explorer.search.fill(query);
    await expect(explorer.results.first(), query).toHaveText(first);
  }
  await explorer.search.fill("atomicAdd");
  await expect(explorer.part("remarks")).toContainText("atomicrmw");
});

test("the keyboard is enough", async ({ explorer, page }) => {
  await explorer.open();
  await page.keyboard.press("/");
  await page.keyboard.type("mbarrier");
  await page.keyboard.press("ArrowUp");
  for (let step = 0; step < 19; step++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  await expect(explorer.search).toHaveAttribute("aria-activedescendant", "result-18");
  await expect(explorer.results.nth(18)).toBeInViewport();
  await page.keyboard.press("Enter");
  await explorer.expectName(await explorer.results.nth(18).innerText());

  await page.keyboard.press("Escape");
  await expect(explorer.search).toHaveValue("");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("main")).toBeFocused();
});

test("a long list grows as it is scrolled", async ({ explorer }) => {
  await explorer.open();
  const before = await explorer.results.count();
  expect(before).toBeLessThan(50);
  await explorer.results.last().scrollIntoViewIfNeeded();
  await expect.poll(() => explorer.results.count()).toBeGreaterThan(before);
});

test("the family tree counts and filters", async ({ explorer, page }) => {
  await explorer.open();
  await expect(explorer.part("count")).toHaveText("2961 found");
  await explorer.button(/^Warp \d+$/).click();
  const shuffles = explorer.button(/^Shuffles/);
  const count = await shuffles.locator(".count").innerText();
  await shuffles.click();
  await expect(shuffles).toBeFocused();
  await expect(explorer.part("count")).toHaveText(`${count} found`);
  await expect(explorer.results.first()).toHaveText(/^shfl/);
  await expect(page).toHaveURL(/family=shuffle/);

  await explorer.search.fill("ldmatrix");
  await expect(explorer.results).toHaveCount(0);
  await explorer.button("Clear filters").click();
  await expect(explorer.results.first()).toHaveText(/^ldmatrix/);
});

test("'works on my target' follows the target", async ({ explorer }) => {
  await explorer.open("q=tcgen05.alloc&family=tcgen05");
  await expect(explorer.results.first()).toBeVisible();
  await explorer.field("Works on my target").check();
  await expect(explorer.results).toHaveCount(0);
  await explorer.field("GPU architecture").selectOption("sm_100a");
  await expect(explorer.results.first()).toHaveText(/^tcgen05\.alloc/);
});

test("a big family is picked by its parts", async ({ explorer, page }) => {
  const part = (label: string, value: string) =>
    page.getByRole("group", { name: label, exact: true }).getByRole("button", { name: value, exact: true });
  await explorer.open("name=cp.async.bulk.tensor.g2s.tile.2d&arg.multicast=1");
  await expect(part("Mode", "im2col")).toHaveAccessibleDescription(/Also changes Rank/);
  await part("Mode", "im2col").click();
  await explorer.expectName("cp.async.bulk.tensor.g2s.im2col.3d");
  await part("Rank", "5d").click();
  await explorer.expectName("cp.async.bulk.tensor.g2s.im2col.5d");
  await expect(explorer.field("multicast")).toBeChecked();

  await explorer.open("name=mma.m16n8k16.row.col.bf16");
  await part("Shape", "m16n8k8").click();
  await explorer.expectName("mma.m16n8k8.row.col.bf16");
});

test("a name of another release is found, and opened there", async ({ explorer }) => {
  await explorer.open();
  await explorer.search.fill("rotate.b32");
  await expect(explorer.part("elsewhere")).toContainText(/rotate\.b32 is not in LLVM 23, but in 15.* 19\./);
  await explorer.button("Open in LLVM 19").click();
  await explorer.expectName("rotate.b32");
  await expect(explorer.field("LLVM release")).toHaveValue("19");
});
