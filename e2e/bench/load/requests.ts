// The mix of requests, each with what makes its answer right.

import { execFileSync, spawnSync } from "node:child_process";
import { setting } from "../../harness/settings";

export interface Request {
  kind: string;
  path: string;
  body?: object;
  isRight(answer: string): boolean;
}

const RELEASES = [15, 16, 17, 18, 19, 20, 21, 22, 23];
const NAMES = ["shfl.sync.down.i32", "cp.async.ca.shared.global.16", "mma.m16n8k16.row.col.f32.f32"];
/** From LLVM 20 on, a constant surface handle crashes the back end. */
const CRASH = "declare i32 @llvm.nvvm.suq.width(i64)\ndefine i32 @example() {\n%r = call i32 @llvm.nvvm.suq.width(i64 1)\nret i32 %r\n}";
/** LLVM 23 never finishes legalising this overload. */
const STALL =
  "declare i32 @llvm.nvvm.flo.u.i128(i128, i1)\ndefine i32 @example(i128 %a) {\n%r = call i32 @llvm.nvvm.flo.u.i128(i128 %a, i1 0)\nret i32 %r\n}";

/** What is right is what a fresh process of the command line makes of each module. */
export function examples() {
  const binary = setting("PTX_EXPLORER_BIN");
  return NAMES.flatMap((name) =>
    RELEASES.map((llvm) => {
      const target = ["--llvm", String(llvm), "--sm", "sm_80"];
      const ir: string = JSON.parse(execFileSync(binary, ["show", name, ...target, "--json"]).toString()).ir;
      const lowered = spawnSync(binary, ["lower", "-", ...target], { input: ir, encoding: "utf8" });
      if (lowered.status !== 0) throw new Error(`${name} on LLVM ${llvm}: ${lowered.stderr}`);
      return { llvm, ir, ptx: lowered.stdout };
    }),
  );
}

/** `draw` is from 0 to 99. No two requests of the first four kinds have the same module. */
export function request(serial: number, draw: number, known: ReturnType<typeof examples>): Request {
  const example = known[serial % known.length];
  if (!example) throw new Error("there are no examples");
  // As long as the name that it replaces, for LLVM lines its comments up.
  const own = (text: string) => text.replaceAll("example", `e${String(serial).padStart(6, "0")}`);
  const lower = (kind: string, ir: string, llvm: number, isRight: Request["isRight"]): Request => ({
    kind,
    path: "api/lower",
    body: { ir, llvm, sm: "sm_80" },
    isRight,
  });
  const gives = (ptx: string) => (answer: string) => JSON.parse(answer).ptx === ptx;
  const says = (code: string) => (answer: string) => JSON.parse(answer).diagnostics[0]?.code === code;

  if (draw < 5) return lower("crash", own(CRASH), 20 + (serial % 4), says("llvm-crash"));
  if (draw < 10) return lower("stall", own(STALL), 23, says("time-out"));
  if (draw < 15) return lower("bad IR", own("define @example"), example.llvm, says("llvm-syntax"));
  if (draw < 75) return lower("lower", own(example.ir), example.llvm, gives(own(example.ptx)));
  if (draw < 85) return lower("lower again", example.ir, example.llvm, gives(example.ptx));
  if (draw < 90) return { kind: "health", path: "api/health", isRight: (answer) => JSON.parse(answer).toolchains.length >= 9 };
  if (draw < 95) return { kind: "file", path: `data/llvm-${example.llvm}/examples.txt`, isRight: (answer) => answer.includes(`"${example.llvm}.`) };
  const link = `#v=1&llvm=${example.llvm}&q=${serial}`;
  return { kind: "short link", path: "api/links", body: { link }, isRight: (answer) => JSON.parse(answer).link === link };
}
