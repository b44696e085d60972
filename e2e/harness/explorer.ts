// The page as the tests see it. A test fails if the page throws, or breaks its security policy.

import { test as base, expect, type Page } from "@playwright/test";

export const TMA = "cp.async.bulk.tensor.g2s.im2col.4d";

export class Explorer {
  constructor(readonly page: Page) {}

  /** As from the address bar. Now and then, Firefox never answers a `goto` that stays in the document. */
  async visit(fragment: string) {
    const isFirefox = this.page.context().browser()?.browserType().name() === "firefox";
    if (isFirefox && fragment && this.page.url() !== "about:blank") await this.page.evaluate((to) => location.assign(to), fragment);
    else await this.page.goto(`./${fragment}`);
  }

  /** Opens a link with these fields, and waits until the finder is ready. */
  async open(fields?: string) {
    await this.visit(fields === undefined ? "" : `#v=1&${fields}`);
    await expect(this.page.locator(".tree .all")).toBeAttached();
  }

  /** As a reader does who has not had the page open. */
  async openAfresh(link: string) {
    await this.page.goto("about:blank");
    await this.page.goto(link);
  }

  /** Opens Share, and gives the link that it copies. */
  async share() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.button("Share").click();
    await expect.poll(() => this.clipboard()).toContain("#v=1");
    return this.clipboard();
  }

  part(id: string) {
    return this.page.locator(`#${id}`);
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The control of an operand, or one of the target bar. */
  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  row(operand: string) {
    return this.page.locator(`.operand[data-name="${operand}"]`);
  }

  get search() {
    return this.page.getByRole("combobox", { name: "Search" });
  }

  get results() {
    return this.part("results").getByRole("option").locator("b");
  }

  async expectName(name: string) {
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(`llvm.nvvm.${name}`);
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ explorer: Explorer }>({
  explorer: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(message.text());
    });
    await use(new Explorer(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
