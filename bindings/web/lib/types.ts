/** A problem: any file that the `excover` command reads, its items and options, a Sudoku, or a tiling. */
export type Source =
  string | Uint8Array | ProblemFile | ProblemData | { sudoku: Sudoku } | { tiling: TilingPuzzle };

export type Format =
  "dlx" | "matrix" | "json" | "lists" | "orlib" | "mtx" | "ec" | "mps" | "lp" | "opb";

export interface ProblemFile {
  /** The file's text, or its bytes. */
  file: string | Uint8Array;
  /** Without it, the content decides. */
  format?: Format;
  /** The column of a matrix that holds the costs. */
  costColumn?: string;
}

export type Item = string | number;

/** The fields of the JSON format. */
export interface ProblemData {
  primary: Item[];
  secondary?: Item[];
  bounds?: { item: Item; min?: number; max?: number }[];
  options: (Item[] | OptionData)[];
}

export interface OptionData {
  items?: Item[];
  /** How much the option counts towards the bounds of these primary items. */
  weights?: Record<Item, number>;
  colors?: Record<Item, string>;
  cost?: number;
  /** Solutions that differ only in helpers are one. */
  helper?: boolean;
  /** The option's label. */
  choice?: string;
}

/** Exact either way: a whole number, or in a problem with decimal costs a string such as `"16.50"`. */
export type Cost = bigint | `${number}`;

/** What every query takes. */
export interface BasicSettings {
  /** In seconds. A query that reaches it throws, but `best`, `check` and `compare` report. */
  timeout?: number;
  /** Called several times a second while a long query runs. */
  onProgress?: (progress: Progress) => void;
  /** Called with each warning about the input. Without it, they go to `console.warn`. */
  onWarning?: (warning: Remark) => void;
}

/** Options are named by their positions, or in a file by their labels. */
export interface Givens {
  /** Only solutions with all of these options count. */
  assume?: (number | string)[];
  /** Only solutions with none of these options count. */
  forbid?: (number | string)[];
}

export interface Settings extends BasicSettings, Givens {
  /** One of `heuristics()`. With one, only a depth-first search runs. */
  heuristic?: string;
  /** These take the values of the command's flags. */
  engine?: string;
  strategy?: string;
  memo?: "auto" | "on" | "off";
  symmetry?: "auto" | "on" | "off";
  /** Short for `memo: "off"`, which counts without the memo and without symmetry. */
  plain?: boolean;
  seed?: number;
  /** In bytes, for the memo and the nogoods. */
  memory?: number;
  maxNodes?: number;
}

export interface BestSettings extends Settings {
  /** Stops once the cost is proven to be within this share of the least, such as 0.01. */
  gap?: number;
}

export interface Distinct {
  /** Solutions that a symmetry turns into each other count as one. */
  distinct?: boolean;
}

export interface CompareSettings extends BasicSettings, Givens {
  /** Races all methods at finding one solution, in place of the heuristics at counting. */
  find?: boolean;
  /** How many runs each makes. After the first, each run shuffles the items and options. */
  seeds?: number;
  /** The first seed. */
  seed?: number;
}

/** News of one kind: of the search, of a better solution, or of runs. */
export interface Progress {
  search?: SearchProgress;
  /** In `best`: a solution that is cheaper than all before it. */
  better?: Solution;
  /** In `compare`: the runs so far, of `total`, and their means. */
  runs?: Run[];
  rows?: ComparisonRow[];
  total?: number;
}

export interface SearchProgress {
  /** The finished share of the tree, roughly. */
  fraction: number;
  nodes: number;
  solutions: bigint;
  cost: Cost | null;
  bound: Cost | null;
  gap: number | null;
}

export interface Remark {
  message: string;
  line: number | null;
}

export interface Summary {
  items: number;
  options: number;
  hasCosts: boolean;
  /** The format in which a text was read. */
  format: string | null;
  warnings: Remark[];
}

export interface Solution {
  /** Each with its position in the file, from 0, its label or else its items, and its items. */
  options: { position: number; label: string; text: string }[];
  cost: Cost;
}

export interface CostCount {
  cost: Cost;
  solutions: bigint;
}

export interface Proven {
  solution: Solution | null;
  /** The problem in the OPB format, which the proof refers to. */
  formula: string;
  proof: string;
}

export interface Best {
  solution: Solution | null;
  /** No solution costs less. */
  bound: Cost | null;
  gap: number | null;
  proven: boolean;
}

export interface Report {
  verdict: "solvable" | "unsolvable" | "unknown";
  text: string;
}

export interface Run {
  heuristic: string;
  seed: number;
  status: "finished" | "unfinished" | "unfit";
  solutions: bigint;
  nodes: number;
  seconds: number;
  /** The size of the whole of an unfinished run. */
  estimate: { nodes: number; seconds: number } | null;
}

