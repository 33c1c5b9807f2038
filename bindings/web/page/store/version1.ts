// Reads work and links of version 1, which was one object without a version number.
import * as v from "valibot";
import { Puzzle, View } from "./schemas.js";

export const VERSION_1_KEY = "excover.playground.1";

const Version1 = v.object({
  ...View.entries,
  sudoku: v.optional(v.string()),
  tilings: v.optional(Puzzle),
  problem: v.optional(v.string()),
});

/** Values for some of today's parts, in the form of today's links. */
export interface Parts {
  view?: object;
  sudoku?: object;
  puzzle?: Puzzle;
  problem?: object;
}

export function fromVersion1(json: unknown): Parts {
  const { sudoku, tilings, problem, ...view } = v.parse(Version1, json);
  return {
    view,
    sudoku: sudoku === undefined ? undefined : { puzzle: { text: sudoku } },
    puzzle: tilings,
    problem: problem === undefined ? undefined : { text: problem },
  };
}
