// What a guest view is given by the page. `app/page/src/widgets/guest.rs` is the other side.

/** The page's functions. */
export interface Bridge {
  go(fragment: string, isStep: boolean): void;
  ask(request: string[]): Promise<string[]>;
  /** Gives whether the status was a success, and the body; `null` if nothing answered. */
  fetch(path: string, body?: string): Promise<[boolean, string] | null>;
  /** The registry file of a release that was dropped onto the page; `null` for any other. */
  imported(llvm: string): Promise<string | null>;
  /** `Facts`, as JSON. */
  facts(): string;
  /** The fragment as it is passed on: compressed, and with its sum. */
  seal(fragment: string): string;
  /** Another server was chosen. */
  reconnect(): void;
}

export interface Facts {
  /** Of PTX Explorer, and of the LLVM whose registry answers. */
  version: string;
  exact: string;
  /** The newest release that the host has. Its registry says what ptxas takes. */
  newest: string;
  /** The real lowering that Explore shows. */
  lowered: unknown;
  /** What the routes' paths go after: empty for the page's own server. */
  server: string;
  has_server: boolean;
  /** The open intrinsic takes and returns plain values. */
  has_plain_values: boolean;
  /** The address that links start with. */
  public_url: string;
}

/** What `mount`, which each `main.ts` exports, gives back. */
export interface Guest {
  /** Called at once, and after every change of the link. */
  show(fragment: string): void;
  stop(): void;
}

/** `core/protocol/src/link/key.rs` is the other side. */
export type Key =
  | "v" | "view" | "llvm" | "sm" | "ptx" | "name" | "overload" | "short-ptr" | "history" | "from" | "to" | "within" | "names" | "unread" | "q" | "family" | "works" | "as-asm" | "exact"
  | `w.${"ir" | "launch" | "lines" | "notes" | "opt" | "fma" | "in-memory" | "optimise" | "ftz" | "fast-math" | "strip-debug" | "libdevice" | "panes" | "base" | "base-ir"}`
  | `lab.${"run" | "lesson" | "ir" | "launch" | "seed" | "step" | "block" | "thread" | "tab" | "memory" | "as" | "columns" | "tool" | "map" | "corner" | "offsets" | "arg"}`
  | `rec.${"lower" | "inspect" | "compare" | "gpu"}`
  | `${"arg" | "lab.in" | "own"}.${string}`;

/** A change to the link's fields; `null` takes one out. */
export type Fields = Partial<Record<Key, string | null>>;

export type Reply<T> =
  | { kind: "answer"; value: T }
  | { kind: "refusal"; code: string; message: string }
  | { kind: "no-server" };

export class Host {
  /** The page's whole state. */
  link = new URLSearchParams();

  constructor(private readonly bridge: Bridge) {}

  arrive(fragment: string): void {
    this.link = new URLSearchParams(fragment.replace(/^#/, ""));
  }

  get(key: Key): string | null {
    return this.link.get(key);
  }

  isOn(key: Key): boolean {
    return this.link.get(key) === "1";
  }

  /** The back button undoes a step, and passes over a keystroke. */
  change(fields: Fields, kind: "step" | "keystroke" = "step"): void {
    const link = new URLSearchParams(this.link);
    for (const [key, value] of Object.entries(fields)) {
      if (value === null) link.delete(key);
      else if (value !== undefined) link.set(key, value);
    }
    this.link = link;
    this.bridge.go(`#${link}`, kind === "step");
  }

  facts(): Facts {
    return JSON.parse(this.bridge.facts()) as Facts;
  }

  seal(fragment: string): string {
    return this.bridge.seal(fragment);
  }

  reconnect(): void {
    this.bridge.reconnect();
  }

  /** Asks the Web Worker that holds every release. Rejects with a message for the user. */
  async ask<T>(...request: string[]): Promise<T> {
    const [json] = await this.bridge.ask(request);
    return JSON.parse(json ?? "null") as T;
  }

  /** A `GET`, or with a body a `POST`. */
  call<T>(path: string, body?: unknown): Promise<Reply<T>> {
    return this.send(path, body === undefined ? undefined : JSON.stringify(body));
  }

  /** The same, for a body that is JSON already. */
  async send<T>(path: string, json?: string): Promise<Reply<T>> {
    const reply = await this.bridge.fetch(path, json);
    try {
      const value: unknown = JSON.parse(reply?.[1] ?? "");
      if (reply?.[0]) return { kind: "answer", value: value as T };
      const { code, message } = value as { code?: string; message?: string };
      return code && message ? { kind: "refusal", code, message } : { kind: "no-server" };
    } catch {
      // A static host answers with a page of its own.
      return { kind: "no-server" };
    }
  }
}

/** The address of one of the page's own files. */
export function siteFile(path: string): string {
  return (document.querySelector("meta[name=files]")?.getAttribute("content") ?? "") + path;
}

/** Adds a guest's style sheet, once. `script` is its `import.meta.url`. */
export function addStyles(script: string): Promise<void> {
  const href = new URL("main.css", script).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return Promise.resolve();
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => {
    for (const event of ["load", "error"]) link.addEventListener(event, () => resolve());
  });
}
