// A search on the grid of a Sudoku, with its options as pencil marks.
import { html, type TemplateResult } from "lit-html";
import type { SudokuGrid } from "../../pkg/index.js";
import { cellName, frame, pencil, placeOf } from "../sudoku/frame.js";
import type { Look } from "./position.js";
import { itemTone, type Scene } from "./scenes.js";

export function sudokuScene(grid: SudokuGrid): Scene {
  return {
    draw(position) {
      const marked = new Set(position.optionsOfItem.flatMap(({ cells }) => cells));
      const looks = grid.cells.map(() => new Map<string, Look>());
      position.matrix.options.forEach(({ label, cells: [cell = -1] }, option) =>
        looks[cell]?.set(label, position.look(option)),
      );
      const cell = (own: Map<string, Look>, at: number): TemplateResult => {
        const [taken, look = ""] =
          [...own].find(([, it]) => it === "taken" || it === "trying") ?? [];
        const given = grid.symbols[(grid.cells[at] ?? 0) - 1];
        const digit = given ?? taken;
        const kind = digit === undefined ? "pencil" : given === undefined ? "derived" : "";
        return html`<div
          class="${kind} ${look} ${marked.has(at) ? itemTone(position) : ""}"
          style=${placeOf(grid, at)}
        >
          ${digit ?? pencil(grid, (it) => own.get(grid.symbols[it - 1] ?? "") ?? "gone")}
        </div>`;
      };
      return frame(grid, "img", looks.map(cell));
    },
    name({ matrix }, option) {
      const [label = "", cell] = [matrix.options[option]?.label, matrix.options[option]?.cells[0]];
      return cell === undefined ? `“${label}”` : `${label} in ${cellName(grid, cell)}`;
    },
  };
}
