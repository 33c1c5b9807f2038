// The page's end of a worker.
import type { Progress } from "../pkg/index.js";
import type { Calls, Reply, Request } from "./worker.js";

export class Failure extends Error {
  constructor(
    message: string,
    readonly line: number | null = null,
  ) {
    super(message);
  }
}

export class LoadFailure extends Failure {
  constructor() {
    super("The solver could not be loaded. Check the connection.");
  }
}

export class Stopped extends Error {}

interface Waiting {
  resolve: (answer: never) => void;
  reject: (error: Error) => void;
}

/** The calls that end with settings, and report their progress. */
const LONG = [
  "check",
  "solve",
  "count",
  "countByCost",
  "prove",
  "best",
  "comparison",
  "tilings",
  "countTilings",
];

export class Client {
  #worker: Worker | undefined;
  #waiting: Waiting[] = [];

  constructor(private readonly onProgress?: (progress: Progress) => void) {}

  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const request: Request = { name, args, isHeard: LONG.includes(name) };
    (this.#worker ??= this.#start()).postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends the calls that are under way. A busy worker reads no message, so it is replaced. */
  stop(reason: Error = new Stopped()): void {
    if (this.#waiting.length === 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start(): Worker {
    const worker = new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop(new LoadFailure());
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.onProgress?.(data.progress);
      else if ("answer" in data) this.#waiting.shift()?.resolve(data.answer as never);
      else if ("isUnloaded" in data) this.stop(new LoadFailure());
      else if (data.isFatal) this.stop(new Failure(data.error));
      else this.#waiting.shift()?.reject(new Failure(data.error, data.line));
    };
    return worker;
  }
}
