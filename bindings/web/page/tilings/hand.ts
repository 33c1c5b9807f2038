// A piece in the user's hand, and where it can go.
import type { Cell, Matrix, PlacedPiece } from "../../pkg/index.js";
import { centre, distance, mean, pick, pose } from "./geometry.js";

export class Hand {
  /** The piece's placements, grouped by the way it is turned. */
  readonly #poses: number[][][];
  #turn = 0;

  constructor(
    readonly name: string,
    private readonly board: Cell[],
    { options }: Matrix,
  ) {
    const poses = new Map<string, number[][]>();
    for (const { cells } of options.filter(({ label }) => label === name)) {
      const key = pose(pick(board, cells));
      (poses.get(key) ?? poses.set(key, []).get(key))?.push(cells);
    }
    this.#poses = [...poses.values()];
  }

  get fits(): boolean {
    return this.#poses.length > 0;
  }

  /** The piece as it is turned now. */
  get cells(): Cell[] {
    return pick(this.board, this.#poses[this.#turn]?.[0] ?? []);
  }

  turn(): void {
    this.#turn = (this.#turn + 1) % this.#poses.length;
  }

  /** The placement that covers a cell most centrally, as the piece is turned now. */
  over(cell: number): PlacedPiece | undefined {
    const middle = (cells: number[]): [number, number] => mean(pick(this.board, cells).map(centre));
    const offset = (cells: number[]): number => distance(middle(cells), middle([cell]));
    const covering = this.#poses[this.#turn]?.filter((cells) => cells.includes(cell)) ?? [];
    const [cells] = covering.sort((a, b) => offset(a) - offset(b));
    return cells && { name: this.name, cells };
  }
}
