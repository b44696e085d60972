// Lessons as PTX, and how they are fetched.

import { execFileSync } from "node:child_process";
import { expect, test } from "../harness/explorer";
import { hold } from "../harness/hold";
import { Lab } from "../harness/lab";
import { setting, siteArguments } from "../harness/settings";
import { host } from "../harness/static-host";

const TOO_MANY = "The producer expects too many bytes";

test("with no server: break a lesson as PTX, step to the line, and mend it", async ({ explorer, page }, info) => {
  const folder = info.outputPath("site");
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
  const [site, lab] = [await host(folder, "/static/"), new Lab(explorer)];
  try {
    await page.goto(`${site.url}#v=1&view=lab&lab.lesson=ring`);
    await explorer.field("Never flip the parity").check();
    await explorer.button("Show as PTX").click();
    await expect(lab.editor).toContainText(".target sm_90");
    await expect(page).toHaveURL(/lab\.ptx=1/);
    await expect(explorer.field("Never flip the parity")).toBeChecked();
    await lab.expectOutcome("It has a race");

    await explorer.field(TOO_MANY).check();
    await expect(explorer.field("Never flip the parity")).not.toBeChecked();
    await lab.expectOutcome("It hangs");
    await explorer.button(/comes to expect 2,048 bytes here/).click();
    await expect(lab.editor.locator(".chosen", { hasText: "mbarrier.arrive.expect_tx" })).toBeInViewport();

    await lab.retype(", 2048;", "2048;", "1024;");
    await lab.expectOutcome("Completed");
    await expect(explorer.field(TOO_MANY)).not.toBeChecked();
    await expect(explorer.field(TOO_MANY)).toBeEnabled();
  } finally {
    await site.stop();
  }
});

test("a key line stays lit when the run ends under the pointer", async ({ explorer, page }) => {
  const [lab, release] = [new Lab(explorer), await hold(page, "**/worker_bg.wasm")];
  await lab.open("transactions", { "lab.ptx": "1" });
  await explorer.button(/mbarrier_arrive_expect_tx/).hover();
  await expect(lab.editor.locator(".key")).toContainText("mbarrier.arrive.expect_tx");
  release();
  await lab.expectOutcome("Completed");
  await expect(lab.editor.locator(".key")).toContainText("mbarrier.arrive.expect_tx");
  await lab.outcome.hover();
  await expect(lab.editor.locator(".key")).toHaveCount(0);
});

test("pointing at a key line leaves the debugger's lights on", async ({ explorer }) => {
  const lab = new Lab(explorer);
  await lab.open("ring", { "lab.cuda": "1" });
  await explorer.field(TOO_MANY).check();
  await explorer.button(/^line \d+: .*comes to expect 2,048 bytes here/).click();
  await expect(lab.editor.locator(".lit")).toContainText("produce(&map, 0)");
  await explorer.part("lesson").getByRole("button", { name: /^line \d+/ }).first().hover();
  await expect(lab.editor.locator(".key")).toBeVisible();
  await lab.outcome.hover();
  await expect(lab.editor.locator(".lit")).toContainText("produce(&map, 0)");
});

test("the PTX has an exercise, a draft and a link of its own", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("transactions", { "lab.ptx": "1" });
  await explorer.button("Check my edit").click();
  await expect(explorer.part("grade")).toContainText("Not yet");
  await explorer.button("Show a solution").click();
  await explorer.button("Check my edit").click();
  await expect(explorer.part("grade")).toContainText("Right");

  await lab.editor.click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("// mine");
  await expect(explorer.field("Expect too many bytes")).toBeDisabled();
  await explorer.button("Show as LLVM IR").click();
  await expect(lab.editor).toContainText("; One phase waits");
  await expect(explorer.button("Reset")).toBeDisabled();
  await explorer.button("Show as PTX").click();
  await expect(lab.editor).toContainText("// mine");

  await explorer.openAfresh("./#v=1&view=lab");
  await expect(lab.editor).toContainText("// mine");
  await explorer.button(/^Next:/).click();
  await expect(lab.picker).toHaveValue("bulk-copy");
  await expect(explorer.button("Show as PTX")).toHaveAttribute("aria-pressed", "true");
  await lab.expectOutcome("Completed");
});

test("only the open lesson is fetched, and one that does not come leaves it open", async ({ explorer, page }) => {
  const [lab, fetched] = [new Lab(explorer), [] as string[]];
  page.on("request", (request) => fetched.push(...(/lessons\/.*/.exec(request.url()) ?? [])));
  await lab.open("phases");
  await lab.expectOutcome("Completed");
  expect(fetched).toEqual(["lessons/phases.json"]);

  await page.route("**/lessons/ring.json", (route) => route.abort(), { times: 1 });
  await lab.picker.selectOption("ring");
  await expect(explorer.part("desk-notices")).toContainText("Could not load the lesson");
  await expect(lab.picker).toHaveValue("phases");
  await lab.picker.selectOption("ring");
  await expect(lab.editor).toContainText("@ring");
});
