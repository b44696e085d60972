// The Share dialog: the link, Markdown for a review, the command line, and a short link.

import { addressForm } from "../address";
import { type Child, checkbox, copyButton, download, fill, h, latest, prose } from "../dom";
import { type Bridge, type Guest, Host } from "../host";
import { defaults, offered, type RecordKey } from "../recorded";

/** GitHub takes no longer comment, and Chromium opens no longer address. */
const LONGEST_COMMENT = 65_536;
const LONGEST_ADDRESS = 2 << 20;

interface Shared {
  fragment: string;
  markdown: string;
  command: string | null;
  files: [string, string][];
}

interface ShortLink {
  id: string;
  url: string | null;
}

/** For as long as the page is open. */
let carriesResults = true;

const isLocal = (address: string): boolean => /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(new URL(address).hostname);

/** A text to pass on. */
class Offer {
  readonly copy: HTMLElement;
  readonly element: HTMLElement;
  readonly remarks = h("div", { class: "remarks" });
  private readonly code: HTMLElement;
  text = "";

  constructor(id: string, title: string, what: string) {
    this.copy = copyButton(what, () => this.text);
    this.code = h("code", { id: `share-${id}`, tabindex: 0, role: "group", "aria-label": title });
    this.element = h("section", {}, h("div", { class: "bar" }, h("h2", {}, title), this.copy), this.code, this.remarks);
  }

  /** `null` while it is being made. */
  show(text: string | null, waiting = "Reading every release…"): void {
    this.text = text ?? "";
    this.code.classList.toggle("waiting", text === null);
    this.copy.toggleAttribute("disabled", text === null);
    this.code.textContent = text ?? waiting;
  }
}

class Share {
  private readonly link = new Offer("link", "Link", "the link");
  private readonly markdown = new Offer("markdown", "Markdown for a review", "the Markdown");
  private readonly command = new Offer("command", "The same in a terminal", "the command");
  private readonly short = new Offer("short", "Short link", "the short link");
  private readonly offers = h("div");
  private readonly warning = h("div", { role: "status" });
  private hasCopied = false;

  constructor(element: HTMLElement, private readonly host: Host) {
    const form = addressForm("publicUrl", "Public address of this page", "https://ptx.example.org/", () => this.update(null));
    fill(element, this.warning, this.offers, form);
  }

  /** The link with the results that are on the screen, and with none. */
  private fields(): [URLSearchParams, URLSearchParams] {
    const { version, exact, lowered } = this.host.facts();
    const shown = new URLSearchParams(this.host.link);
    for (const [key, value] of defaults) if (!shown.get(key)) shown.set(key, value);
    shown.set("exact", exact);
    const results: [RecordKey, unknown][] = [["rec.lower", lowered], ...offered];
    for (const [key, result] of results) if (result) shown.set(key, JSON.stringify({ by: version, result }));
    return [shown, new URLSearchParams([...shown].filter(([key]) => !key.startsWith("rec.")))];
  }

  private showLink(page: string, fragment: string, hasResults: boolean): void {
    const address = page + fragment;
    this.link.show(address);
    const carry = (isOn: boolean): void => {
      carriesResults = isOn;
      this.update(null);
    };
    const lacksModule = this.host.get("view") === "workbench" && this.host.get("w.ir") === null;
    const advice = address.length > LONGEST_ADDRESS ? "too long for a browser to open" : address.length > LONGEST_COMMENT && "too long for a comment on GitHub";
    fill(this.link.remarks,
      hasResults && checkbox("Carry the result, for readers with no server", carriesResults, carry),
      fragment.length > 300 && h("span", { class: advice ? "problem" : "label" }, `${address.length.toLocaleString("en")} characters${advice ? `: ${advice}` : ""}`),
      lacksModule && h("span", { class: "problem" }, "The module is too long for a link, which holds only the settings."),
    );
    this.short.show(null, "The server keeps the link under a short name, with a title that chat tools show.");
    fill(this.short.remarks, h("button", { onclick: () => void this.shorten(fragment) }, "Make a short link"));
    if (!this.hasCopied) this.link.copy.click();
    this.hasCopied = true;
  }

  private async shorten(link: string): Promise<void> {
    const reply = await this.host.call<ShortLink>("api/links", { link });
    if (!this.link.text.endsWith(link)) return;
    if (reply.kind !== "answer") return this.short.show(null, `No short link was made: ${reply.kind === "refusal" ? reply.message : "the server did not answer"}.`);
    const address = reply.value.url ?? new URL(`${this.host.facts().server}s/${reply.value.id}`, location.href).href;
    this.short.show(address);
    this.short.copy.click();
    this.short.copy.focus();
    fill(this.short.remarks, isLocal(address) && h("span", { class: "label" }, "It opens on this machine alone."));
  }

  readonly update = latest<null>(async (_, isCurrent) => {
    const facts = this.host.facts();
    const page = facts.public_url;
    const isUnset = isLocal(page);
    const order: Child[] = (isUnset ? [this.markdown, this.link] : [this.link, this.markdown]).map((offer) => offer.element);
    if (this.offers.firstChild !== order[0]) fill(this.offers, order, this.command.element, facts.has_server && this.short.element);
    fill(this.warning, isUnset && h("p", { class: "callout warn" }, prose("No public address is set, so this link opens on your machine alone. A colleague can read the Markdown, or give the link to `ptx-explorer link open`.")));

    const [shown, bare] = this.fields();
    const [sent, hasResults] = [`#${carriesResults ? shown : bare}`, shown.size > bare.size];
    // Only the worker has the records of one's own LLVM, and it may take a moment to start.
    const releases = [...["llvm", "from", "to"].map((key) => shown.get(key)), new URLSearchParams(shown.get("w.base") ?? "").get("llvm")];
    const needsRecords = releases.some((llvm) => llvm !== null && !/^\d+$/.test(llvm));
    if (needsRecords) this.link.show(null);
    else this.showLink(page, this.host.seal(sent), hasResults);
    for (const offer of [this.markdown, this.command]) offer.show(null);
    try {
      const { fragment, markdown, command, files } = await this.host.ask<Shared>("share", `#${shown}`, sent, page);
      if (!isCurrent()) return;
      if (needsRecords) this.showLink(page, fragment, hasResults);
      this.markdown.show(markdown);
      this.command.show(command);
      this.command.element.hidden = command === null;
      fill(this.command.remarks, files.map(([name, text]) => h("button", { class: "link", onclick: () => download(name, text) }, `Save ${name}`)));
    } catch (message) {
      for (const offer of needsRecords ? [this.link, this.markdown, this.command] : [this.markdown, this.command]) offer.show(null, String(message));
    }
  });
}

export async function mount(element: HTMLElement, bridge: Bridge): Promise<Guest> {
  const host = new Host(bridge);
  const share = new Share(element, host);
  let shown = "";
  return {
    show(fragment) {
      host.arrive(fragment);
      if (fragment !== shown) share.update(null);
      shown = fragment;
    },
    stop() {},
  };
}
