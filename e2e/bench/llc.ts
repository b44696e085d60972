// The peer of the page's figures: LLVM 22's `llc` on one TMA call.

import { execFileSync } from "node:child_process";
import { setting } from "../harness/settings";
import { milliseconds, percentile } from "./samples";

const SHOW = ["show", "cp.async.bulk.tensor.g2s.im2col.4d", "--llvm", "22", "--arg", "multicast=1", "--json"];
const ROUNDS = 61;

/** The median, in milliseconds. */
export async function measureLlc(): Promise<number> {
  const input: string = JSON.parse(execFileSync(setting("PTX_EXPLORER_BIN"), SHOW).toString()).ir;
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await milliseconds(() => execFileSync(setting("LLC"), ["-mcpu=sm_90a", "-mattr=+ptx86"], { input })));
  }
  return percentile(times, 0.5);
}
