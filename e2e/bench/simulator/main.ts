// The simulator beside `lli -force-interpreter`, how its cost grows, and the lessons in a browser.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { serve } from "../../harness/server";
import { launchOptions } from "../../harness/settings";
import { measureLessons } from "./lessons";
import { againstLli, growth } from "./native";

const verdict = (isMet: boolean, goal: string) => `${isMet ? "met" : "MISSED"}: ${goal}`;

console.log(`${cpus().length} cores, ${cpus()[0]?.model}\n`);
const { ours, lli, ratio } = await againstLli();
console.log(`A loop: ${ours.toFixed(0)} ms, lli ${lli.toFixed(0)} ms, ${ratio.toFixed(1)} times faster  ${verdict(ratio >= 1, "at least as fast")}`);

for (const [what, points] of Object.entries(await growth())) {
  console.log(`\nMore ${what}`);
  for (const { size, steps, nanoseconds } of points) console.log(`${String(size).padStart(8)}  ${String(steps).padStart(10)} steps  ${nanoseconds.toFixed(1)} ns a step`);
}

const server = await serve();
const browser = await chromium.launch(launchOptions());
try {
  console.log("\nFrom picking a lesson until its run is drawn");
  const lessons = await measureLessons(browser, server.url);
  for (const [id, time] of lessons) console.log(`  ${id.padEnd(14)}${time.toFixed(0)} ms`);
  console.log(verdict(lessons.every(([, time]) => time < 500), "well under a second"));
} finally {
  await browser.close();
  await server.stop();
}
