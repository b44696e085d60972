// What the user has set in this browser. `app/page/src/state/server.rs` reads it too.
// Each key ends with the version of its format.

const KEYS = {
  /** Where colleagues reach the page, with a closing slash. */
  publicUrl: "ptx-explorer-public-url-1",
  /** The server that a static site uses, likewise. */
  server: "ptx-explorer-server-1",
  /** For GPU runs on that server. It is forgotten with the tab. */
  token: "ptx-explorer-gpu-token-1",
};

type Setting = keyof typeof KEYS;

const storage = (name: Setting): Storage => (name === "token" ? sessionStorage : localStorage);

export function setting(name: Setting): string | null {
  try {
    return storage(name).getItem(KEYS[name]);
  } catch {
    return null;
  }
}

/** False if the browser forbids it. */
export function set(name: Setting, value: string | null): boolean {
  try {
    if (value === null) storage(name).removeItem(KEYS[name]);
    else storage(name).setItem(KEYS[name], value);
    return true;
  } catch {
    return false;
  }
}

/** The folder that a typed address names, to which a path or a fragment can be added. */
export function baseUrl(text: string): string | null {
  const url = URL.parse(text.trim());
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password) return null;
  return `${url.origin}${url.pathname.replace(/\/index\.html$/, "").replace(/\/*$/, "")}/`;
}

/** The page came from a file host, not from `ptx-explorer serve`. */
export function isStatic(): boolean {
  return !document.querySelector("meta[name=files]")?.getAttribute("content");
}
