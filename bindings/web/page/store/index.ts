// All that the page keeps across reloads.
import { Part, stored, trouble, Work } from "./part.js";
import * as schemas from "./schemas.js";
import { fromVersion1, VERSION_1_KEY, type Parts } from "./version1.js";

function olderWork(): Parts {
  try {
    return fromVersion1(JSON.parse(stored(VERSION_1_KEY) ?? "{}"));
  } catch {
    trouble.unread.add(VERSION_1_KEY);
    return {};
  }
}

const { puzzle, ...older } = olderWork();

export const store = {
  sudoku: new Work("sudoku", schemas.Sudoku, older.sudoku),
  tilings: new Work(
    "tilings",
    schemas.Tilings,
    puzzle && { grid: puzzle.grid, [puzzle.grid]: puzzle },
  ),
  problem: new Work("problem", schemas.Problem, older.problem),
  view: new Part("view", schemas.View, older.view),
  sudokuSettings: new Part("sudokuSettings", schemas.SudokuSettings),
  tilingResults: new Part("tilingResults", schemas.TilingResults),
  watch: new Part("watch", schemas.WatchSettings),
  compare: new Part("compare", schemas.CompareSettings),
};

/** The work that the current tab edits. */
export function currentWork(): (typeof store)["sudoku" | "tilings" | "problem"] | undefined {
  const { tab } = store.view.value;
  return tab === "watch" || tab === "compare" ? undefined : store[tab];
}
