// Builds elements. Text is always text, never markup.

export type Child = Node | string | number | false | null | undefined | Child[];

/** Attributes, and listeners under keys such as `onclick`. `true` is an empty attribute. */
export type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>;

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === null || child === undefined) return [];
    return typeof child === "number" ? String(child) : child;
  });
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), value);
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(key, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** Replaces an element's children. A control with a `data-key` keeps the focus. */
export function fill(element: Element, ...children: Child[]): void {
  const focused = element.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  element.replaceChildren(...nodes(children));
  if (focused) element.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus();
}

/** Text in which backquotes mark code. */
export function prose(text: string): Child {
  return text.split("`").map((part, at) => (at % 2 === 1 ? h("code", { class: "term" }, part) : part));
}

export function notice(text: string, ...buttons: Child[]): HTMLElement {
  return h("p", { class: "notice" }, h("span", {}, prose(text)), buttons);
}

export function checkbox(label: string, isOn: boolean, set: (isOn: boolean) => void, help?: string): HTMLElement {
  const input = h("input", { type: "checkbox", checked: isOn, "data-key": label, onchange: () => set(input.checked) });
  return h("label", { class: "switch", "aria-description": help }, input, label);
}

/** `options` are values with their labels. */
export function select(label: string, options: [string, string][], chosen: string, set: (value: string) => void): HTMLElement {
  const all = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const element = h("select", { "aria-label": label, "data-key": label, onchange: () => set(element.value) }, all);
  return element;
}

export function copyButton(what: string, text: () => string): HTMLElement {
  const say = (word: string): void => {
    button.textContent = word;
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      say("Copied");
    } catch {
      say("Not allowed");
    }
  };
  const button = h("button", { class: "quiet", "aria-label": `Copy ${what}`, onclick: copy }, "Copy");
  return button;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Runs `work` for the newest input alone: one that waits is dropped when another comes. */
export function latest<T>(work: (input: T, isCurrent: () => boolean) => Promise<void>): (input: T) => void {
  let waiting: [T] | null = null;
  let isBusy = false;
  const drain = async (): Promise<void> => {
    isBusy = true;
    try {
      while (waiting) {
        const [input] = waiting;
        waiting = null;
        await work(input, () => waiting === null);
      }
    } finally {
      isBusy = false;
    }
  };
  return (input) => {
    waiting = [input];
    if (!isBusy) void drain();
  };
}
