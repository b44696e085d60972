// Prints the page's figures, the timed ones beside `llc` in the same run.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { serve } from "../harness/server";
import { launchOptions } from "../harness/settings";
import { type File, measureFirstLoad, measureViews } from "./first-load";
import { measureLlc } from "./llc";
import { percentile } from "./samples";
import { measureUpdates } from "./updates";

const MOST_OF_LLC = 1 / 5;
const MOST_BYTES = 400_000;
const MOST_VIEW_BYTES = 500_000;

const ms = (time: number) => `${time.toFixed(2)} ms`;
const kb = (bytes: number) => `${(bytes / 1000).toFixed(1)} KB`;

function report(what: string, figure: string, goal?: { text: string; met: boolean }) {
  const verdict = goal ? `  ${goal.met ? "met" : "MISSED"}: ${goal.text}` : "";
  console.log(`${what.padEnd(30)}${figure}${verdict}`);
}

function reportBytes(what: string, files: File[], most?: number) {
  const total = (of: "sent" | "gzip") => files.reduce((sum, file) => sum + file[of], 0);
  const goal = most ? { text: `under ${kb(most)}`, met: Math.max(total("sent"), total("gzip")) < most } : undefined;
  report(what, `${kb(total("sent"))} as sent, ${kb(total("gzip"))} as gzip`, goal);
}

const server = await serve();
try {
  console.log(`${cpus().length} cores, ${cpus()[0]?.model}\n`);
  const llc = await measureLlc();
  report("llc, started from Node.js", ms(llc));

  const browser = await chromium.launch(launchOptions());
  try {
    const { operands, keys } = await measureUpdates(browser, server.url);
    for (const [what, times] of [["Changed operand to page", operands], ["Search key to page", keys]] as const) {
      const p95 = percentile(times, 0.95);
      report(what, `${ms(p95)} (p95 of ${times.length}; median ${ms(percentile(times, 0.5))})`, {
        text: `under a fifth of llc, ${ms(llc * MOST_OF_LLC)}`,
        met: p95 < llc * MOST_OF_LLC,
      });
    }

    const { shown, files } = await measureFirstLoad(browser, server.url);
    reportBytes(`First load, ${ms(shown)}`, files, MOST_BYTES);
    for (const { path, sent, gzip } of files) report(`  ${path.replace(/^\/build\/\w+/, "")}`, `${kb(sent)} as sent, ${kb(gzip)} as gzip`);
    for (const { view, usable, answered } of await measureViews(browser, server.url)) {
      reportBytes(`${view}, usable`, usable, MOST_VIEW_BYTES);
      reportBytes("  with its first answer", answered);
    }
  } finally {
    await browser.close();
  }
} finally {
  await server.stop();
}
