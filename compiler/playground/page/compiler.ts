// The page's way to the compiler, which runs in a worker.
import type { Service } from "../worker/service.js";

type Method = keyof Service;

interface Request {
  readonly method: Method;
  readonly args: unknown[];
  resolve(result: unknown): void;
  reject(failure: Error): void;
}

/** A request that nobody waits for any more gets this long to finish, since a new worker takes time to start too. */
const PATIENCE_MILLISECONDS = 1000;

/** One worker, started when it is first needed. It does one thing at a time, so slow work needs one of its own. */
export class Compiler {
  private worker: Worker | undefined;
  private running: Request | undefined;
  private readonly waiting = new Map<Method, Request>();
  private restart: ReturnType<typeof setTimeout> | undefined;

  /** A later request for the same method replaces this one, which then gives undefined. */
  ask<Name extends Method>(
    method: Name,
    ...args: Parameters<Service[Name]>
  ): Promise<ReturnType<Service[Name]> | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.get(method)?.resolve(undefined);
      this.waiting.set(method, { method, args, resolve, reject });
      if (!this.running) this.runNext();
      else if (this.running.method === method) {
        this.running.resolve(undefined);
        this.restart ??= setTimeout(() => this.stop(), PATIENCE_MILLISECONDS);
      }
    });
  }

  private runNext(): void {
    clearTimeout(this.restart);
    this.restart = undefined;
    [this.running] = this.waiting.values();
    if (!this.running) return;
    const { method, args } = this.running;
    this.waiting.delete(method);
    (this.worker ??= this.start()).postMessage({ method, args });
  }

  private start(): Worker {
    const worker = new Worker("worker.js");
    worker.addEventListener("message", ({ data }: MessageEvent<{ result?: unknown; failure?: string }>) => {
      if (worker !== this.worker) return;
      if (data.failure === undefined) this.running?.resolve(data.result);
      else this.running?.reject(new Error(`The compiler failed: ${data.failure}`));
      this.runNext();
    });
    worker.addEventListener("error", () => {
      this.running?.reject(new Error("The compiler could not start. Reload the page."));
      this.stop();
    });
    return worker;
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.runNext();
  }
}