export interface ComparisonRow {
  heuristic: string;
  runs: number;
  finished: number;
  /** Shifted geometric means. An unfinished run counts as far as it came; `null` if none finished. */
  nodes: number | null;
  seconds: number | null;
}

export interface Comparison {
  runs: Run[];
  rows: ComparisonRow[];
  countsAgree: boolean;
  /** `null` unless one beats all others with 95% confidence, which takes several seeds. */
  fastest: string | null;
  fewestNodes: string | null;
}

/** The steps of a trace number items and options by their places here. */
export interface Matrix {
  /** `max` is `null` if there is no upper bound. */
  items: { name: string; primary: boolean; min: number; max: number | null }[];
  /** `cells` are those of a Sudoku or a tiling's board, in reading order. */
  options: {
    label: string;
    items: number[];
    colors: (string | null)[];
    weights: number[];
    cells: number[];
  }[];
}

export type Step =
  | { step: "branch"; item: number; options: number[] }
  | { step: "take"; option: number; forced: boolean; ruled_out: number[] }
  | { step: "skip"; options: number[] }
  | { step: "dead_end"; item: number | null }
  | { step: "solution" }
  | { step: "undo"; option: number | null; restored: number[] };

export type Difficulty = "easy" | "medium" | "hard" | "expert";

export type SudokuVariant =
  "diagonal" | "windows" | "anti-knight" | "anti-king" | "non-consecutive";

/** One puzzle in any form that `excover sudoku` reads, or one that is put together. */
export type Sudoku = string | SudokuSetup;

/** It starts from `text`, or else from an empty grid, and the other fields change that. */
export interface SudokuSetup {
  text?: string;
  /** Of the empty grid; 9 without it. A side that is a prime gives a Latin square. */
  side?: number;
  /** Whether the empty grid is five that overlap. */
  samurai?: boolean;
  /** Takes away the text's digits, cages and thermometers. */
  blank?: boolean;
  /** In place of the text's digits, with 0 for an empty cell. */
  cells?: number[];
  /** In place of the text's. */
  variants?: SudokuVariant[];
}

/** Cells are numbered from 0 in reading order, and digits from 1. */
export interface SudokuGrid {
  /** The number of digits. */
  side: number;
  /** How each digit is written. */
  symbols: string[];
  /** The digit in each cell, or 0. */
  cells: number[];
  /** The row and column of each cell, from 0. */
  places: [number, number][];
  /** The cells of each box or jigsaw region. */
  regions: number[][];
  /** The cells on diagonals and in windows. */
  shaded: number[];
  cages: { sum: number; cells: number[] }[];
  /** Each from its bulb. */
  thermometers: number[][];
  variants: SudokuVariant[];
  /** The cells whose digits break a rule between them. */
  clashes: number[];
  /** Whether its text strikes candidates, as pencil marks do. */
  hasStruck: boolean;
  /** Whether `cells` is all that there is to it. */
  plain: boolean;
  warnings: Remark[];
}

export interface SudokuStep {
  technique: string;
  /** The step in a sentence. */
  text: string;
  /** The cells that the reasoning rests on. */
  cells: number[];
  /** Each as a cell and a digit. */
  placed: [number, number][];
  removed: [number, number][];
  /** The digits that each cell may still hold before the step. */
  candidates: number[][];
}

export interface SudokuAnswer {
  /** None, the only one, or two of several. */
  solutions: number[][];
  difficulty?: Difficulty | null;
  /** Why there is no solution, if that is plain without a search. */
  contradiction?: string;
}

export type Grid = "square" | "hex" | "triangle";

/** A puzzle in the words of `excover tile`, with drawings in place of files. */
export interface TilingPuzzle {
  board: string;
  pieces: string;
  grid?: Grid;
  /** `N`, `A..B` or `any`. */
  copies?: string;
  /** The labels of the cells that stay uncovered. */
  open?: string[];
  rotate?: boolean;
  flip?: boolean;
  gaps?: boolean;
  placed?: PlacedPiece[];
}

export interface PlacedPiece {
  name: string;
  /** Places in the board's list of cells, which is in reading order. */
  cells: number[];
}

export interface Cell {
  /** Layer, row and column. */
  at: [number, number, number];
  corners: [number, number][];
  label?: string;
  open?: boolean;
}

export interface Tiling {
  pieces: PlacedPiece[];
  text: string;
  svg: string;
}

export interface TilingParts {
  grid: Grid;
  board: Cell[];
  /** `copies` is `N`, `A..B` or `A..`. */
  pieces: { name: string; copies: string; cells: Cell[] }[];
  /** Whether pieces may be turned over, which a one-sided set forbids. */
  flip: boolean;
  warnings: Remark[];
  /** The board with the pieces that are already placed. */
  start: Tiling | null;
  /** Why there is no tiling, if that is plain without a search. */
  obstacle: string | null;
}

export interface Refutation {
  reasoning: string;
  /** Cells of the board, each with its weight. */
  weights: [number, number][];
  svg?: string;
}
