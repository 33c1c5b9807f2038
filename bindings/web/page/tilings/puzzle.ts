// The tiling puzzle in the store, and the edits that keep as much of it as they can.
import type { Grid, TilingParts, TilingPuzzle } from "../../pkg/index.js";
import type { Client } from "../client.js";
import { store } from "../store/index.js";
import type { Puzzle } from "../store/schemas.js";
import { drawingOf } from "./drawing.js";

/** The named sets, each with its number of cells. */
export const SETS: Record<Grid, Record<string, number>> = {
  square: {
    pentominoes: 60,
    "one-sided-pentominoes": 90,
    tetrominoes: 20,
    trominoes: 6,
    dominoes: 2,
    hexominoes: 210,
    soma: 27,
  },
  hex: { tetrahexes: 28, trihexes: 9, pentahexes: 110 },
  triangle: { hexiamonds: 72, pentiamonds: 20, tetriamonds: 12, diamonds: 2, heptiamonds: 168 },
};
const MONTH = /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

export function puzzle(): Puzzle {
  const tilings = store.tilings.value;
  return tilings[tilings.grid];
}

export function change(changes: Partial<Puzzle>, kind?: string): void {
  store.tilings.set({ [puzzle().grid]: { ...puzzle(), ...changes } }, kind);
}

/** As the package takes it. A label that the board no longer has leaves nothing open. */
export function statement(): TilingPuzzle {
  const { board, pieces, grid, copies, open, flip, rotate, placed } = puzzle();
  const words = new Set(board.split(/[\s,;"[\]]+/));
  const isThere = (label: string): boolean =>
    words.has(label) || (/\W/.test(label) && board.includes(label));
  return { board, pieces, grid, copies, flip, rotate, placed, open: open.filter(isThere) };
}

export const isNamedSet = ({ grid, pieces }: Puzzle): boolean => Object.hasOwn(SETS[grid], pieces);

/** Takes a named set, with copies that suit the board's area, or with "" the user's own pieces. */
export function choosePieces(name: string, parts: TilingParts | undefined): void {
  const current = puzzle();
  const own = isNamedSet(current)
    ? current.own
    : { pieces: current.pieces, copies: current.copies };
  const area = SETS[current.grid][name];
  const room = parts?.board.filter(({ open }) => !open).length ?? Infinity;
  if (area === undefined) change(own ?? { pieces: "" });
  else change({ own, pieces: name, copies: area === room ? "1" : area > room ? "0..1" : "any" });
}

/** Leaves a labelled cell open, or stops doing so. On a calendar it replaces the one of its kind. */
export function chooseLabel(label: string, parts: TilingParts): void {
  const edits = apart(parts);
  const open = edits.open ?? puzzle().open;
  const isCalendar = parts.board.some((cell) => MONTH.test(cell.label ?? ""));
  const kind = (it: string): string => (MONTH.test(it) ? "month" : /^\d+$/.test(it) ? "day" : "");
  const others = open.filter((it) => (isCalendar ? kind(it) !== kind(label) : it !== label));
  change({
    ...edits,
    open: open.includes(label) ? open.filter((it) => it !== label) : [...others, label],
  });
}

/** The letters that place pieces in the board's text are also read as labels, but label nothing. */
export function withoutLetters(parts: TilingParts): TilingParts {
  const lettered = new Set(parts.start?.pieces.flatMap(({ cells }) => cells));
  for (const cell of puzzle().placed.flatMap(({ cells }) => cells)) lettered.delete(cell);
  return {
    ...parts,
    board: parts.board.map((it, cell) => (lettered.has(cell) ? { ...it, label: undefined } : it)),
  };
}

/** Takes the pieces and the open cells that the board's text has out of it, so that they can be edited. */
export function apart({ board, start }: TilingParts): Partial<Puzzle> {
  const { grid, placed, open } = puzzle();
  const labels = board.flatMap((cell) => (cell.open && cell.label) || []);
  const all = start?.pieces ?? placed;
  if (all.length === placed.length && labels.every((it) => open.includes(it))) return {};
  return { board: drawingOf(grid, board, ""), placed: all, open: labels };
}

/** The edits that add a drawn piece, and leave the others their shapes, copies and sides. */
export async function withPiece(client: Client, drawing: string): Promise<Partial<Puzzle>> {
  const { grid, pieces: text, flip } = puzzle();
  const alone = { board: "2x2", grid, pieces: text, flip };
  const others = text.trim() === "" ? undefined : await client.call("tilingParts", alone);
  const isDrawn = /[#^\n]/.test(text.trim()) && !/^\s*[[({]/.test(text);
  const before = isDrawn
    ? [text.trimEnd()]
    : (others?.pieces ?? []).map(
        (it) => `${it.name}: ${it.copies}\n${drawingOf(grid, it.cells, "+")}`,
      );
  const names = others?.pieces.map(({ name }) => name) ?? [];
  let number = names.length + 1;
  while (names.includes(`p${number}`)) number += 1;
  return {
    pieces: [...before, `p${number}: 1\n${drawing}`].join("\n\n"),
    flip: others?.flip ?? flip,
  };
}
