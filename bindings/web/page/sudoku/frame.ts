// Lays out the cells of any Sudoku, and draws its regions, cages and thermometers over them.
import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Cell, SudokuGrid } from "../../pkg/index.js";
import { area, border, centre, pick } from "../tilings/geometry.js";

/** How far a cage's outline lies within its cells. */
const INSET = 0.08;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
] as const;

export function squares({ places }: SudokuGrid): Cell[] {
  return places.map(([y, x]) => ({
    at: [0, y, x],
    corners: [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ],
  }));
}

export function cellName({ places }: SudokuGrid, cell: number): string {
  const [row, column] = places[cell] ?? [0, 0];
  return `row ${row + 1}, column ${column + 1}`;
}

export function placeOf({ places }: SudokuGrid, cell: number): string {
  const [row, column] = places[cell] ?? [0, 0];
  return `grid-area: ${row + 1} / ${column + 1}`;
}

function cage(cells: Cell[], sum: number): SVGTemplateResult {
  const has = (x: number, y: number): boolean => cells.some(({ at }) => at[2] === x && at[1] === y);
  const sides = cells.flatMap(({ at: [, y, x] }) =>
    DIRECTIONS.filter(([dx, dy]) => !has(x + dx, y + dy)).map(([dx, dy]) => {
      // An end stops short at an outer corner, and reaches on at an inner one.
      const end = (way: 1 | -1): string => {
        const [ax, ay] = [way * dy, way * dx];
        const reach =
          0.5 + (!has(x + ax, y + ay) ? -INSET : has(x + ax + dx, y + ay + dy) ? INSET : 0);
        return `${x + 0.5 + dx * (0.5 - INSET) + ax * reach} ${y + 0.5 + dy * (0.5 - INSET) + ay * reach}`;
      };
      return `M${end(-1)}L${end(1)}`;
    }),
  );
  const [, y = 0, x = 0] = cells[0]?.at ?? [];
  return svg`<path class="cage" d=${sides.join("")} /><text x=${x + 0.06} y=${y + 0.28}>${sum}</text>`;
}

function thermometer(cells: Cell[]): SVGTemplateResult {
  const points = cells.map(centre);
  const [x, y] = points[0] ?? [0, 0];
  return svg`<g class="thermometer"><circle cx=${x} cy=${y} r="0.36" /><polyline points=${points.join(" ")} /></g>`;
}

function lines(grid: SudokuGrid): SVGTemplateResult {
  const all = squares(grid);
  const outlines = [all, ...grid.regions.map((cells) => pick(all, cells))].map(border);
  return svg`<path class="shaded" d=${area(pick(all, grid.shaded))} />
    ${grid.thermometers.map((cells) => thermometer(pick(all, cells)))}
    <path class="thin" d=${area(all)} /><path class="thick" d=${outlines.join("")} />
    ${grid.cages.map(({ cells, sum }) =>
      cage(
        pick(
          all,
          cells.toSorted((a, b) => a - b),
        ),
        sum,
      ),
    )}`;
}

/** Each of `cells` has the style that `placeOf` gives. */
export function frame(
  grid: SudokuGrid,
  role: "group" | "img",
  cells: TemplateResult[],
): TemplateResult {
  const side = 1 + Math.max(...grid.places.flat());
  const marks = Math.ceil(Math.sqrt(grid.side));
  return html`<div
    class="sudoku-grid subject"
    role=${role}
    aria-label="The Sudoku"
    style="--side: ${side}; --marks: ${marks}"
  >
    ${cells}
    <svg aria-hidden="true" viewBox="0 0 ${side} ${side}">${guard([grid], () => lines(grid))}</svg>
  </div>`;
}

/** A cell's candidates, each in its own place, and with the class that `look` gives it. */
export function pencil(grid: SudokuGrid, look: (digit: number) => string): TemplateResult[] {
  return grid.symbols.map((symbol, index) => html`<i class=${look(index + 1)}>${symbol}</i>`);
}
