// The static site: under any path, offline, and with one's own server.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, TMA } from "../harness/explorer";
import { type Running, serve } from "../harness/server";
import { setting, siteArguments } from "../harness/settings";
import { host } from "../harness/static-host";

test.describe.configure({ mode: "default" });
let folder: string;
let site: Running;

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "ptx-explorer-site-"));
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
});
test.afterAll(() => rmSync(folder, { recursive: true }));
test.beforeEach(async () => {
  site = await host(folder, "/some/path/");
});
test.afterEach(() => site.stop());

test("the exported site works under a sub-path of a plain file host", async ({ explorer, page }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(`${site.url}#v=1&name=${TMA}`);
  await explorer.field("multicast").check();
  await explorer.field("LLVM release").selectOption("20");
  await expect(explorer.part("ir")).toContainText("ptr addrspace(3) %dst");
  await expect(explorer.part("ptx")).toContainText("multicast");

  await explorer.button("Lower").click();
  await expect(explorer.part("report").locator(".callout")).toContainText(/needs a server.*ptx-explorer serve/);
  expect(requested.filter((url) => !url.startsWith(site.url))).toEqual([]);
});

test("after one visit it works with its host gone, in views and releases that were never opened", async ({ explorer, page }) => {
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await site.stop();
  await explorer.openAfresh(`${site.url}#v=1&llvm=17&name=membar.gl`);
  await expect(explorer.part("ptx")).toHaveText("membar.gl;");
  await explorer.openAfresh(`${site.url}#v=1&view=workbench&llvm=19`);
  await expect(explorer.part("problems")).toContainText("too-new");
  await explorer.openAfresh(`${site.url}#v=1&q=elect&name=ptx.elect.sync`);
  await expect(explorer.part("sass")).toContainText("ELECT");
  await expect(explorer.results.last()).toHaveClass("instruction");
});

test("it lowers on one's own server, once that allows its origin", async ({ explorer, page }) => {
  const origin = new URL(site.url).origin;
  const [strict, allowing] = await Promise.all([serve(), serve(["--allow-origin", origin])]);
  try {
    await page.goto(`${site.url}#v=1&llvm=22&name=exit`);
    await explorer.button("Workbench").click();
    await expect(explorer.part("lowering-status")).toContainText("this page has none");
    await explorer.button("Server").click();
    await expect(explorer.part("connect")).toContainText(`serve --allow-origin ${origin}`);
    for (const [server, said] of [[strict, "No answer"], [allowing, "Connected"]] as const) {
      await explorer.field("Address of the server").fill(server.url);
      await explorer.button("Set").click();
      await expect(explorer.part("connection")).toContainText(said);
    }
    await expect(explorer.part("pane-ptx")).toContainText(".entry scale");
    await expect(explorer.part("lowering-status")).toBeEmpty();
    await explorer.openAfresh(`${site.url}#v=1&llvm=22&name=exit`);
    await explorer.button("Lower").click();
    await expect(explorer.part("agreement")).toContainText("LLVM 22.1.2 agrees");
  } finally {
    await Promise.all([strict.stop(), allowing.stop()]);
  }
});
