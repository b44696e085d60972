// Share, and what its links show to a reader who has no server.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test, TMA } from "../harness/explorer";
import { setting } from "../harness/settings";

const KERNEL = "define ptx_kernel void @twice(ptr addrspace(1) %p) {\n  %x = load float, ptr addrspace(1) %p\n  %y = fmul float %x, 3.0\n  store float %y, ptr addrspace(1) %p\n  ret void\n}\n";
const WORKBENCH = `view=workbench&llvm=22&w.ir=${encodeURIComponent(KERNEL)}`;

test("Share copies the link, and its command gives the same answer", async ({ explorer, page }) => {
  await explorer.open("name=fabs&overload=v2f16&arg.0=%3C1,+2%3E");
  const link = await explorer.share();
  expect(link).toMatch(/#v=1&sum=\w{8}&llvm=23&sm=sm_90a&ptx=9\.3&name=fabs&overload=v2f16&.*exact=23\.1\.1/);
  await expect(explorer.part("share-command")).toHaveText(/^ptx-explorer show fabs .*'\w+=<1, 2>'/);
  const command = (await explorer.part("share-command").innerText()).replace("ptx-explorer", '"$0"');
  const shown = JSON.parse(execFileSync("sh", ["-c", `${command} --json`, setting("PTX_EXPLORER_BIN")]).toString());
  await explorer.button("Copy the Markdown").click();
  await expect.poll(() => explorer.clipboard()).toContain(shown.ir);
  for (const part of [shown.signature, shown.expected[0], link]) expect(await explorer.clipboard()).toContain(part);

  await page.goto(link.replace(/&overload.*/, ""));
  await expect(explorer.part("notices")).toContainText("cut off or changed");
});

test("without a public address the Markdown comes first; with one, links use it", async ({ explorer, page }) => {
  await explorer.open("name=exit");
  await explorer.share();
  const headings = explorer.part("share").getByRole("heading");
  await expect(explorer.part("share")).toContainText("No public address is set");
  await expect(headings.first()).toHaveText("Markdown for a review");
  for (const [typed, said] of [["javascript:1", "Write it as"], ["https://Tools.example/ptx/index.html", "https://tools.example/ptx/#v=1"]] as const) {
    await explorer.field("Public address of this page").fill(typed);
    await explorer.button("Set").click();
    await expect(explorer.part("share")).toContainText(said);
  }
  await page.reload();
  expect(await explorer.share()).toMatch(/^https:\/\/tools\.example\/ptx\/#v=1/);
  await expect(headings.first()).toHaveText("Link");
});

test("a short link has a title, and leads to the module, its lines and its notes", async ({ explorer, page }) => {
  await explorer.open(`${WORKBENCH}&w.lines=3&w.notes=3:why+three%3F`);
  await explorer.share();
  await explorer.button("Make a short link").click();
  await expect(explorer.part("share-short")).toHaveText(/\/s\/\w{16}$/);
  const short = await explorer.part("share-short").innerText();
  expect(await (await page.request.get(short)).text()).toContain('og:title" content="@twice in the Workbench, LLVM 22, sm_90a"');
  await page.goto(short);
  await expect(explorer.part("source").locator(".chosen")).toContainText("fmul");
  await expect(explorer.part("source").getByRole("textbox", { name: /note/i })).toHaveValue("why three?");
});

test("a recorded lowering shows without a server, is checked by one, and goes with an edit", async ({ explorer, page }) => {
  await explorer.open(`llvm=22&name=${TMA}`);
  await explorer.button("Lower").click();
  await expect(explorer.part("agreement")).toBeVisible();
  const link = await explorer.share();
  await explorer.field("Carry the result, for readers with no server").uncheck();
  await expect(explorer.part("share-link")).toHaveText(/exact=22\.1\.2$/);

  await explorer.openAfresh(link);
  await expect(explorer.part("report")).toContainText(/Recorded in the link by LLVM 22\.1\.2 for sm_90a, with PTX Explorer \d/);
  await expect(explorer.part("real-ptx")).toContainText(".target sm_90a");
  await explorer.button("Lower").click();
  await expect(explorer.part("report")).toContainText("As recorded");
  await explorer.field("multicast").check();
  await expect(explorer.part("report")).not.toContainText(/recorded/i);
  await expect(page).not.toHaveURL(/&z=/);
});

test("the Workbench's link carries its PTX and its diff, and a forged one is found out", async ({ explorer, page }) => {
  await explorer.open(`${WORKBENCH}&w.ftz=1&w.base=${encodeURIComponent("llvm=22&sm=sm_90a&ptx=9.0")}`);
  await expect(explorer.part("compare")).toContainText(/\+\smul\.rn\.ftz\.f32/);
  await expect(explorer.part("pane-ptx")).toContainText("mul.rn.ftz.f32");
  const link = await explorer.share();
  await expect(explorer.part("share-markdown")).toContainText(/```diff.*-\smul\.rn\.f32.*\+\smul\.rn\.ftz\.f32/s);

  await page.route("**/api/**", (route) => route.abort());
  await explorer.openAfresh(link);
  await expect(explorer.part("lowering-status")).toContainText("Recorded in the link by LLVM 22.1.2");
  await expect(explorer.part("pane-ptx")).toContainText("mul.rn.ftz.f32");
  await expect(explorer.part("compare")).toContainText(/Recorded in the link.*\+\smul\.rn\.ftz\.f32/);

  await page.unrouteAll();
  await explorer.openAfresh(link);
  await expect(explorer.part("lowering-status")).toContainText("As recorded");
  await explorer.openAfresh(link.replace(/&sum=\w+/, "").replace("&w.ftz=1", ""));
  await expect(explorer.part("lowering-status")).toContainText("Not as recorded");
  await explorer.open(`${WORKBENCH}&rec.inspect=${encodeURIComponent('{"by":"1","result":{"ptx":7}}')}`);
  await expect(explorer.part("lowering-status")).toContainText("cannot be read");
});

test("a cut link shows the start of its module, and a bomb is refused", async ({ explorer, page }) => {
  const lines = Array.from({ length: 200 }, (_, at) => `@global${at} = global i32 ${at ** 3}`).join("\n");
  await explorer.open(`view=workbench&w.ir=${encodeURIComponent(lines)}`);
  await expect(page).toHaveURL(/&z=/);
  await explorer.openAfresh(page.url().slice(0, -300));
  await expect(explorer.part("notices")).toContainText("cut off or mangled");
  await expect(explorer.part("source")).toContainText("@global9 = global i32 729");

  await explorer.openAfresh("./#v=1&view=workbench&z=eJ");
  await expect(page).toHaveURL(/&z=.{99}/);
  await expect(explorer.part("notices")).toContainText("cut off or mangled");

  await explorer.open(`name=exit&z=${deflateSync(Buffer.alloc(256 << 20, "q=")).toString("base64url")}`);
  await expect(explorer.part("notices")).toContainText("unpacks to more than 16 MiB");
  await explorer.expectName("exit");
});

test("every link that was ever given out shows what it showed, with no server", async ({ explorer, page }) => {
  test.slow();
  await page.route("**/api/**", (route) => route.abort());
  for (const line of readFileSync(new URL("../../samples/links/forever.jsonl", import.meta.url), "utf8").trim().split("\n")) {
    const { about, link, shows } = JSON.parse(line) as { about: string; link: string; shows: string[] };
    await page.goto(`./${new URL(link).hash}`);
    for (const text of shows) await expect(explorer.part("view"), about).toContainText(text);
    await expect(explorer.part("notices"), about).not.toContainText(/mangled|cut off|left out|cannot be read/);
  }
});
