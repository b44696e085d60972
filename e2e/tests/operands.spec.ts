import { expect, test, TMA } from "../harness/explorer";

test("an operand shows its register's width, and the flag that brings it in", async ({ explorer }) => {
  await explorer.open(`name=${TMA}`);
  await expect(explorer.row("offset0").locator(".width")).toHaveText("b16");
  await expect(explorer.row("dst").locator(".width")).toHaveText("b64");
  await explorer.page.getByLabel("Short pointers").check();
  await expect(explorer.row("dst").locator(".width")).toHaveText("b32");

  await expect(explorer.row("cache_policy")).toContainText("Does not reach the PTX unless cache_hint is on");
  const place = await explorer.field("cache_hint").boundingBox();
  await explorer.field("cache_hint").check();
  await expect(explorer.row("cache_policy")).toContainText("Reaches the PTX");
  expect(await explorer.field("cache_hint").boundingBox()).toEqual(place);
  await expect(explorer.part("ptx")).toContainText("%cache_policy");
});

test("typing a constant keeps the focus and the caret", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}`);
  const x = explorer.field("x");
  await x.pressSequentially("-");
  await expect(x).toHaveAttribute("aria-invalid", "true");
  await page.keyboard.type("14");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("23");
  await expect(x).toBeFocused();
  await expect(x).toHaveValue("-1234");
  await expect(explorer.part("ir")).toContainText("i32 -1234");
  await expect(explorer.part("ptx")).toContainText("%x");
  await expect(explorer.part("ptx-caveat")).toHaveText("with every operand in a register");

  await x.clear();
  await expect(explorer.part("ir")).not.toContainText("-1234");
  await expect(explorer.part("ptx-caveat")).toBeEmpty();
});

test("a value out of range says what is allowed", async ({ explorer, page }) => {
  await explorer.open("name=setmaxnreg.inc.sync.aligned.u32");
  const row = page.locator(".operand[data-name]");
  await row.getByRole("textbox").fill("25");
  await expect(row).toContainText(/25 is out of range.*24 to 256 in steps of 8/);
  await row.getByRole("textbox").fill("<b>many</b>");
  await expect(row).toContainText("<b>many</b> is not");
  await row.getByRole("textbox").fill("232");
  await expect(explorer.part("ptx")).toHaveText("setmaxnreg.inc.sync.aligned.u32 232;");
});

test("an enum immediate has named choices", async ({ explorer }) => {
  await explorer.open(`sm=sm_100a&name=${TMA}`);
  await explorer.field("cta_group").selectOption({ label: "2: cta_group::2" });
  await expect(explorer.part("ptx")).toContainText(".cta_group::2");
});

test("overloads say which of them lower", async ({ explorer, page }) => {
  await explorer.open("name=fabs");
  const types = page.getByRole("group", { name: "Type of result" });
  await types.getByRole("button", { name: "<2 x half>" }).click();
  await expect(explorer.part("ir")).toContainText("@llvm.nvvm.fabs.v2f16");
  await expect(explorer.part("ptx")).toContainText("abs.f16x2");
  await explorer.field("GPU architecture").selectOption("sm_75");
  await expect(types.getByRole("button", { name: "bfloat", exact: true })).toHaveAccessibleDescription(/not on this one/);
});

test("a call with dozens of operands keeps its PTX in sight", async ({ explorer, page }) => {
  await explorer.open("name=wmma.m16n16k16.mma.row.col.f32.f32");
  const fields = page.locator(".operand").getByRole("textbox");
  await expect(fields).toHaveCount(24);
  await fields.last().fill("1.5");
  await expect(explorer.part("ir")).toContainText(/float (1\.5|0x3FF8)/);
  await expect(fields.last()).toBeInViewport();
  await expect(explorer.part("ptx")).toBeInViewport();
});

test("pointing at an operand, or focusing it, lights it everywhere", async ({ explorer, page }) => {
  await explorer.open(`name=${TMA}`);
  const lit = (within: string) =>
    page.locator(`${within} [data-operand]`).evaluateAll((all) =>
      all
        .filter((element) => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)")
        .map((element) => element.getAttribute("data-name") ?? element.textContent)
        .join(""),
    );
  await explorer.part("ptx").getByText("%offset1").hover();
  await expect.poll(() => lit(".form")).toBe("offset1");
  expect(await lit("#ir")).toBe("i16i16 %offset1i16 %offset1");
  await expect(explorer.part("operand-help")).toContainText("im2col offset along H");

  await explorer.field("mbar").focus();
  await expect.poll(() => lit("#ptx")).toBe("%mbar");
});
