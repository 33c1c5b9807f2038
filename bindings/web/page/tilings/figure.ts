// Draws a board with its pieces, and lets pointer and keyboard choose its cells.
import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Cell, PlacedPiece } from "../../pkg/index.js";
import { redraw } from "../redraw.js";
import {
  area,
  border,
  cellAt,
  cellsAlong,
  centre,
  MOVES,
  neighbour,
  pick,
  viewBox,
  type Point,
} from "./geometry.js";

/** Hues this far apart never come back to the same place. */
const GOLDEN_ANGLE = 137.5;

export function shape(cells: Cell[], kind: string, hue = 0): SVGTemplateResult {
  return svg`<g class=${kind} style="--hue: ${25 + hue * GOLDEN_ANGLE}">
    <path class="area" d=${area(cells)} /><path class="border" d=${border(cells)} /></g>`;
}

export function lettering(cell: Cell, text: string | number): SVGTemplateResult {
  const [x, y] = centre(cell);
  return svg`<text x=${x} y=${y} dy="0.35em" class=${cell.corners.length === 3 ? "small" : ""}>${text}</text>`;
}

/** Each piece in the hue of its place among `names`. Further copies get hues after those. */
export function pieces(board: Cell[], placed: PlacedPiece[], names: string[]): SVGTemplateResult[] {
  const seen = new Set<string>();
  return placed.map(({ name, cells }, index) => {
    const hue = seen.has(name) ? names.length + index : names.indexOf(name);
    seen.add(name);
    return shape(pick(board, cells), "piece", hue);
  });
}

export function thumbnail(cells: Cell[], hue: number): TemplateResult {
  return html`<svg class="figure" aria-hidden="true" viewBox=${viewBox(cells)}>
    ${shape(cells, "piece", hue)}
  </svg>`;
}

export interface Pointer {
  /** The cell under the pointer or the keyboard's cursor. */
  at: number | undefined;
  choose(cell: number): void;
  /** With this, a press chooses at once, and a drag goes on over these cells and does not scroll. */
  drag?(cells: number[]): void;
}

/** One path for all cells, since thousands of elements would make every repaint slow. */
function background(cells: Cell[]): SVGTemplateResult {
  return svg`<path class="cell" d=${area(cells)} />
    <path class="cell open" d=${area(cells.filter(({ open }) => open))} />
    ${cells.flatMap((cell) => (cell.label === undefined ? [] : lettering(cell, cell.label)))}`;
}

function pointOf(event: MouseEvent): Point {
  const toFigure = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toFigure);
  return [x, y];
}

/** Where a drag that draws has got to. */
let dragged: Point | undefined;

function follow(event: PointerEvent, cells: Cell[], pointer: Pointer): void {
  const point = pointOf(event);
  const at = event.type === "pointerleave" ? undefined : cellAt(cells, point);
  if (event.type === "pointerdown" && event.button === 0 && pointer.drag && at !== undefined) {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    pointer.choose(at);
    dragged = point;
  } else if (dragged && event.type === "pointermove" && event.buttons === 1) {
    pointer.drag?.(cellsAlong(cells, dragged, point));
    dragged = point;
  } else {
    dragged = undefined;
    if (at === pointer.at) return;
  }
  pointer.at = at;
  redraw();
}

export function figure(
  label: string,
  cells: Cell[],
  content: unknown,
  pointer?: Pointer,
): TemplateResult {
  const [box, board] = [
    guard([cells], () => viewBox(cells)),
    guard([cells], () => background(cells)),
  ];
  if (!pointer)
    return html`<svg class="figure board subject" role="img" aria-label=${label} viewBox=${box}>
      ${board}${content}
    </svg>`;
  const pointed = (event: PointerEvent): void => follow(event, cells, pointer);
  // A swipe ends in no click, so it only scrolls.
  const clicked = (event: MouseEvent): void => {
    const at = cellAt(cells, pointOf(event));
    if (at !== undefined && !pointer.drag) pointer.choose(at);
    redraw();
  };
  const pressed = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (move) pointer.at = pointer.at === undefined ? 0 : neighbour(cells, pointer.at, move);
    else if (event.key === "Enter" || event.key === " ") pointer.choose((pointer.at ??= 0));
    else return;
    event.preventDefault();
    redraw();
  };
  const cursor = shape(pick(cells, pointer.at === undefined ? [] : [pointer.at]), "cursor");
  return html`<svg
    class="figure board subject ${pointer.drag ? "canvas" : ""}"
    role="application"
    tabindex="0"
    viewBox=${box}
    aria-label="${label}. Move with the arrow keys, and choose a cell with Enter."
    @pointerdown=${pointed}
    @pointermove=${pointed}
    @pointerup=${pointed}
    @pointerleave=${pointed}
    @click=${clicked}
    @keydown=${pressed}
  >
    ${board}${content}${cursor}
  </svg>`;
}
