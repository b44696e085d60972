import init from "./pkg/worker.js";
await init();
