// Starts `ptx-explorer serve` on a free port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setting, siteArguments } from "./settings";

export interface Running {
  /** Ends with a slash. */
  url: string;
  stop(): Promise<void>;
}

export async function serve(): Promise<Running> {
  const server = spawn(setting("PTX_EXPLORER_BIN"), ["serve", "--port", "0", ...siteArguments()], {
    env: { ...process.env, PTX_EXPLORER_OFFLINE: "1" },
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
    async stop() {
      if (server.exitCode === null && server.kill()) await once(server, "exit");
    },
  };
}
