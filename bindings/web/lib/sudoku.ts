import { call, withWarnings } from "./native-call.js";
import { checkFields, nativeSudoku } from "./requests.js";
import type { Difficulty, Sudoku, SudokuAnswer, SudokuGrid, SudokuStep } from "./types.js";

export interface SudokuKind {
  /** A puzzle whose size, regions and variants the new ones have. Without it they are plain 9x9. */
  like?: Sudoku;
  /** Whether they get cages. */
  killer?: boolean;
}

/** Reads one puzzle, and tells all that it takes to draw it. */
export function readSudoku(puzzle: Sudoku): SudokuGrid {
  return withWarnings({ sudoku: { read: nativeSudoku(puzzle) } }) as SudokuGrid;
}

/** Solves a puzzle, and tells whether its solution is unique and how hard it is to find by hand. */
export function solveSudoku(puzzle: Sudoku): SudokuAnswer {
  return call({ sudoku: { solve: nativeSudoku(puzzle) } }) as SudokuAnswer;
}

/** The steps by which a player solves a puzzle that has one solution. */
export function explainSudoku(puzzle: Sudoku): SudokuStep[] {
  return call({ sudoku: { explain: nativeSudoku(puzzle) } }) as SudokuStep[];
}

/** Those steps up to the first that places a digit. */
export function hintSudoku(puzzle: Sudoku): SudokuStep[] {
  return call({ sudoku: { hint: nativeSudoku(puzzle) } }) as SudokuStep[];
}

/** For each cell, the digits that it holds in any solution. `null` if there is no solution. */
export function trueCandidates(puzzle: Sudoku): number[][] | null {
  return call({ sudoku: { candidates: nativeSudoku(puzzle) } }) as number[][] | null;
}

/** Makes puzzles with one solution, each as a text that carries its rules. */
export function makeSudokus(
  count: number,
  seed: number,
  difficulty?: Difficulty,
  kind: SudokuKind = {},
): string[] {
  checkFields("the kind of Sudoku", kind, ["like", "killer"]);
  const { like = {}, killer = false } = kind;
  return call({
    sudoku: { make: { count, seed, difficulty, like: nativeSudoku(like), killer } },
  }) as string[];
}

/** Draws puzzles on one SVG sheet. */
export function sudokuSheet(puzzles: Sudoku[]): string {
  return call({ sudoku: { sheet: puzzles.map(nativeSudoku) } }) as string;
}
