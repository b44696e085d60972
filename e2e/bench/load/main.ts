// Puts a server with its default limits under load, and fails if an answer is wrong, if memory
// grows or passes its bound, or if a worker is left behind.

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { serve } from "../../harness/server";
import { percentile } from "../samples";
import { family, type Memory, memoryOf } from "./memory";
import { examples, request } from "./requests";

const REQUESTS = 10_000;
const CLIENTS = 64;
const MOST_BYTES = 1.5e9;
/** From the second quarter of the run to the last. */
const MOST_GROWTH = 1.1;

const known = examples();
const server = await serve();
const tallies = new Map<string, { right: number[]; refused: number; wrong: number }>();
const samples: (Memory & { server: number; sent: number })[] = [];
let [sent, seed] = [0, 1];

async function client() {
  while (sent < REQUESTS) {
    seed = (seed * 48_271) % 2_147_483_647;
    const { kind, path, body, isRight } = request(sent++, seed % 100, known);
    const tally = tallies.get(kind) ?? { right: [], refused: 0, wrong: 0 };
    tallies.set(kind, tally);
    const start = performance.now();
    const response = await fetch(server.url + path, body && { method: "POST", body: JSON.stringify(body) });
    const answer = await response.text();
    if (response.ok && isRight(answer)) tally.right.push(performance.now() - start);
    else if ([429, 503].includes(response.status) && response.headers.has("retry-after")) tally.refused++;
    else if (tally.wrong++ === 0) console.log(`wrong: ${kind}: ${response.status} ${answer.slice(0, 400)}`);
  }
}

const sampler = setInterval(() => {
  samples.push({ ...memoryOf(family(server.pid)), server: memoryOf([server.pid]).proportional, sent });
}, 500);
const start = performance.now();
let workers: number[] = [];
try {
  await Promise.all(Array.from({ length: CLIENTS }, client));
  workers = family(server.pid);
} finally {
  clearInterval(sampler);
  await server.stop();
}

const seconds = ((performance.now() - start) / 1000).toFixed(0);
console.log(`${cpus().length} cores, ${cpus()[0]?.model}: ${REQUESTS} requests from ${CLIENTS} clients in ${seconds} s`);
const time = (times: number[], share: number) => (times.length > 0 ? Math.round(percentile(times, share)) : null);
const rows = [...tallies].map(([kind, { right, refused, wrong }]) => [
  kind,
  { right: right.length, "429 or 503": refused, wrong, "median ms": time(right, 0.5), "p99 ms": time(right, 0.99) },
]);
console.table(Object.fromEntries(rows));

const mb = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
const peak = (of: keyof Memory) => Math.max(...samples.map((sample) => sample[of]));
const quarters = (of: "proportional" | "server") =>
  [0, 1, 2, 3].map((quarter) => {
    const within = samples.filter((sample) => Math.floor((4 * sample.sent) / REQUESTS) === quarter);
    return percentile(within.map((sample) => sample[of]), 0.5);
  });
const [, early = 0, , late = 0] = quarters("proportional");
console.log(`Median memory of each quarter: ${quarters("proportional").map(mb).join(", ")}`);
console.log(`  of which the server's own:   ${quarters("server").map(mb).join(", ")}`);
console.log(`Peak: ${mb(peak("proportional"))} in ${peak("processes")} processes; ${mb(peak("resident"))} if shared pages count for each`);

const goals = {
  "no answer is wrong": [...tallies.values()].every((tally) => tally.wrong === 0),
  "memory is flat": late < early * MOST_GROWTH,
  [`memory stays under ${mb(MOST_BYTES)}`]: peak("proportional") < MOST_BYTES,
  "no worker is left": !workers.some((pid) => existsSync(`/proc/${pid}`)),
};
for (const [goal, met] of Object.entries(goals)) console.log(`${met ? "met" : "MISSED"}: ${goal}`);
process.exitCode = Object.values(goals).every(Boolean) ? 0 : 1;
