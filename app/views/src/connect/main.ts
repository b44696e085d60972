// The Server dialog of a static site: which server lowers for it, and runs its kernels.

import { addressForm } from "../address";
import { fill, h, latest, prose } from "../dom";
import { type Bridge, type Guest, Host } from "../host";
import { set, setting } from "../settings";

export async function mount(element: HTMLElement, bridge: Bridge): Promise<Guest> {
  const host = new Host(bridge);
  const status = h("div", { id: "connection", role: "status" });
  const check = latest<string | null>(async (server, isCurrent) => {
    fill(status, h("p", { class: "callout" }, server ? `Asking ${server}…` : "No server is set."));
    host.reconnect();
    if (!server) return;
    const reply = await host.call<{ version: string }>("api/health");
    if (!isCurrent()) return;
    // A browser does not tell a page whether it was refused or not heard.
    const cause = reply.kind === "refusal" ? reply.message : "it is not running, or it was started without this `--allow-origin`";
    fill(status, reply.kind === "answer"
      ? h("p", { class: "callout good" }, `Connected to PTX Explorer ${reply.value.version} at ${server}`)
      : h("p", { class: "callout bad" }, prose(`No answer from ${server}: ${cause}.`)));
  });
  const changed = (): void => {
    set("token", null);
    check(setting("server"));
  };
  fill(element,
    h("div", { class: "bar" }, h("h2", {}, "Your own server")),
    h("p", { class: "remarks" }, "This site answers from its data alone. For real lowering, GPU runs and short links, start a server that allows it:"),
    h("code", {}, `ptx-explorer serve --allow-origin ${location.origin}`),
    addressForm("server", "Address of the server", "http://127.0.0.1:7890/", changed),
    status,
  );
  check(setting("server"));
  return { show() {}, stop() {} };
}
