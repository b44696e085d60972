// Whole runs of the binary and of `lli`, on the same functions.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setting } from "../../harness/settings";
import { milliseconds, percentile } from "../samples";

const KERNELS = readFileSync(new URL("kernels.ll", import.meta.url), "utf8");
const ROUNDS = 5;
const TURNS = 2_000_000;

const folder = mkdtempSync(join(tmpdir(), "ptx-explorer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

async function simulate(kernel: string, grid: number, block: number, turns: number) {
  const launch = { kernel, grid, block, buffers: { out: { count: 1024 } }, args: [{ buffer: "out" }, { i32: turns }] };
  const path = join(folder, "launch.json");
  writeFileSync(path, JSON.stringify(launch));
  let output = "";
  const time = await milliseconds(() => (output = spawnSync(setting("PTX_EXPLORER_BIN"), ["run", "-", "--launch", path, "--json"], { input: KERNELS }).stdout.toString()));
  const { outcome, steps, buffers } = JSON.parse(output) as { outcome: string; steps: number; buffers: { out: string } };
  if (outcome !== "completed") throw new Error(`${kernel} did not complete: ${output.slice(-1000)}`);
  return { time, steps, firstByte: Number.parseInt(buffers.out.slice(0, 2), 16) };
}

/** The two take turns, and must compute the same. The simulator looks for races meanwhile. */
export async function againstLli() {
  const shared = KERNELS.slice(0, KERNELS.indexOf("define ptx_kernel"));
  const input = `${shared}@out = global [1024 x i32] zeroinitializer\ndefine i32 @main() {\n  %hash = call i32 @mix(ptr @out, i32 ${TURNS})\n  ret i32 %hash\n}\n`;
  const pairs: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { time, firstByte } = await simulate("alone", 1, 1, TURNS);
    let status: number | null = null;
    pairs.push([time, await milliseconds(() => (status = spawnSync(join(dirname(setting("LLC")), "lli"), ["-force-interpreter"], { input }).status))]);
    if (status !== firstByte) throw new Error(`lli gave ${status}, and the simulator ${firstByte}`);
  }
  const median = (of: (pair: [number, number]) => number) => percentile(pairs.map(of), 0.5);
  return { ours: median(([ours]) => ours), lli: median(([, lli]) => lli), ratio: median(([ours, lli]) => lli / ours) };
}

/** The cost of a step, less the start of the process, as one size grows sixteenfold or more. */
export async function growth() {
  const best = async (...launch: [number, number, number]) => {
    const runs = [];
    for (let round = 0; round < 3; round++) runs.push(await simulate("together", ...launch));
    return runs.reduce((a, b) => (a.time < b.time ? a : b));
  };
  const start = (await best(1, 1, 1)).time;
  const series = async (sizes: number[], launch: (size: number) => [number, number, number]) => {
    const points = [];
    for (const size of sizes) {
      const { time, steps } = await best(...launch(size));
      points.push({ size, steps, nanoseconds: ((time - start) * 1e6) / steps });
    }
    return points;
  };
  return {
    turns: await series([1000, 4000, 16_000], (turns) => [1, 256, turns]),
    "threads in a block": await series([64, 256, 1024], (threads) => [1, threads, 4000]),
    blocks: await series([100, 400, 1600], (blocks) => [blocks, 256, 10]),
  };
}
