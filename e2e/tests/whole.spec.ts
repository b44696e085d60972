// What a binary must do wherever it came from. The release archive and `cargo install` run this too.

import { expect, test, TMA } from "../harness/explorer";

test("it serves every view, and lowers for real", async ({ explorer, page }) => {
  const missing: string[] = [];
  page.on("response", (response) => response.ok() || missing.push(response.url()));
  await explorer.open(`llvm=22&name=${TMA}`);
  await explorer.button("Lower").click();
  await expect(explorer.part("agreement")).toContainText("LLVM 22.1.2 agrees");

  await explorer.open("view=diff&from=21&to=22");
  await expect(explorer.part("view")).toContainText("581");

  await explorer.open("view=workbench&llvm=22");
  await expect(explorer.part("pane-ptx")).toContainText(".entry scale");
  await explorer.open("view=lab&llvm=23&sm=sm_90&ptx=8.6&lab.lesson=phases");
  await expect(explorer.part("outcome")).toContainText("Completed");
  await explorer.share();
  await expect(explorer.part("share-command")).toContainText("ptx-explorer run");
  expect(missing).toEqual([]);
});
