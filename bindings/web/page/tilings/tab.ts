// The tilings tab: the puzzle, and the ways to change it.
import { html, nothing, type TemplateResult } from "lit-html";
import * as v from "valibot";
import type { TilingParts, TilingPuzzle } from "../../pkg/index.js";
import { focusOn, reveal } from "../attention.js";
import { Failure, LoadFailure, type Client } from "../client.js";
import { button, checkbox, examples, note, select, textField } from "../controls.js";
import { TILINGS } from "../examples.js";
import { Job } from "../job.js";
import { store } from "../store/index.js";
import { GRIDS, Puzzle } from "../store/schemas.js";
import { sentence } from "../words.js";
import { holding, palette, startFigure } from "./board.js";
import { BoardCanvas, PieceCanvas, type Canvas } from "./canvas.js";
import { drawingOf } from "./drawing.js";
import {
  apart,
  change,
  choosePieces,
  isNamedSet,
  puzzle,
  SETS,
  statement,
  withoutLetters,
  withPiece,
} from "./puzzle.js";
import { followPuzzle, resultButtons, resultFigure, searchControls } from "./results.js";

const COPIES = { "1": "one", "2": "two", "3": "three", "0..1": "at most one", any: "any number" };
const MISPLACED =
  "The pieces that you placed do not fit these pieces and rules. Lift them, or change back.";

interface Reading {
  /** As much as can be drawn. */
  parts?: TilingParts;
  /** What is wrong with the puzzle, if it cannot be set up. */
  fault?: string;
}

const [reading, editing] = [new Job<Reading>({ isQuiet: true }), new Job()];
/** The latest reading, which stays on the screen until the next is done. */
let parts: TilingParts | undefined;
let canvas: Canvas | undefined;
/** Whether the user waits to see an example. */
let isBoardNew = false;

/** A faulty puzzle is drawn without its placed pieces, or without any, so that it can be mended. */
async function read(client: Client): Promise<Reading> {
  const whole = statement();
  const bare = { ...whole, placed: [] };
  let fault: string | undefined;
  for (const attempt of [whole, bare, { ...bare, pieces: "#", copies: "any" }]) {
    try {
      const found = await client.call("tilingParts", attempt);
      if (fault === undefined) return { parts: withoutLetters(found) };
      if (attempt === bare) return { parts: { ...found, start: null }, fault: MISPLACED };
      return { parts: { ...found, start: null, pieces: [] }, fault };
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof LoadFailure) throw error;
      fault ??= error.message;
    }
  }
  return { fault };
}

function show(result: Reading): void {
  [reading.result, parts] = [result, result.parts];
  if (isBoardNew) reveal(".stage .subject");
  isBoardNew = false;
  if (!canvas && (result.fault !== undefined || parts?.obstacle)) reveal(".outcome .note");
}

function load(example: TilingPuzzle): void {
  const loaded = v.parse(Puzzle, example);
  store.tilings.set({ grid: loaded.grid, [loaded.grid]: loaded });
  isBoardNew = true;
  canvas = undefined;
}

function openCanvas(made: Canvas): void {
  canvas = made;
  focusOn(".canvas");
}

function closeCanvas(): void {
  focusOn(`.drawing button:nth-of-type(${canvas instanceof PieceCanvas ? 2 : 1})`);
  canvas = undefined;
}

async function boardCanvas(client: Client): Promise<[Canvas, Partial<Puzzle>]> {
  const { parts: found } = await read(client);
  const edits = found ? apart(found) : {};
  return [await BoardCanvas.open(client, edits.board ?? puzzle().board, found?.board ?? []), edits];
}

function drawBoard(): void {
  editing.change("Setting up", boardCanvas, ([made, edits]) => {
    openCanvas(made);
    change(edits);
  });
}

function drawPiece(): void {
  editing.change("Setting up", (client) => PieceCanvas.open(client), openCanvas);
}

function addPiece({ grid, drawn }: Canvas): void {
  editing.change(
    "Adding the piece",
    (client) => withPiece(client, drawingOf(grid, drawn, "+")),
    (edits) => {
      store.tilings.set({ sketch: [], [grid]: { ...puzzle(), ...edits } });
      closeCanvas();
    },
  );
}

