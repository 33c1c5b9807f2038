import { call, withWarnings } from "./native-call.js";
import { BASIC, nativePuzzle, nativeSettings, TUNING } from "./requests.js";
import type { Cell, Distinct, Givens, Grid, Refutation, Settings } from "./types.js";
import type { Tiling, TilingParts, TilingPuzzle } from "./types.js";

export type TilingSettings = Omit<Settings, keyof Givens> & Distinct;

function search(puzzle: TilingPuzzle, settings: TilingSettings): object {
  return {
    puzzle: nativePuzzle(puzzle),
    settings: nativeSettings("a tiling", settings, [...BASIC, ...TUNING, "distinct"]),
    distinct: settings.distinct ?? false,
  };
}

/** Up to `limit` tilings. */
export function tilings(puzzle: TilingPuzzle, limit = 1, settings: TilingSettings = {}): Tiling[] {
  const list = { ...search(puzzle, settings), limit };
  return call({ tiling: { list } }, settings) as Tiling[];
}

export function countTilings(puzzle: TilingPuzzle, settings: TilingSettings = {}): bigint {
  const count = search(puzzle, settings);
  return BigInt(call({ tiling: { count } }, settings) as string);
}

/** An argument that there is no tiling, if one turns up in a few seconds. */
export function whyNoTiling(puzzle: TilingPuzzle): Refutation | null {
  return call({ tiling: { why: nativePuzzle(puzzle) } }) as Refutation | null;
}

/** The board and the pieces as polygons. */
export function tilingParts(puzzle: TilingPuzzle): TilingParts {
  return withWarnings({ tiling: { parts: nativePuzzle(puzzle) } }) as TilingParts;
}

/** The cells of an empty drawing with so many rows and columns. */
export function blankCells(grid: Grid, rows: number, columns: number): Cell[] {
  return call({ tiling: { canvas: { grid, rows, columns } } }) as Cell[];
}
