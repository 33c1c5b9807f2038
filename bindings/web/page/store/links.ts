// Links that carry a problem after their `#`.
import * as v from "valibot";
import { store } from "./index.js";
import { Problem, Puzzle, Sudoku, View } from "./schemas.js";
import { fromVersion1 } from "./version1.js";

const PREFIX = "#share=";
const VERSION = 2;

const Link = v.object({
  view: View,
  sudoku: v.optional(Sudoku),
  puzzle: v.optional(Puzzle),
  problem: v.optional(Problem),
});

/** What a link to the current tab carries. */
export function linked(): v.InferOutput<typeof Link> {
  const view = store.view.value;
  const shown = view.tab === "watch" || view.tab === "compare" ? view.subject : view.tab;
  const tilings = store.tilings.value;
  return {
    view,
    sudoku: shown === "sudoku" ? store.sudoku.value : undefined,
    puzzle: shown === "tilings" ? tilings[tilings.grid] : undefined,
    problem: shown === "problem" ? store.problem.value : undefined,
  };
}

export async function link(): Promise<string> {
  const json = new Blob([JSON.stringify({ version: VERSION, ...linked() })]);
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + text, location.href).href;
}

async function unpack(text: string): Promise<{ version?: unknown }> {
  const bytes = Uint8Array.from(atob(decodeURIComponent(text)), (it) => it.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  // Through a `Response`, Firefox would report a damaged stream as an error of the page.
  const reader = json.pipeThrough(new TextDecoderStream()).getReader();
  let whole = "";
  for (let it = await reader.read(); !it.done; it = await reader.read()) whole += it.value;
  return JSON.parse(whole) as object;
}

/** Takes the problem out of the address, if it has one, and returns what to tell the user. */
export async function followLink(): Promise<string | undefined> {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  const text = location.hash.slice(PREFIX.length);
  // Otherwise a reload would undo the work that is done on the linked problem.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const json = await unpack(text);
    if ((json.version ?? VERSION) !== VERSION) return "This link needs a newer playground.";
    const content = json.version === undefined ? fromVersion1(json) : json;
    const { view, sudoku, puzzle, problem } = v.parse(Link, content);
    store.view.set(view);
    if (sudoku) store.sudoku.set(sudoku);
    if (puzzle) store.tilings.set({ grid: puzzle.grid, [puzzle.grid]: puzzle });
    if (problem) store.problem.set(problem);
    return undefined;
  } catch {
    return "This link is damaged. It may have been cut short.";
  }
}
