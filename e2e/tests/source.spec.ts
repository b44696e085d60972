// The Lab in the author's terms: CUDA C++, and the source behind PTX.

import { execFileSync } from "node:child_process";
import type { TestInfo } from "@playwright/test";
import { expect, test } from "../harness/explorer";
import { Lab } from "../harness/lab";
import { setting, siteArguments } from "../harness/settings";
import { host } from "../harness/static-host";

const RACY = `__global__ void reverse(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  // barrier
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
`;
const LAUNCH = JSON.stringify({ block: [64], buffers: { out: { type: "i32", count: 64 } }, args: [{ buffer: "out" }] });

const PYTHON = `def reverse(out):
    tid = thread_id()
    tile[tid] = tid  # <b>mine</b>
    out[tid] = tile[63 - tid]
`;
const PTX = `.version 8.6
.target sm_90
.address_size 64
.shared .align 4 .b32 tile[64];
.visible .entry reverse(.param .u64 out) {
  .reg .b32 %r<5>;
  .loc 1 2 4
  mov.u32 %r1, %tid.x;
  mov.u32 %r2, tile;
  .loc 1 3 4
  mad.lo.u32 %r3, %r1, 4, %r2;
  st.shared.u32 [%r3], %r1;
  .loc 1 4 4
  mad.lo.s32 %r3, %r1, -4, %r2;
  ld.shared.u32 %r4, [%r3+252];
  ret;
}
.file 1 "/home/author/reverse.py"
`;

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

function staticSite(info: TestInfo) {
  const folder = info.outputPath("site");
  execFileSync(setting("PTX_EXPLORER_BIN"), ["export", folder, ...siteArguments()]);
  return host(folder, "/static/");
}

test("with no server: break a twin in CUDA C++, step through its source, and do its exercise", async ({ explorer, page }, info) => {
  const [site, lab] = [await staticSite(info), new Lab(explorer)];
  try {
    await page.goto(`${site.url}#v=1&view=lab&lab.lesson=ring`);
    await explorer.field("The producer expects too many bytes").check();
    await explorer.button("Show as CUDA C++").click();
    await expect(page).toHaveURL(/lab\.cuda=1/);
    await expect(lab.editor).toContainText("sizeof(ring);");
    await lab.expectOutcome("It hangs");
    await explorer.button(/^line \d+: .*comes to expect 2,048 bytes here/).click();
    await expect(lab.editor.locator(".chosen.bad")).toContainText("mbarrier_arrive_expect_tx");
    await expect(lab.editor.locator(".lit")).toContainText("produce(&map, 0)");

    await explorer.button("Step by instruction").click();
    await expect(lab.beside.locator(".chosen")).toContainText("mbarrier.arrive.expect_tx");
    await lab.editor.locator(".cm-line", { hasText: "cp_async_bulk_tensor" }).hover();
    await expect(lab.beside.locator(".lit", { hasText: "cp.async.bulk.tensor" }).first()).toBeVisible();

    await explorer.button("Show a solution").click();
    await explorer.button("Check my edit").click();
    await expect(explorer.part("grade")).toContainText("Right");

    await lab.retype("out[tid] = sum;", ";", " + 1;");
    await expect(explorer.part("compiling")).toContainText("Your edits are kept");
    await expect(lab.outcome).toBeEmpty();
    await explorer.button("Check my edit").click();
    await expect(explorer.part("grade")).toContainText("cannot be checked until it is compiled");
    await lab.picker.selectOption("threads");
    await expect(explorer.button("Show as LLVM IR")).toHaveAttribute("aria-pressed", "true");
    await expect(explorer.button("Show as CUDA C++")).toBeHidden();
  } finally {
    await site.stop();
  }
});

