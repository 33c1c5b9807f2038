// The board at the start, on which pieces are placed and lifted by hand.
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { TilingParts } from "../../pkg/index.js";
import { Failure } from "../client.js";
import { button } from "../controls.js";
import { Job } from "../job.js";
import { redraw } from "../redraw.js";
import { figure, pieces, shape, thumbnail, type Pointer } from "./figure.js";
import { pick } from "./geometry.js";
import { Hand } from "./hand.js";
import { apart, change, chooseLabel, puzzle, statement } from "./puzzle.js";

/** Its result is the piece that is held. */
export const holding = new Job<Hand>();

/** What is on the screen. */
let shown: TilingParts | undefined;

function pickUp(name: string, { board, obstacle }: TilingParts): void {
  if (holding.result?.name === name) holding.result.turn();
  else
    holding.run("Picking it up", async (client) => {
      if (obstacle !== null)
        throw new Failure("Pieces can be placed once they and the board match.");
      const hand = new Hand(name, board, await client.call("matrix", { tiling: statement() }));
      if (!hand.fits) throw new Failure(`Piece ${name} is used up, or has no room.`);
      return hand;
    });
  redraw();
}

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") holding.cancel();
});

const pointer: Pointer = {
  at: undefined,
  choose(cell) {
    if (!shown) return;
    const [edits, hand] = [apart(shown), holding.result];
    const placed = edits.placed ?? puzzle().placed;
    const others = placed.filter(({ cells }) => !cells.includes(cell));
    const [piece, label] = [hand?.over(cell), shown.board[cell]?.label];
    if (others.length < placed.length) change({ ...edits, placed: others });
    else if (piece) change({ placed: [...puzzle().placed, piece] });
    else if (!hand && label !== undefined) chooseLabel(label, shown);
  },
};

/** While `parts` are those of an earlier puzzle, they are drawn but take no edits. */
export function startFigure(parts: TilingParts, isCurrent: boolean): TemplateResult {
  shown = isCurrent ? parts : undefined;
  const { board, pieces: all, start } = parts;
  const [names, placed] = [all.map(({ name }) => name), start?.pieces ?? puzzle().placed];
  const held = pointer.at === undefined ? undefined : holding.result?.over(pointer.at);
  const preview = held
    ? shape(pick(board, held.cells), "piece held", names.indexOf(held.name))
    : nothing;
  return figure(
    "Board",
    board,
    [guard([board, placed], () => pieces(board, placed, names)), preview],
    pointer,
  );
}

export function palette(parts: TilingParts): TemplateResult {
  const hand = holding.result;
  const entry = ({ name, cells }: TilingParts["pieces"][number], hue: number): TemplateResult =>
    html`<button
      aria-label="Piece ${name}"
      title=${name}
      aria-pressed=${hand?.name === name}
      @click=${() => pickUp(name, parts)}
    >
      ${thumbnail(hand?.name === name ? hand.cells : cells, hue)}
    </button>`;
  const hint = parts.board.some(({ label }) => label) ? " Choose a label to leave it open." : "";
  return html`<div class="palette">${parts.pieces.map(entry)}</div>
    ${hand ? html`<div class="row centred">${button("Put it down", () => holding.cancel())}</div>` : nothing}
    <p class="caption">
      Pick a piece, pick it again to turn it, then choose a cell. Choose a placed piece to lift
      it.${hint}
    </p>`;
}
