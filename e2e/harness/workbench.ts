// The Workbench as the tests see it.

import { expect, type Page } from "@playwright/test";
import type { Explorer } from "./explorer";

export class Workbench {
  readonly page: Page;

  constructor(readonly explorer: Explorer) {
    this.page = explorer.page;
  }

  async open(fields = "", ir?: string) {
    const module = ir === undefined ? "" : `&w.ir=${encodeURIComponent(ir)}`;
    await this.explorer.visit(`#v=1&view=workbench&${fields}${module}`);
    await expect(this.summary).toContainText(/ on (LLVM |sm_)/, { timeout: 40_000 });
  }

  get editor() {
    return this.explorer.part("source").getByRole("textbox", { name: /^(LLVM IR|PTX|CUDA C\+\+)$/ });
  }

  get summary() {
    return this.explorer.part("summary");
  }

  get problems() {
    return this.explorer.part("problems").getByRole("listitem");
  }

  pane(language: "ir" | "ptx" | "sass") {
    return this.explorer.part(`pane-${language}`);
  }

  /** Of a release, or for PTX of an sm. */
  cell(key: number | string) {
    return this.explorer.part("matrix").locator(`[data-key="${key}"]`);
  }

  /** In place of the whole text. */
  async paste(text: string) {
    await this.page.evaluate((all) => navigator.clipboard.writeText(all), text);
    await this.editor.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.press("Control+v");
  }
}
