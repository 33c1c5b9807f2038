// New puzzles, and the controls that say what they are like.
import { html, type TemplateResult } from "lit-html";
import type { SudokuGrid, SudokuSetup } from "../../pkg/index.js";
import type { Client } from "../client.js";
import { checkbox, select } from "../controls.js";
import { store } from "../store/index.js";
import { DIFFICULTIES } from "../store/schemas.js";

const [SMALLEST, LARGEST] = [4, 25];
const SIDES = Array.from({ length: LARGEST - SMALLEST + 1 }, (_, index) => SMALLEST + index);
const SHAPES: Record<string, string> = {
  "": "as on the screen",
  ...Object.fromEntries(SIDES.map((side) => [`${side}x${side}`, `${side}x${side}`])),
  samurai: "Samurai",
};

/** An empty grid of the shape that is chosen, under the rules that are ticked. */
export function blank({ variants }: SudokuGrid): SudokuSetup {
  const { shape } = store.sudokuSettings.value;
  if (shape === "") return { ...store.sudoku.value.puzzle, cells: undefined, blank: true };
  return shape === "samurai" ? { samurai: true, variants } : { side: parseInt(shape), variants };
}

export function newPuzzles(client: Client, like: SudokuGrid, count: number): Promise<string[]> {
  const { difficulty, killer } = store.sudokuSettings.value;
  const seed = Math.floor(Math.random() * 2 ** 32);
  return client.call("makeSudokus", count, seed, difficulty, { like: blank(like), killer });
}

export function newPuzzleChoices(): TemplateResult {
  const { sudokuSettings: settings } = store;
  const { difficulty, shape, killer } = settings.value;
  return html`<div class="row">
    ${select("Grid", SHAPES, shape, (it) => settings.set({ shape: it }))}
    ${select("Difficulty", DIFFICULTIES, difficulty, (it) => settings.set({ difficulty: it }))}
    ${checkbox("Killer cages", killer, (it) => settings.set({ killer: it }))}
  </div>`;
}
