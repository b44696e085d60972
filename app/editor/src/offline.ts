// The service worker of an exported site. It stores every file at the first visit, and answers
// from that store from then on. `ptx-explorer export` writes the script that starts it.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Asking extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  /** The hash changes with any file. */
  site: { hash: string; files: string[] };
  registration: { scope: string };
  clients: { claim(): Promise<void> };
};

const root = worker.registration.scope;
const family = `ptx-explorer-site-1 ${root} `;
const store = family + worker.site.hash;

async function keepAll(): Promise<void> {
  const requests = worker.site.files.map((file) => new Request(root + file, { cache: "no-cache" }));
  await (await caches.open(store)).addAll(requests);
}

/** No page of an older export is open any more. */
async function takeOver(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(family) && name !== store);
  await Promise.all([...outdated.map((name) => caches.delete(name)), worker.clients.claim()]);
}

async function answer(request: Request, file: string): Promise<Response> {
  const kept = await caches.match(root + file, { cacheName: store, ignoreVary: true });
  // A host may have sent `index.html` on to its folder, and no page opens from a redirected answer.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

addEventListener("install", (event) => (event as Lasting).waitUntil(keepAll()));
addEventListener("activate", (event) => (event as Lasting).waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event as Asking;
  const file = request.url.slice(root.length).replace(/[?#].*/, "") || "index.html";
  const isOurs = request.method === "GET" && request.url.startsWith(root) && worker.site.files.includes(file);
  if (isOurs) (event as Asking).respondWith(answer(request, file));
});
