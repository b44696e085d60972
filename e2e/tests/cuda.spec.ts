// CUDA C++ in the Workbench: with a server, and from a link on a file host.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "../harness/explorer";
import { setting, siteArguments } from "../harness/settings";
import { host } from "../harness/static-host";
import { Workbench } from "../harness/workbench";

const SUM = `__device__ int larger(int x) {
  return max(x, __shfl_xor_sync(~0u, x, 1));
}
extern "C" __global__ void pairs(int *out) {
  int mine = threadIdx.x * 7;
  out[threadIdx.x] = larger(mine);
}
`;

test("errors land on their line, and source, PTX and SASS are linked and compared", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("sm=sm_80&w.panes=ptx,sass", SUM.replace("larger(mine)", "larger(yours)"));
  await expect(bench.problems.first()).toContainText(/error\s*line 6[^]*yours/);
  await expect(bench.editor.locator(".cm-lintRange-error").first()).toBeVisible();
  for (const absent of [explorer.field("LLVM release"), explorer.part("matrix"), explorer.button("Export lit test")])
    await expect(absent).toBeHidden();

  await bench.paste(SUM);
  await expect(bench.summary).toHaveText("None on sm_80", { timeout: 40_000 });
  await expect(bench.pane("ptx")).not.toContainText(".loc");
  await bench.editor.getByText("larger(mine)").hover();
  await expect(bench.pane("ptx").locator(".lit").filter({ hasText: "shfl.sync" })).toBeAttached();
  await bench.pane("sass").getByText("SHFL").hover();
  await expect(bench.editor.locator(".lit")).toContainText("__shfl_xor_sync");

  await explorer.button("Compare").first().click();
  await page.getByLabel("GPU architecture").selectOption("sm_90");
  await expect(explorer.part("compare")).toContainText(/CUDA C\+\+ for sm_80[^]*The SASS differs/, { timeout: 40_000 });
});

test("a link's PTX serves a reader with no server, for its own source and sm only", async ({ explorer, page }) => {
  const bench = new Workbench(explorer);
  await bench.open("sm=sm_80", SUM);
  const { hash } = new URL(await explorer.share());
  await expect(explorer.part("share-command")).toContainText("lower kernel.cu --sm sm_80");
  await expect(explorer.part("share-markdown")).toContainText(/Compiled by [^]*shfl\.sync/);

  const folder = mkdtempSync(join(tmpdir(), "ptx-explorer-site-"));
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
  const site = await host(folder, "/");
  try {
    await explorer.openAfresh(site.url + hash);
    const status = explorer.part("lowering-status");
    await expect(status).toContainText("Recorded in the link");
    await bench.editor.getByText("mine =").hover();
    await expect(bench.pane("ptx").locator(".lit").filter({ hasText: ", 7;" })).toBeAttached();

    await bench.editor.press("Control+End");
    await page.keyboard.type("x");
    await expect(status).toContainText("Compiling CUDA C++ needs a server");
    await expect(bench.pane("ptx")).toBeHidden();
    await bench.editor.press("Control+z");
    await explorer.field("GPU architecture").selectOption("sm_90");
    await expect(status).toContainText("for sm_80 only");
    await expect(bench.pane("ptx")).toBeHidden();
    await explorer.button("Use sm_80").click();

    await explorer.button("Give a launch").click();
    await explorer.button("Simulate").click();
    await expect(explorer.part("simulated")).toContainText(/Completed[^]*From 7 .* to 1785 /);
    await explorer.button("Debug in the Lab").click();
    await expect(page).toHaveURL(/view=lab/);
    await expect(explorer.part("view")).toContainText("Recorded in the link");
  } finally {
    await site.stop();
    rmSync(folder, { recursive: true });
  }
});

test("a server that lacks the compiler offers to install it", async ({ explorer, page }) => {
  const compiler = { name: "nvcc 1.2", download_bytes: 134e6, source: "a host, under a licence" };
  let state: object = { state: "missing" };
  await page.route("**/api/health", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), can_install: true, compiler: { ...compiler, ...state } } }),
  );
  await page.route("**/api/compiler", (route) => route.fulfill({ json: { ...compiler, ...state } }));
  await page.route("**/api/compile", (route) => route.fulfill({ status: 409, json: { code: "not-installed", message: "no" } }));
  await page.goto(`./#v=1&view=workbench&w.ir=${encodeURIComponent(SUM)}`);
  await expect(explorer.part("install")).toContainText("nvcc 1.2 is not installed: 134 MB, from a host, under a licence.");

  state = { state: "installing", step: "Downloading", done_bytes: 5e6, total_bytes: 134e6 };
  await explorer.button("Install the compiler").click();
  await expect(explorer.part("install")).toContainText("5 of 134 MB");
  await page.unroute("**/api/compile");
  state = { state: "installed" };
  await expect(new Workbench(explorer).pane("ptx")).toContainText(".entry pairs", { timeout: 40_000 });
  await expect(explorer.part("install")).toBeHidden();
});
