// The grid into which digits are typed, and the pad for those without a keyboard.
import { html, type TemplateResult } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { live } from "lit-html/directives/live.js";
import type { SudokuGrid } from "../../pkg/index.js";
import { redraw } from "../redraw.js";
import { store } from "../store/index.js";
import { MOVES, neighbour } from "../tilings/geometry.js";
import { sentence } from "../words.js";
import { cellName, frame, placeOf, squares } from "./frame.js";

let focused = 0;
/** The key before this one in the same cell, which may begin a number such as 12. */
let begun = "";

/** The store has a digit that was just typed before the library has read it. */
export function givens(grid: SudokuGrid): number[] {
  return store.sudoku.value.puzzle.cells ?? grid.cells;
}

export function setGivens(cells: number[]): void {
  store.sudoku.set({ puzzle: { ...store.sudoku.value.puzzle, cells } });
}

function write(grid: SudokuGrid, digit: number): void {
  setGivens(givens(grid).with(focused, digit));
}

function type(grid: SudokuGrid, key: string): void {
  const digitOf = (text: string): number =>
    1 + grid.symbols.findIndex((it) => it.toUpperCase() === text.toUpperCase());
  const digit = digitOf(begun + key) || digitOf(key);
  if (digit > 0 || /^[0. ]?$/.test(key)) write(grid, digit);
  begun = digitOf(begun + key) > 0 && begun !== "" ? "" : key;
}

function cellInput(grid: SudokuGrid, cell: number, solution?: number[]): TemplateResult {
  const given = givens(grid)[cell] ?? 0;
  const isClash = given !== 0 && grid.clashes.includes(cell);
  const typed = ({ data }: InputEvent): void => {
    type(grid, data?.trim() ?? "");
    redraw();
  };
  const pressed = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (move) document.getElementById(`cell${neighbour(squares(grid), cell, move)}`)?.focus();
    else if (event.key === "Backspace" || event.key === "Delete") write(grid, 0);
    else return;
    begun = "";
    event.preventDefault();
  };
  const entered = (): void => {
    [focused, begun] = [cell, ""];
    redraw();
  };
  return html`<input
    id="cell${cell}"
    inputmode="none"
    autocomplete="off"
    class=${classMap({ clash: isClash, derived: given === 0, current: cell === focused })}
    style=${placeOf(grid, cell)}
    aria-invalid=${isClash}
    aria-label=${sentence(cellName(grid, cell)).slice(0, -1)}
    tabindex=${cell === focused ? 0 : -1}
    .value=${live(grid.symbols[(given || (solution?.[cell] ?? 0)) - 1] ?? "")}
    @input=${typed}
    @keydown=${pressed}
    @focus=${entered}
  />`;
}

export function entryGrid(grid: SudokuGrid, solution?: number[]): TemplateResult {
  if (focused >= grid.cells.length) focused = 0;
  const key = (label: string, sign: string, digit: number): TemplateResult =>
    html`<button aria-label=${label} @click=${() => write(grid, digit)}>${sign}</button>`;
  return html`${frame(
      grid,
      "group",
      grid.cells.map((_, cell) => cellInput(grid, cell, solution)),
    )}
    <div class="pad">
      ${grid.symbols.map((symbol, index) => key(`Digit ${symbol}`, symbol, index + 1))}
      ${key("Erase", "⌫", 0)}
    </div>`;
}
