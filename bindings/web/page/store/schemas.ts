// The shapes of the parts that are saved. Each field has a default, so that fields can be added.
import * as v from "valibot";
import { PROBLEMS, SUDOKUS, TILINGS } from "../examples.js";

export const TABS = ["sudoku", "tilings", "problem", "watch", "compare"] as const;
export const SUBJECTS = ["sudoku", "tilings", "problem", "queens"] as const;
export const GRIDS = ["square", "hex", "triangle"] as const;
export const DIFFICULTIES = ["easy", "medium", "hard", "expert"] as const;
export const VARIANTS = [
  "diagonal",
  "windows",
  "anti-knight",
  "anti-king",
  "non-consecutive",
] as const;
export const MOST_QUEENS = 16;

const whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const text = (value: string): v.OptionalSchema<v.StringSchema<undefined>, string> =>
  v.optional(v.string(), value);
const flag = (value: boolean): v.OptionalSchema<v.BooleanSchema<undefined>, boolean> =>
  v.optional(v.boolean(), value);
const placed = v.optional(v.array(v.object({ name: v.string(), cells: v.array(whole) })), () => []);

export const View = v.object({
  tab: v.optional(v.picklist(TABS), "sudoku"),
  /** The problem that is watched, or on which heuristics are compared. */
  subject: v.optional(v.picklist(SUBJECTS), "queens"),
  queens: v.optional(v.pipe(whole, v.minValue(1), v.maxValue(MOST_QUEENS)), 6),
});

/** A Sudoku as the package takes it, so that a pasted text is kept as it is. */
export const Sudoku = v.object({
  puzzle: v.optional(
    v.object({
      text: v.optional(v.string()),
      side: v.optional(whole),
      samurai: v.optional(v.boolean()),
      blank: v.optional(v.boolean()),
      cells: v.optional(v.array(whole)),
      variants: v.optional(v.array(v.picklist(VARIANTS))),
    }),
    { text: SUDOKUS.Classic },
  ),
});

export const SudokuSettings = v.object({
  difficulty: v.optional(v.picklist(DIFFICULTIES), "medium"),
  /** Of new puzzles: a size such as "6x6", "samurai", or "" for the shape of the puzzle on the screen. */
  shape: text(""),
  killer: flag(false),
});

export const Puzzle = v.object({
  board: v.string(),
  pieces: v.string(),
  /** The user's own pieces, while a named set stands in for them. */
  own: v.optional(v.object({ pieces: v.string(), copies: v.string() })),
  grid: v.optional(v.picklist(GRIDS), "square"),
  copies: text("1"),
  open: v.optional(v.array(v.string()), () => []),
  flip: flag(true),
  rotate: flag(true),
  placed,
});
export type Puzzle = v.InferOutput<typeof Puzzle>;

/** Each grid has a puzzle of its own, since a drawing means nothing on another. */
export const Tilings = v.object({
  grid: v.optional(v.picklist(GRIDS), "square"),
  /** The cells of a piece that is being drawn, each as `row,column`. */
  sketch: v.optional(v.array(v.string()), () => []),
  square: v.optional(Puzzle, () => TILINGS["Pentominoes in a rectangle"]),
  hex: v.optional(Puzzle, () => TILINGS["Tetrahexes in a parallelogram"]),
  triangle: v.optional(Puzzle, () => TILINGS["Hexiamonds in a rhombus"]),
});

export const TilingResults = v.object({
  distinct: flag(false),
  /** The puzzle and the settings to which the fields below belong. */
  question: text(""),
  count: v.optional(v.nullable(v.pipe(v.string(), v.digits())), null),
  shown: v.optional(v.nullable(v.object({ index: whole, pieces: placed, svg: v.string() })), null),
});

/** An empty format or cost column is left to the reader. */
export const Problem = v.object({
  text: text(PROBLEMS["Seven items"]),
  format: text(""),
  costColumn: text(""),
});

export const WatchSettings = v.object({
  heuristic: text("mrv"),
  speed: v.optional(v.picklist(["1", "4", "20", "1000"]), "4"),
  showsMatrix: flag(false),
  stopsAtSolutions: flag(true),
});

export const CompareSettings = v.object({
  goal: v.optional(v.picklist(["count", "find"]), "count"),
  limit: v.optional(v.picklist(["1", "3", "10"]), "1"),
  seeds: v.optional(v.picklist(["1", "3", "5", "10"]), "3"),
});
