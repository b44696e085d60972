// The Lab as the tests see it.

import { expect, type Page } from "@playwright/test";
import type { Explorer } from "./explorer";

export const LESSON = "view=lab&llvm=23&sm=sm_90&ptx=8.6&lab.lesson=";

export class Lab {
  readonly page: Page;

  constructor(private readonly explorer: Explorer) {
    this.page = explorer.page;
  }

  get outcome() {
    return this.explorer.part("outcome");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: /^(LLVM IR|PTX|CUDA C\+\+)$/ });
  }

  /** The PTX beside CUDA C++, or the source beside a module. */
  get beside() {
    return this.explorer.part("beside").getByRole("textbox");
  }

  get picker() {
    return this.page.getByRole("combobox", { name: "Lesson" });
  }

  /** The values of the buffer or the shared variable that is shown. */
  get cells() {
    return this.page.locator("#inspector .sheet tbody td");
  }

  async open(lesson: string, fields: Record<string, string> = {}) {
    await this.explorer.open(`${LESSON}${lesson}${Object.entries(fields).map(([key, value]) => `&${key}=${encodeURIComponent(value)}`).join("")}`);
  }

  /** In place of the whole text. */
  async paste(text: string) {
    await this.page.evaluate((all) => navigator.clipboard.writeText(all), text);
    await this.editor.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.press("Control+v");
  }

  /** Types over the end of the line that holds `text`, which must be on the screen. */
  async retype(text: string, end: string, next: string) {
    await this.editor.locator(".cm-line", { hasText: text }).click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.press("End");
    for (const _ of end) await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(next);
  }

  async expectOutcome(heading: string) {
    await expect(this.outcome.getByRole("heading")).toHaveText(heading);
  }
}