function canvasStage(sheet: Canvas): TemplateResult {
  const isPiece = sheet instanceof PieceCanvas;
  const add = button("Add this piece", () => addPiece(sheet), {
    primary: true,
    disabled: sheet.drawn.length === 0,
  });
  return html`<div class="subject">
    ${sheet.view()}
    <div class="row centred">
      ${isPiece ? add : nothing} ${button("Clear", () => sheet.clear())}
      ${button(isPiece ? "Cancel" : "Done", closeCanvas, { primary: !isPiece })}
    </div>
    <p class="caption">
      Click or drag to switch the cells of the ${isPiece ? "piece" : "board"} on and off.
    </p>
  </div>`;
}

function stage(): TemplateResult {
  if (canvas) return canvasStage(canvas);
  if (!parts) return html`<p class="empty">The board appears here.</p>`;
  const isCurrent = reading.result !== undefined;
  const result = isCurrent ? resultFigure(parts) : undefined;
  return html`${result ?? startFigure(parts, isCurrent)} ${resultButtons(parts)}
  ${result ? nothing : palette(parts)}`;
}

function remarks(): TemplateResult | typeof nothing {
  // A board that is being drawn does not match its pieces until it is done.
  if (!reading.result || canvas) return nothing;
  const { fault, parts: found } = reading.result;
  if (fault !== undefined) return note("bad", sentence(fault));
  if (found?.obstacle) return note("bad", `There is no tiling. ${sentence(found.obstacle)}`);
  return html`${found?.warnings.map((warning) => note("", sentence(warning.message)))}`;
}

function puzzleControls(): TemplateResult {
  const { grid, board, pieces, copies, flip, rotate, placed } = puzzle();
  const sets = {
    "": "your own",
    ...Object.fromEntries(Object.keys(SETS[grid]).map((it) => [it, it])),
  };
  return html`<div class="row">
      ${select("Grid", GRIDS, grid, (it) => store.tilings.set({ grid: it }))}
      ${select("Pieces", sets, isNamedSet(puzzle()) ? pieces : "", (it: string) => choosePieces(it, parts))}
      ${select("Copies of each", { [copies]: copies, ...COPIES }, copies, (it: string) => change({ copies: it }))}
    </div>
    <div class="row">
      ${checkbox("Rotate", rotate, (it) => change({ rotate: it }))}
      ${checkbox("Turn over", flip, (it) => change({ flip: it }))}
    </div>
    <div class="row drawing">
      ${button("Draw the board", drawBoard)} ${button("Draw a piece", drawPiece)}
      ${placed.length > 0 ? button("Lift all pieces", () => change({ placed: [] })) : nothing}
    </div>
    <details class="as-text">
      <summary>Board and pieces as text</summary>
      ${textField("Board as text", board, (it) => change({ board: it, placed: [] }, "board"), { rows: 5 })}
      <div class="repeated" aria-hidden="true">${remarks()}</div>
      ${textField("Pieces as text", pieces, (it) => change({ pieces: it }, "pieces"), { rows: 5 })}
    </details>`;
}

export function tilingsTab(): TemplateResult {
  followPuzzle();
  holding.isAboutNew(puzzle());
  editing.isAboutNew(puzzle());
  if (canvas?.isCurrent === false) canvas = undefined;
  if (reading.isAboutNew(puzzle())) reading.change("Setting up", read, show);
  const isBlocked = reading.result?.fault !== undefined || Boolean(reading.result?.parts?.obstacle);
  return html`<section class="card stage">${stage()}</section>
    <section class="card panel">
      <h2>Tilings</h2>
      <p>Cover every cell of the board with the pieces. Each way to lay a piece is an option.</p>
      ${examples(TILINGS, load)}
      <div class="outcome">
        ${searchControls(!isBlocked && !canvas)} ${reading.view()} ${editing.view()}
        ${holding.view()} ${remarks()}
      </div>
      <h3>The puzzle</h3>
      ${puzzleControls()}
    </section>`;
}
