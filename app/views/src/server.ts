// What to show in place of something that needs the server.

import { type Child, h, prose } from "./dom";
import type { Host, Reply } from "./host";
import { isStatic } from "./settings";

const POLL_MS = 400;

interface Toolchain {
  state: "missing" | "installing" | "installed" | "failed";
  step?: string;
  done_bytes?: number;
  total_bytes?: number;
  message?: string;
}

function installButton(host: Host, llvm: string, done: () => void): HTMLElement {
  const install = async (): Promise<void> => {
    button.disabled = true;
    let reply = await host.call<Toolchain>(`api/toolchains/${llvm}`, {});
    while (reply.kind === "answer" && reply.value.state === "installing") {
      const { step, done_bytes: bytes = 0, total_bytes: total = 0 } = reply.value;
      button.textContent = `${step ?? "Installing"}${total ? `, ${Math.round((100 * bytes) / total)}%` : ""}`;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      reply = await host.call<Toolchain>(`api/toolchains/${llvm}`);
    }
    if (reply.kind === "answer" && reply.value.state === "installed") return done();
    const cause = reply.kind === "answer" ? reply.value.message : reply.kind === "refusal" ? reply.message : "The server stopped answering.";
    button.replaceWith(h("p", { class: "problem" }, prose(cause ?? "It was not installed.")));
  };
  const button = h("button", { class: "primary", onclick: install }, `Install LLVM ${llvm}`);
  return button;
}

/** `what` starts a sentence, such as "Real lowering". */
export function obstacle(host: Host, reply: Exclude<Reply<unknown>, { kind: "answer" }>, what: string, llvm: string, retry: () => void): Child {
  const again = h("button", { onclick: retry }, "Try again");
  if (reply.kind === "no-server") {
    const advice = isStatic()
      ? `Start one with \`ptx-explorer serve --allow-origin ${location.origin}\`, and give its address under Server, at the top.`
      : "Start one with `ptx-explorer serve`, and open the address that it prints.";
    return h("div", { class: "callout" }, h("p", {}, prose(`${what} needs the server. ${advice}`)), again);
  }
  const lacksLlvm = reply.code === "not-installed" && reply.message.startsWith("LLVM");
  return h("div", { class: "callout warn" }, h("p", {}, prose(reply.message)), lacksLlvm ? installButton(host, llvm, retry) : again);
}
