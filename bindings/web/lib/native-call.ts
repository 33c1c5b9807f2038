// Carries requests into the module, and answers, news and errors out of it.
import { loadNow } from "./load.js";
import { ask } from "./native.js";
import type { BasicSettings, Progress, Remark } from "./types.js";

/** Bad input, or a limit that was reached. */
export class ExcoverError extends Error {
  override name = "ExcoverError";
  /** The line of the input that is at fault, from 1. */
  readonly line: number | null;

  constructor({ message, line }: Remark) {
    super(message);
    this.line = line;
  }
}

export function refuse(message: string): never {
  throw new ExcoverError({ message, line: null });
}

const EXACT_NUMBERS = ["solutions", "cost", "bound"];
/** Where `Infinity` means that there is no limit. */
const LIMITS = ["timeout", "max"];

/** The library names a remedy by the command's flag. */
function inOwnTerms(message: string): string {
  return message
    .replace(/--from (\w+)/g, 'format: "$1"')
    .replace(
      /--cost-column ("[^"]*"|[^\s,;)]+)/g,
      (_, name: string) => `costColumn: "${name.replaceAll('"', "")}"`,
    )
    .replaceAll("--cost-column", "costColumn");
}

function parse(json: string): unknown {
  return JSON.parse(json, (key, value: unknown) => {
    if (typeof value !== "string") return value;
    if (key === "message") return inOwnTerms(value);
    return EXACT_NUMBERS.includes(key) && !value.includes(".") ? BigInt(value) : value;
  });
}

/** Refuses what JSON would turn into something else. */
export function stringify(request: unknown): string {
  return JSON.stringify(request, (key, value: unknown) => {
    const isLost =
      typeof value === "number" && !Number.isFinite(value) && !(value > 0 && LIMITS.includes(key));
    if (isLost) refuse(`${key}: ${value} is not a finite number`);
    if (value instanceof Map || value instanceof Set)
      refuse(`${key}: give an array or a plain object`);
    return value;
  });
}

export function entering<T>(enter: () => T): T {
  loadNow();
  try {
    return enter();
  } catch (thrown) {
    throw typeof thrown === "string" ? new ExcoverError(parse(thrown) as Remark) : thrown;
  }
}

function logWarning({ message }: Remark): void {
  console.warn(`excover: ${message}`);
}

export function hearing<T>(
  { onProgress, onWarning = logWarning }: BasicSettings,
  enter: (listener: (news: string) => void) => T,
): T {
  // An exception must not pass through the module, which could not clean up after it.
  const thrown: unknown[] = [];
  const listener = (json: string): void => {
    if (thrown.length > 0) return;
    try {
      const news = parse(json) as Progress | { warning: Remark };
      if ("warning" in news) onWarning(news.warning);
      else onProgress?.(news);
    } catch (error) {
      thrown.push(error);
    }
  };
  const answer = entering(() => enter(listener));
  if (thrown.length > 0) throw thrown[0];
  return answer;
}

export function call(request: object | string, listeners: BasicSettings = {}): unknown {
  return parse(hearing(listeners, (listener) => ask(stringify(request), listener)));
}

/** For an answer that describes the input, and so holds the warnings about it. */
export function withWarnings(request: object): unknown {
  const warnings: Remark[] = [];
  return { ...(call(request, { onWarning: (it) => warnings.push(it) }) as object), warnings };
}
