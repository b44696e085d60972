import { execFileSync } from "node:child_process";
import { expect, test, TMA } from "../harness/explorer";
import { setting, siteArguments } from "../harness/settings";
import { host } from "../harness/static-host";

test("the exported site works under a sub-path of a plain file host", async ({ explorer, page }, info) => {
  const folder = info.outputPath("site");
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
  const site = await host(folder, "/some/path/");
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  try {
    await page.goto(`${site.url}#v=1&name=${TMA}`);
    await explorer.field("multicast").check();
    await explorer.field("LLVM release").selectOption("20");
    await expect(explorer.part("ir")).toContainText("ptr addrspace(3) %dst");
    await expect(explorer.part("ptx")).toContainText("multicast");

    await explorer.button("Lower").click();
    await expect(explorer.part("report").locator(".callout")).toContainText(/needs a server.*ptx-explorer serve/);
    expect(requested.filter((url) => !url.startsWith(site.url))).toEqual([]);
  } finally {
    await site.stop();
  }
});
