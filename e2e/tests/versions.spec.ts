// History, the diff, and what to write.

import { expect, test } from "../harness/explorer";

const LOAD = "cp.async.bulk.tensor.g2s.tile.2d";

test("the worker and other releases are fetched only when they are used", async ({ explorer, page }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await explorer.open();
  await expect(explorer.button("21")).toHaveClass(/changed/);
  expect(fetched.filter((url) => /worker|deferred|llvm-(1|2[0-2])/.test(url))).toEqual([]);
  await explorer.button("History").click();
  await expect(explorer.part("history")).toContainText("is in LLVM 20 to 23");
  expect(fetched.some((url) => url.includes("worker"))).toBe(true);
});

test("the barrier rename shows from both sides", async ({ explorer, page }) => {
  await explorer.open("llvm=21&name=barrier0");
  const missing = explorer.part("missing");
  await expect(explorer.button("21")).toHaveAccessibleDescription("LLVM 21 removed this name.");
  await expect(missing).toContainText("call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)");
  await expect(missing.locator('td[data-title="As text or bitcode"]')).toContainText("lowers");
  await expect(missing.locator('td[data-title="Built in memory"]')).toContainText("external call");

  await missing.getByRole("link", { name: "Open" }).click();
  await explorer.expectName("barrier.cta.sync.aligned.all");
  await expect(explorer.button("21")).toHaveAccessibleDescription("LLVM 21 added this name.");
  await explorer.button("19").click();
  await expect(missing).toContainText("is in LLVM 21 to 23");
  await expect(missing).toContainText("call void @llvm.nvvm.barrier0()");
  await page.goBack();
  await expect(explorer.part("ptx")).toContainText("bar.sync");
});

test("any two releases of the TMA load stand side by side, with the operands that apply", async ({ explorer, page }) => {
  await explorer.open(`llvm=21&name=${LOAD}&arg.multicast=1`);
  await explorer.button("History").click();
  const history = explorer.part("history");
  const column = (llvm: number) => history.locator(`td[data-title="LLVM ${llvm}"]`);
  await expect(column(20).first()).toContainText("(ptr addrspace(3) %dst");
  await expect(column(21).first()).toContainText("(ptr addrspace(7) %dst");
  await expect(column(20).nth(1)).toContainText(".multicast::cluster");
  await expect(history).toContainText("Has the new operand i32 cta_group");
  await expect(page).toHaveURL(/history=1&from=20&to=21/);

  await explorer.field("From").selectOption("19");
  await expect(column(19).first()).toContainText("inline asm only");
  await page.reload();
  await expect(column(19).first()).toContainText("inline asm only");
});

test("the diff from 22 to 23 leads with what breaks, and has each addition's PTX", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.button("Versions").click();
  const report = page.locator(".report");
  await expect(report).toContainText("From LLVM 22 to 23: 95 added, 31 removed");
  await expect(report.getByRole("heading").first()).toHaveText("Can break a caller");
  await expect(report.locator("summary").first()).toContainText("<1 x i32>, not i32");
  await expect(report.locator("summary", { hasText: "nocreateundeforpoison" })).toHaveCount(1);

  const removed = report.locator("details", { has: page.locator("summary .state", { hasText: "removed" }) });
  await expect(removed.locator("tbody tr")).toHaveCount(31);
  await expect(removed.locator("tr", { hasText: "atomic.cas.gen.i.cta" })).toContainText("cmpxchg");
  await expect(removed.locator(".state", { hasText: "nothing" })).toHaveCount(9);

  await report.locator("summary", { hasText: "tcgen05: Load (28)" }).click();
  await expect(report.locator(".code:visible", { hasText: "tcgen05.ld.red.sync.aligned" })).toHaveCount(28);
  await report.locator("summary", { hasText: "Block-scaled (2)" }).click();
  await expect(report.locator(".code:visible", { hasText: /kind::mxf4nvf4.*ue8m0/ })).toHaveCount(2);
  await report.getByRole("link", { name: "llvm.nvvm.tcgen05.ld.red.32x32b.x2.f32" }).click();
  await explorer.expectName("tcgen05.ld.red.32x32b.x2.f32");
});

test("each pair of neighbouring releases has its counts", async ({ explorer, page }) => {
  const counts = [[0, 0], [58, 0], [20, 0], [6, 0], [141, 18], [217, 16], [581, 10], [95, 31]];
  for (const [at, [added, removed]] of counts.entries()) {
    await explorer.open(`view=diff&from=${15 + at}&to=${16 + at}`);
    await expect(page.locator(".report")).toContainText(`to ${16 + at}: ${added} added, ${removed} removed`);
  }
});

