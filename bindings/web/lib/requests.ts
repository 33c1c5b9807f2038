// The caller's arguments as the module takes them. A field that would have no effect is refused.
import { entering, refuse, stringify } from "./native-call.js";
import { decode as nativeDecode } from "./native.js";
import type { BestSettings, Source, Sudoku, TilingPuzzle } from "./types.js";

export const BASIC = ["timeout", "onProgress", "onWarning"];
export const GIVENS = ["assume", "forbid"];
export const TUNING = [
  "engine",
  "heuristic",
  "strategy",
  "memo",
  "symmetry",
  "plain",
  "seed",
  "memory",
  "maxNodes",
];
export const SEARCH = [...BASIC, ...GIVENS, ...TUNING];

const PUZZLE = ["board", "pieces", "grid", "copies", "open", "rotate", "flip", "gaps", "placed"];

export function checkFields(what: string, given: unknown, known: string[]): void {
  if (typeof given !== "object" || given === null) refuse(`${what} must be an object`);
  for (const [name, value] of Object.entries(given))
    if (value !== undefined && !known.includes(name))
      refuse(`${what}: there is no "${name}"; there are ${known.join(", ")}`);
}

export function nativeSettings(query: string, settings: BestSettings, known: string[]): object {
  checkFields(`the settings of ${query}`, settings, known);
  const { engine, heuristic, strategy, symmetry, seed, memory, timeout, gap } = settings;
  const { plain = false, memo = plain ? "off" : undefined, maxNodes, assume, forbid } = settings;
  if (plain && memo !== "off") refuse(`plain turns off the memo, and memo is "${memo ?? ""}"`);
  const named = { engine, heuristic, strategy, memo, symmetry, seed, memory, timeout, gap };
  return { named: { ...named, max_nodes: maxNodes }, assume, forbid };
}

export function nativePuzzle(puzzle: TilingPuzzle): object {
  checkFields("the puzzle", puzzle, PUZZLE);
  const { rotate = true, flip = true, placed = [], ...statement } = puzzle;
  if (typeof rotate !== "boolean" || typeof flip !== "boolean")
    refuse("rotate and flip are true or false");
  return {
    statement: { ...statement, no_rotate: !rotate, no_flip: !flip },
    placed: placed.map(({ name, cells }) => [name, cells]),
  };
}

export function nativeSudoku(puzzle: Sudoku): object {
  if (typeof puzzle === "string") return { text: puzzle };
  checkFields("the Sudoku", puzzle, ["text", "side", "samurai", "blank", "cells", "variants"]);
  return puzzle;
}

/** The text of a file in UTF-8, marked UTF-16 or Windows-1252, which may be gzipped. */
export function decode(bytes: Uint8Array): string {
  return entering(() => nativeDecode(bytes));
}

export function nativeSource(source: Source): object {
  if (typeof source === "string" || source instanceof Uint8Array)
    return nativeSource({ file: source });
  if ("options" in source)
    return nativeSource({ file: stringify({ version: 2, ...source }), format: "json" });
  if ("tiling" in source) {
    checkFields("the problem", source, ["tiling"]);
    return { tiling: nativePuzzle(source.tiling) };
  }
  if ("sudoku" in source) {
    checkFields("the problem", source, ["sudoku"]);
    return { sudoku: nativeSudoku(source.sudoku) };
  }
  checkFields("the problem", source, ["file", "format", "costColumn"]);
  const { file, ...how } = source;
  if (typeof file === "string") return { file: { text: file, ...how } };
  if (!(file instanceof Uint8Array)) refuse("a file is a string or a Uint8Array");
  return { file: { text: decode(file), ...how } };
}
