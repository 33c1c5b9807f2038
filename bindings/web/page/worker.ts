// Runs the library off the page's thread, one call at a time.
import * as library from "../pkg/index.js";
import type { Progress, Settings, Source, Step } from "../pkg/index.js";

const OUT_OF_MEMORY = "The browser ran out of memory for this problem. The command can take more.";

let steps: Iterator<Step, void> | undefined;

const calls = {
  ...library,
  startTrace(source: Source, settings: Settings): void {
    steps?.return?.();
    steps = library.trace(source, settings);
  },
  nextSteps(count: number): Step[] {
    // A worker that replaces a stopped one must not pass for a search that is over.
    if (!steps)
      throw new library.ExcoverError({ message: "the search was stopped; restart it", line: null });
    const made: Step[] = [];
    while (made.length < count) {
      const next = steps.next();
      if (next.done) break;
      made.push(next.value);
    }
    return made;
  },
};

export type Calls = Omit<typeof calls, "ExcoverError" | "trace" | "load">;

export interface Request {
  name: keyof Calls;
  args: unknown[];
  /** Whether the last argument is the settings, to which listeners are added here. */
  isHeard: boolean;
}

export type Reply =
  | { progress: Progress }
  | { answer: unknown }
  | { isUnloaded: true }
  | { error: string; line: number | null; isFatal: boolean };

const reply = (message: Reply): void => postMessage(message);
const listeners: Settings = {
  onProgress: (progress) => reply({ progress }),
  // The page shows the warnings when it reads a problem.
  onWarning: () => undefined,
};

function serve({ name, args, isHeard }: Request): Reply {
  if (isHeard) args.push({ ...(args.pop() as Settings), ...listeners });
  try {
    return { answer: (calls[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof library.ExcoverError)
      return { error: error.message, line: error.line, isFatal: false };
    // A failed allocation is the only trap that the module has: a panic throws a plain error.
    const isFull = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    return { error: isFull ? OUT_OF_MEMORY : String(error), line: null, isFatal: true };
  }
}

const loading = library.load().then(
  () => true,
  () => false,
);

onmessage = ({ data }: MessageEvent<Request>) => {
  void loading.then((isLoaded) => reply(isLoaded ? serve(data) : { isUnloaded: true }));
};
