import init from "./pkg/app.js";
await init();

// An exported site, which has no folder for its build, stores itself once it has been shown.
if (!document.querySelector("meta[name=files]").content) {
  setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(console.warn), 1000);
}
