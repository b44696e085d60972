// One TMA call on LLVM 22: through `llc`, and through the server.

import { execFileSync } from "node:child_process";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setting } from "../harness/settings";
import { milliseconds } from "./samples";

const NAME = "cp.async.bulk.tensor.g2s.im2col.4d";
const TARGET = { llvm: 22, sm: "sm_90a", ptx: 86 };
const ROUNDS = 60;
const REQUESTS_PER_ROUND = 10;
/** Rounds that start the workers and fill the page cache, and are not counted. */
const WARM_UP = 3;

function post(url: string, agent: Agent, body: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "content-type": "application/json" } };
    request(url, options, (response) => resolve(text(response))).on("error", reject).end(body);
  });
}

function check(ptx: string, symbol: string) {
  if (!ptx.includes(symbol) || !ptx.includes("cp.async.bulk.tensor.4d")) {
    throw new Error(`not the PTX of ${symbol}: ${ptx}`);
  }
}

/** The two take turns, so that they see the same machine. No two requests have the same module. */
export async function measureLowering(server: string) {
  const show = ["show", NAME, "--llvm", "22", "--arg", "multicast=1", "--json"];
  const example: string = JSON.parse(execFileSync(setting("PTX_EXPLORER_BIN"), show).toString()).ir;
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const [llc, http]: [number[], number[]] = [[], []];

  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    for (let turn = 0; turn < REQUESTS_PER_ROUND; turn++) {
      const symbol = `example_${round}_${turn}`;
      const ir = example.replace("@example", `@${symbol}`);
      let ptx = "";
      if (turn === 0) {
        const options = [`-mcpu=${TARGET.sm}`, `-mattr=+ptx${TARGET.ptx}`];
        llc.push(await milliseconds(() => (ptx = execFileSync(setting("LLC"), options, { input: ir }).toString())));
        check(ptx, symbol);
      }
      const body = JSON.stringify({ ir, ...TARGET });
      http.push(await milliseconds(async () => (ptx = await post(`${server}api/lower`, agent, body))));
      check(ptx, symbol);
    }
  }
  agent.destroy();
  return { llc: llc.slice(WARM_UP), http: http.slice(WARM_UP * REQUESTS_PER_ROUND) };
}
