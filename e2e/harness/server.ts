// Starts `ptx-explorer serve` on a free port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setting, siteArguments } from "./settings";

export interface Running {
  /** Ends with a slash. */
  url: string;
  stop(): Promise<void>;
}

/** It runs in an empty folder, which gets its short links. */
export async function serve(flags: string[] = [], env: NodeJS.ProcessEnv = {}): Promise<Running & { pid: number }> {
  const cwd = mkdtempSync(join(tmpdir(), "ptx-explorer-"));
  const usual = ["serve", "--port", "0", "--log", "quiet", "--links", "links.sqlite", ...siteArguments()];
  const server = spawn(setting("PTX_EXPLORER_BIN"), [...usual, ...flags], {
    cwd,
    env: { ...process.env, PTX_EXPLORER_OFFLINE: "1", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const url = await new Promise<string>((resolve, reject) => {
    let output = "";
    server.stdout.on("data", (chunk) => {
      output += chunk;
      const found = /(http:\/\/[^\s/]+)\/?\s/.exec(output);
      if (found) resolve(`${found[1]}/`);
    });
    server.on("error", reject);
    server.on("exit", (code) => reject(new Error(`the server exited with ${code}: ${output}`)));
  });
  return {
    url,
    pid: server.pid ?? 0,
    async stop() {
      if (server.exitCode === null && server.kill()) await once(server, "exit");
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}
