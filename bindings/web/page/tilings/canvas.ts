// The canvases on which the cells of the board, or of a new piece, are switched on and off.
import type { TemplateResult } from "lit-html";
import type { Cell, Grid } from "../../pkg/index.js";
import { Failure, type Client } from "../client.js";
import { store } from "../store/index.js";
import { drawingOf } from "./drawing.js";
import { figure, lettering, shape, type Pointer } from "./figure.js";
import { change, puzzle } from "./puzzle.js";

const LARGEST_BOARD = 60;
const [BOARD_ROWS, PIECE_ROWS] = [9, 5];

const place = ({ at: [, row, column] }: Cell): string => `${row},${column}`;
const columnsFor = (grid: Grid, rows: number): number => (grid === "square" ? 1 : 2) * (rows + 2);

let strokes = 0;

export abstract class Canvas implements Pointer {
  at: number | undefined;
  readonly grid = puzzle().grid;
  #isAdding = true;

  protected constructor(protected readonly cells: Cell[]) {}

  /** The cells that are on, in reading order. */
  abstract get drawn(): Cell[];

  /** Changes with the same `stroke` are undone together. */
  protected abstract record(drawn: Cell[], stroke?: string): void;

  /** False once something else has changed what it shows. */
  get isCurrent(): boolean {
    return this.grid === puzzle().grid;
  }

  choose(index: number): void {
    strokes += 1;
    this.#isAdding = !this.drawn.some((cell) => cell.at === this.cells[index]?.at);
    this.drag([index]);
  }

  drag(indices: number[]): void {
    const before = new Map(this.drawn.map((cell) => [cell.at, cell]));
    const drawn = this.cells.flatMap((cell, index) => {
      const isOn = indices.includes(index) ? this.#isAdding : before.has(cell.at);
      return isOn ? (before.get(cell.at) ?? cell) : [];
    });
    if (drawn.length !== before.size) this.record(drawn, `stroke ${strokes}`);
  }

  clear(): void {
    this.record([]);
  }

  view(): TemplateResult {
    const labels = this.drawn.flatMap((cell) => (cell.label ? lettering(cell, cell.label) : []));
    return figure("Canvas", this.cells, [shape(this.drawn, "drawn"), labels], this);
  }
}

export class PieceCanvas extends Canvas {
  static async open(client: Client): Promise<Canvas> {
    const { grid } = puzzle();
    return new PieceCanvas(
      await client.call("blankCells", grid, PIECE_ROWS, columnsFor(grid, PIECE_ROWS)),
    );
  }

  get drawn(): Cell[] {
    return this.cells.filter((cell) => store.tilings.value.sketch.includes(place(cell)));
  }

  protected record(drawn: Cell[], stroke?: string): void {
    store.tilings.set({ sketch: drawn.map(place) }, stroke);
  }
}

export class BoardCanvas extends Canvas {
  /** Where each board that it has shown lies on it, so that undoing leaves the cells in place. */
  readonly #boards = new Map<string, Cell[]>();

  /** A canvas with room around `start`, the cells of the board whose text is `text`. */
  static async open(client: Client, text: string, start: Cell[]): Promise<Canvas> {
    if (start.some(({ at }) => at[0] > 0 || Math.max(...at) > LARGEST_BOARD))
      throw new Failure("This board is too large to draw, or has layers. Change it as text.");
    const { grid } = puzzle();
    // The canvas has hexagons only where row and column add up to an even number.
    const shift = grid === "hex" && start.some(({ at }) => (at[1] + at[2]) % 2 === 1) ? 2 : 1;
    const moved = start.map((it): Cell => ({ ...it, at: [0, it.at[1] + 1, it.at[2] + shift] }));
    const end = (axis: 1 | 2): number => Math.max(0, ...moved.map(({ at }) => at[axis] + 2));
    const size = [
      Math.max(end(1), BOARD_ROWS),
      Math.max(end(2) + 1, columnsFor(grid, BOARD_ROWS)),
    ] as const;
    const canvas = new BoardCanvas(await client.call("blankCells", grid, ...size));
    const labels = new Map(moved.map((cell) => [place(cell), cell.label]));
    const drawn = canvas.cells.filter((cell) => labels.has(place(cell)));
    canvas.#boards.set(
      text,
      drawn.map((cell) => ({ ...cell, label: labels.get(place(cell)) })),
    );
    return canvas;
  }

  override get isCurrent(): boolean {
    return super.isCurrent && this.#boards.has(puzzle().board);
  }

  get drawn(): Cell[] {
    return this.#boards.get(puzzle().board) ?? [];
  }

  /** Placed pieces stay where they are, unless one of their cells goes. */
  protected record(drawn: Cell[], stroke?: string): void {
    const numbers = new Map(drawn.map((cell, number) => [cell, number]));
    const renumbered = this.drawn.map((cell) => numbers.get(cell) ?? -1);
    const placed = puzzle()
      .placed.map(({ name, cells }) => ({ name, cells: cells.map((it) => renumbered[it] ?? -1) }))
      .filter(({ cells }) => !cells.includes(-1));
    const board = drawingOf(this.grid, drawn, "");
    this.#boards.set(board, drawn);
    change({ board, placed }, stroke);
  }
}
