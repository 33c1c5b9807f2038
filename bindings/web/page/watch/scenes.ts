// The pictures of a search: on the board of a puzzle, or on the matrix.
import { html, nothing, type TemplateResult } from "lit-html";
import type { TilingParts } from "../../pkg/index.js";
import { figure, pieces, shape } from "../tilings/figure.js";
import { pick } from "../tilings/geometry.js";
import type { Position } from "./position.js";

export interface Scene {
  draw(position: Position): TemplateResult;
  /** An option, within a sentence. */
  name(position: Position, option: number): string;
}

const MOST_MATRIX_ENTRIES = 6000;
const upTo = (end: number): number[] => [...Array(end).keys()];
export const itemTone = (position: Position): string =>
  position.step?.step === "dead_end" ? "stuck" : "chosen";
const square = (cell: number, side: number): string =>
  `row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;

export function queensScene(n: number): Scene {
  return {
    draw(position) {
      const cell = (at: number): TemplateResult => {
        const look = position.look(at);
        const isMarked = position.matrix.options[at]?.items.includes(position.item ?? -1);
        const [shade, tone] = [
          (Math.floor(at / n) + (at % n)) % 2 ? "dark" : "",
          isMarked ? itemTone(position) : "",
        ];
        const sign =
          look === "taken" || look === "trying"
            ? "♛"
            : look === "gone" || look === "struck"
              ? "×"
              : "•";
        return html`<div class="${shade} ${tone}"><i class=${look}>${sign}</i></div>`;
      };
      return html`<div
        class="chessboard"
        style="--side: ${n}"
        role="img"
        aria-label="The chessboard"
      >
        ${upTo(n * n).map(cell)}
      </div>`;
    },
    name: (_, option) => `a queen in ${square(option, n)}`,
  };
}

export function tilingScene({ board, pieces: all, start }: TilingParts): Scene {
  const names = all.map(({ name }) => name);
  return {
    draw(position) {
      const { matrix, taken } = position;
      const placed = taken
        .flatMap((option) => matrix.options[option] ?? [])
        .map(({ label, cells }) => ({ name: label, cells }));
      const reached = (look: string): number[] => [
        ...new Set(
          matrix.options.flatMap(({ cells }, option) =>
            position.look(option) === look ? cells : [],
          ),
        ),
      ];
      // The item is the one cell that all its options share, unless it is a piece.
      const [first, ...others] = position.optionsOfItem;
      const shared =
        first?.cells.filter((cell) => others.every(({ cells }) => cells.includes(cell))) ?? [];
      return figure("The board", board, [
        ["candidate", "struck", "restored"].map((look) =>
          shape(pick(board, reached(look)), `reach ${look}`),
        ),
        pieces(board, [...(start?.pieces ?? []), ...placed], names),
        shape(pick(board, shared), `cursor ${itemTone(position)}`),
        shape(pick(board, reached("trying")), "cursor"),
      ]);
    },
    name: ({ matrix }, option) => `a placement of ${matrix.options[option]?.label ?? ""}`,
  };
}

export const matrixScene: Scene = {
  draw(position) {
    const { items, options } = position.matrix;
    if (items.length * options.length > MOST_MATRIX_ENTRIES) {
      return html`<p class="empty">
        This matrix is too large to draw, but its steps are told in words.
      </p>`;
    }
    const { coverage } = position;
    const tones = items.map(({ max }, item) => {
      if (item === position.item) return itemTone(position);
      return max !== null && (coverage.get(item) ?? 0) >= max ? "covered" : "";
    });
    const heading = (
      { name, primary, min, max }: (typeof items)[number],
      item: number,
    ): TemplateResult => {
      const wanted = min === max ? min : max === null ? `${min} or more` : `${min} to ${max}`;
      const tally = !primary || wanted === 1 ? "" : `: ${coverage.get(item) ?? 0} of ${wanted}`;
      return html`<th scope="col" class="${tones[item]} ${primary ? "" : "secondary"}">
        <span>${name}${tally}</span>
      </th>`;
    };
    const row = (
      { label, items: own, colors, weights }: (typeof options)[number],
      option: number,
    ): TemplateResult => {
      const sign = (entry: number): unknown =>
        entry < 0 ? nothing : (colors[entry] ?? (weights[entry] === 1 ? "●" : weights[entry]));
      return html`<tr class=${position.look(option)} aria-current=${option === position.option}>
        <th scope="row" title=${label}>${label}</th>
        ${items.map((_, item) => html`<td class=${tones[item] ?? ""}>${sign(own.indexOf(item))}</td>`)}
      </tr>`;
    };
    return html`<div class="scroll" tabindex="0">
      <table class="matrix">
        <thead>
          <tr>
            <td></td>
            ${items.map(heading)}
          </tr>
        </thead>
        <tbody>
          ${options.map(row)}
        </tbody>
      </table>
    </div>`;
  },
  name: ({ matrix }, option) => `“${matrix.options[option]?.label ?? ""}”`,
};

/** Scrolls the matrix, and not the page, to the row of the latest step. */
export function followRow(): void {
  const row = document.querySelector(".matrix [aria-current=true]");
  const [frame, head] = [row?.closest(".scroll"), document.querySelector(".matrix thead")];
  if (!row || !frame || !head) return;
  const [own, outer] = [row.getBoundingClientRect(), frame.getBoundingClientRect()];
  const [top, bottom] = [outer.top + head.clientHeight, outer.top + frame.clientHeight];
  if (own.top < top || own.bottom > bottom)
    frame.scrollTop += (own.top + own.bottom - top - bottom) / 2;
}