test("pasted source filters the diff and fills the table, and only its names enter the link", async ({ explorer, page }) => {
  await explorer.open("view=diff&from=19&to=21");
  const [box, report] = [explorer.field("Names, or any source"), page.locator(".report")];
  await box.fill('// <b>secret</b>\nemit(Intrinsic::nvvm_barrier0);\ncall("llvm.nvvm.rotate.b32");');
  await expect(explorer.part("name-count")).toHaveText("2 names");
  await expect(report).toContainText("0 added, 2 removed");
  await expect(box).toHaveValue(/secret/);
  await expect(page).toHaveURL(/names=barrier0,rotate\.b32$/);
  await explorer.field("Family").selectOption("sync");
  await expect(report).toContainText("0 added, 1 removed");
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect.poll(() => explorer.clipboard()).toContain("| `llvm.nvvm.barrier0` |");

  await explorer.button("What do I write?").click();
  await expect(report.locator("tr", { hasText: "All of them" }).last()).toContainText("@llvm.fshl.i32");
  await page.getByRole("button", { name: "Copy as JSON" }).click();
  await expect.poll(() => explorer.clipboard()).toContain('"releases"');
  expect(JSON.parse(await explorer.clipboard()).releases).toHaveLength(9);
  await explorer.button("Share").click();
  await expect(explorer.part("share-command")).toHaveText("ptx-explorer spell barrier0 rotate.b32 --from 15 --to 23");
  await expect(explorer.part("share-link")).toContainText("#v=1");
  await page.goto(await explorer.part("share-link").innerText());
  await page.reload();
  await expect(box).toHaveValue("llvm.nvvm.barrier0\nllvm.nvvm.rotate.b32\n");
});

test("pasted source gets remedies, lines and lost targets, and its link keeps the targets", async ({ explorer, page }) => {
  await explorer.open("view=diff&from=19&to=23");
  const report = page.locator(".report");
  await explorer.field("Names, or any source").fill('// secret\nemit(Intrinsic::nvvm_barrier0);\nmachine("sm_75", "+ptx60");');
  await expect(explorer.part("name-count")).toHaveText("1 name, 2 targets");
  await expect(report.getByRole("row", { name: "llvm.nvvm.barrier0" })).toContainText(/sync\.aligned\.all.*line 2/s);
  const target = report.getByRole("row", { name: "+ptx60 with sm_75" });
  await expect(target).toContainText(/\+ptx63 or later.*line 3/s);
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  const markdown = await explorer.clipboard();
  expect(markdown).not.toContain("secret");
  await page.goto(/\[Open in PTX Explorer\]\(<(.*)>\)/.exec(markdown)?.[1] ?? "");
  await page.reload();
  await expect(target).toContainText("line 3");
  await expect(report).toContainText("In all, 2 can break a caller");
});

test("a name that cannot be read is told, and only its line enters the link", async ({ explorer, page }) => {
  await explorer.open("view=diff&from=19&to=21");
  await explorer.field("Names, or any source").fill("emit(Intrinsic::nvvm_add_rn_d);\n#define ID(secret) nvvm_##secret");
  await expect(explorer.part("name-count")).toHaveText("1 name (not read: nvvm_##secret)");
  await expect(page.locator(".report")).toContainText("Whether a caller breaks is not known");
  await expect(page).toHaveURL(/names=add\.rn\.d&unread=2$/);
});

test("a name in a link stays text", async ({ explorer, page }) => {
  await explorer.open("view=spell&names=%3Cimg%20src=x%3E");
  await expect(page.locator(".report")).toContainText("llvm.nvvm.<img src=x>");
  await expect(page.locator(".report img")).toHaveCount(0);
});

test("a release that does not load is reported, and can be tried again", async ({ explorer, page }) => {
  await page.context().route("**/llvm-17/deferred.txt", (route) => route.abort());
  await explorer.open("view=diff");
  await expect(page.getByRole("alert")).toContainText("llvm-17/deferred.txt");
  await page.context().unrouteAll();
  await explorer.button("Retry").click();
  await expect(page.locator(".report")).toContainText("95 added");
});

test("a proposed name leads to the one that landed", async ({ explorer }) => {
  await explorer.open();
  await explorer.search.fill("llvm.nvvm.cp.async.bulk.tensor.gmem.to.smem.2d");
  await explorer.button("What to write here").click();
  await expect(explorer.part("missing")).toContainText(`It landed as llvm.nvvm.${LOAD}`);
});
