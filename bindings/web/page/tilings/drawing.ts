// Cells as the text from which the library reads them.
import type { Cell, Grid } from "../../pkg/index.js";

/** Every mark has the same width. `between` is the line that starts the next layer. */
export function drawingOf(grid: Grid, cells: Cell[], between: "" | "+"): string {
  const [first] = cells;
  if (!first) return "";
  const marks = new Map(cells.map(({ at, label }) => [String(at), label]));
  const width = Math.max(...cells.map(({ label }) => (label === undefined ? 0 : label.length + 1)));
  const range = (axis: 0 | 1 | 2): number[] => {
    const low = Math.min(...cells.map(({ at }) => at[axis]));
    const length = Math.max(...cells.map(({ at }) => at[axis])) - low + 1;
    return Array.from({ length }, (_, index) => low + index);
  };
  const mark = (layer: number, row: number, column: number): string => {
    const [at, isEven] = [String([layer, row, column]), (row + column) % 2 === 0];
    if (grid === "hex" && isEven !== ((first.at[1] + first.at[2]) % 2 === 0)) return " ";
    if (!marks.has(at)) return ".";
    return marks.get(at) ?? (grid !== "triangle" ? "#" : isEven ? "^" : "v");
  };
  const [rows, columns] = [range(1), range(2)];
  const line = (layer: number, row: number): string =>
    columns
      .map((column) => mark(layer, row, column).padEnd(width))
      .join("")
      .trimEnd();
  return range(0)
    .map((layer) => rows.map((row) => line(layer, row)).join("\n"))
    .join(`\n${between}\n`);
}
