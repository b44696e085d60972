// What `cargo xtask` passes in the environment.

import { resolve } from "node:path";

export function setting(name: "PTX_EXPLORER_BIN" | "CHROMIUM" | "FIREFOX" | "LLC"): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set: run this through \`cargo xtask test e2e\` or \`cargo xtask bench\``);
  }
  return value;
}

/** `PTX_EXPLORER_SITE` names a built site to use in place of the one inside the binary. */
export function siteArguments(): string[] {
  const site = process.env.PTX_EXPLORER_SITE;
  return site ? ["--site", resolve(site)] : [];
}

export function launchOptions() {
  return {
    executablePath: setting("CHROMIUM"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}