test("CUDA C++ is compiled as it is typed, and its link is stepped with no server", async ({ explorer, page }, info) => {
  const lab = new Lab(explorer);
  await lab.open("own", { "lab.ir": RACY.replace("tile[63", "tiles[63"), "lab.launch": LAUNCH });
  await expect(lab.outcome).toContainText('"tiles" is undefined');
  await expect(lab.editor.locator(".bad")).toContainText("tiles[63");
  await lab.paste(RACY);
  await lab.expectOutcome("It has a race");
  await expect(lab.editor.locator(".bad")).toHaveText([/tile\[threadIdx/, /tile\[63/]);
  await lab.retype("// barrier", "// barrier", "__syncthreads();");
  await lab.expectOutcome("Completed");

  const [link, site] = [await explorer.share(), await staticSite(info)];
  try {
    await explorer.openAfresh(site.url + new URL(link).hash);
    await expect(explorer.part("compiling")).toContainText("Recorded in the link");
    await page.getByRole("checkbox", { name: "Counts" }).check();
    await expect(lab.editor.locator(".cm-line", { hasText: "out[threadIdx.x]" }).getByRole("note")).toHaveText(["2 passes, no conflict", "8 sectors"]);
    await explorer.button("Event back").click();
    await explorer.button("Step back").click();
    await expect(lab.editor.locator(".chosen")).toContainText("out[threadIdx.x]");
    await explorer.button("Step back").click();
    await expect(lab.editor.locator(".chosen")).toContainText("__syncthreads");

    await lab.retype("__syncthreads();", "();", "(); // mine");
    await expect(explorer.part("compiling")).toContainText("runs again when you undo your edits");
    await expect(lab.editor).toContainText("// mine");
    await explorer.button("Undo").click();
    await lab.expectOutcome("Completed");
  } finally {
    await site.stop();
  }
});

test("PTX names the lines of its source, which is quoted and followed once it is opened", async ({ explorer, page }) => {
  const lab = new Lab(explorer);
  await lab.open("own", { "lab.ir": PTX, "lab.launch": LAUNCH });
  await lab.expectOutcome("It has a race");
  await expect(lab.outcome.getByRole("button")).toHaveText([/^reverse\.py:4 \(line 15\)/, /^reverse\.py:3 \(line 12\)/]);

  await explorer.field("A source file").setInputFiles(file("other.py", PYTHON));
  await expect(explorer.part("desk-notices")).toContainText("other.py was not opened");
  const either = explorer.field("A module, a launch file, or both");
  await either.setInputFiles(file("reverse.py", PYTHON.replaceAll("\n", "\r\n")));
  await expect(lab.outcome.locator(".quote").last()).toHaveText("tile[tid] = tid  # <b>mine</b>");
  await expect(lab.editor).toContainText(".entry reverse");
  await explorer.button("Start").click();
  await explorer.button("Step forwards").click();
  await explorer.button("Step forwards").click();
  await expect(explorer.part("position")).toContainText("thread 0 has run reverse.py:3");
  await expect(lab.beside.locator(".chosen")).toContainText("tile[tid] = tid");
  await expect(lab.editor.locator(".chosen")).toContainText("st.shared");
  await expect(page.getByRole("group", { name: "Threads" })).toContainText("reverse.py:4");

  await either.setInputFiles(file("next.ptx", PTX));
  await expect(explorer.part("beside")).toBeHidden();
  await either.setInputFiles([file("reverse.py", PYTHON), file("next.ptx", PTX)]);
  await expect(lab.beside).toContainText("def reverse");
});

test("a call into libdevice is linked by the server, and explained where there is none", async ({ explorer }, info) => {
  const ir = `declare float @__nv_powf(float, float)
define ptx_kernel void @k(ptr %out) {
  %x = call float @__nv_powf(float 2.0, float 10.0)
  store float %x, ptr %out
  ret void
}`;
  const launch = JSON.stringify({ block: 1, buffers: { out: { type: "f32", count: 1, expect: 1024 } }, args: [{ buffer: "out" }] });
  const lab = new Lab(explorer);
  await lab.open("own", { "lab.ir": ir, "lab.launch": launch });
  await lab.expectOutcome("Completed");

  const [link, site] = [await explorer.share(), await staticSite(info)];
  try {
    await explorer.openAfresh(site.url + new URL(link).hash);
    await expect(explorer.part("compiling")).toContainText("Linking libdevice");
    await expect(lab.outcome).toContainText("__nv_powf");
  } finally {
    await site.stop();
  }
});

test("a file that is opened on a lesson becomes one's own kernel, unless that would replace work", async ({ explorer }) => {
  const [lab, input] = [new Lab(explorer), explorer.field("A module, a launch file, or both")];
  await lab.open("ring");
  await lab.expectOutcome("Completed");
  await input.setInputFiles([file("reverse.py", PYTHON), file("k.ptx", PTX), file("launch.json", LAUNCH)]);
  await expect(lab.picker).toHaveValue("own");
  await expect(lab.outcome).toContainText("tile[tid] = tid");

  await lab.picker.selectOption("threads");
  await expect(lab.editor).toContainText("define");
  await input.setInputFiles(file("k.ptx", PTX.replace("reverse(", "second(")));
  await expect(lab.editor).toContainText("second(");
  await lab.picker.selectOption("own");
  await expect(lab.editor).toContainText("reverse(");
});
