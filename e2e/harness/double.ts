// A server whose driver is the tests' double, which runs no PTX. `double.c` says what it does.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serve } from "./server";

export async function serveWithDouble(folder: string, env: NodeJS.ProcessEnv = {}) {
  const [source, log] = [fileURLToPath(new URL("../../server/cli/tests/product/gpu/double.c", import.meta.url)), join(folder, "log")];
  mkdirSync(folder, { recursive: true });
  execFileSync("cc", ["-shared", "-fPIC", source, "-o", join(folder, "libcuda.so.1")]);
  const server = await serve([], { LD_LIBRARY_PATH: folder, DOUBLE_LOG: log, ...env });
  const launches = (): number => (existsSync(log) ? readFileSync(log, "utf8").split('"call":"launch"').length - 1 : 0);
  return { ...server, launches };
}
