// The simulator, in a Web Worker of its own so that a run can be stopped.
// `app/worker/src/lib.rs` describes the messages.

import { type Bridge, type Facts, siteFile } from "../host";

export const STOPPED = "The run was stopped.";
const LOST = "The simulator could not be loaded, or ran out of memory.";

class WorkerConnection {
  private readonly worker: Worker;
  private readonly waiting: ((answer: string[]) => void)[] = [];
  private readonly ready = this.next();
  /** Why it ended, once it has. */
  ending: string | null = null;
  release: { llvm: string; opened: Promise<unknown> } | null = null;

  constructor() {
    this.worker = new Worker(siteFile("worker.js"), { type: "module" });
    this.worker.addEventListener("message", (event: MessageEvent<string[]>) => this.waiting.shift()?.(event.data));
    this.worker.addEventListener("error", () => this.end(LOST));
  }

  private async next(): Promise<string> {
    const [status, text = ""] = await new Promise<string[]>((resolve) => this.waiting.push(resolve));
    if (status !== "ok") throw text;
    return text;
  }

  async ask(request: string[]): Promise<string> {
    await this.ready;
    if (this.ending) throw this.ending;
    this.worker.postMessage(request, []);
    return this.next();
  }

  end(why: string): void {
    this.ending = why;
    this.worker.terminate();
    for (const resolve of this.waiting.splice(0)) resolve(["error", why]);
  }
}

/** Starts its worker with the first question, and again after a stop. Rejects with a message for the user. */
export class Simulator {
  private running: WorkerConnection | null = null;

  constructor(private readonly bridge: Bridge) {}

  private get connection(): WorkerConnection {
    if (!this.running || this.running.ending) this.running = new WorkerConnection();
    return this.running;
  }

  /** For what needs no release: the answer's JSON. */
  text(...request: string[]): Promise<string> {
    return this.connection.ask(request);
  }

  async ask<T>(...request: string[]): Promise<T> {
    return JSON.parse(await this.text(...request)) as T;
  }

  /** With the target, the seed, the thread and the step of a link. */
  async run<T>(verb: string, link: URLSearchParams, ...rest: string[]): Promise<T> {
    const { connection } = this;
    const llvm = link.get("llvm") ?? "";
    if (connection.release?.llvm !== llvm) {
      const { newest } = JSON.parse(this.bridge.facts()) as Facts;
      const listed = JSON.stringify([...new Set([llvm, newest])].map((release) => ({ llvm: release, version: "" })));
      connection.release = { llvm, opened: this.bridge.imported(llvm).then((text) => connection.ask(["open", listed, ...(text ? [text] : [])])) };
    }
    try {
      await connection.release.opened;
    } catch (message) {
      connection.release = null;
      throw message;
    }
    const fragment = [...link].map((field) => field.map(encodeURIComponent).join("=")).join("&");
    return JSON.parse(await connection.ask([verb, fragment, ...rest])) as T;
  }

  stop(): void {
    this.running?.end(STOPPED);
  }
}
