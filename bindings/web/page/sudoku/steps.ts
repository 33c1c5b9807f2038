// A solution step by step, each drawn with the candidates that stand before it.
import { html, type TemplateResult } from "lit-html";
import type { SudokuGrid, SudokuStep } from "../../pkg/index.js";
import { button } from "../controls.js";
import { sentence } from "../words.js";
import { setGivens } from "./entry.js";
import { frame, pencil, placeOf } from "./frame.js";

export class Walkthrough {
  #at = 0;

  constructor(private readonly steps: SudokuStep[]) {}

  /** The givens, and what the first `count` steps place. */
  #digits(grid: SudokuGrid, count: number): number[] {
    const digits = [...grid.cells];
    for (const { placed } of this.steps.slice(0, count))
      for (const [cell, digit] of placed) digits[cell] = digit;
    return digits;
  }

  #picture(grid: SudokuGrid, { cells, placed, removed, candidates }: SudokuStep): TemplateResult {
    const cell = (digit: number, at: number): TemplateResult => {
      const has = (marks: [number, number][], it: number): boolean =>
        marks.some(([cell, digit]) => cell === at && digit === it);
      const look = (it: number): string =>
        has(placed, it)
          ? "restored"
          : has(removed, it)
            ? "struck"
            : candidates[at]?.includes(it)
              ? "live"
              : "gone";
      const kind = digit === 0 ? "pencil" : grid.cells[at] === 0 ? "derived" : "";
      const tone = placed.some(([cell]) => cell === at)
        ? "trying"
        : cells.includes(at)
          ? "chosen"
          : "";
      return html`<div class="${kind} ${tone}" style=${placeOf(grid, at)}>
        ${grid.symbols[digit - 1] ?? pencil(grid, look)}
      </div>`;
    };
    return frame(grid, "img", this.#digits(grid, this.#at).map(cell));
  }

  view(grid: SudokuGrid, close: () => void): TemplateResult | undefined {
    const [at, { length }] = [this.#at, this.steps];
    const step = this.steps[at];
    if (!step) return undefined;
    const digits = this.#digits(grid, at + 1);
    const hasPlaced = digits.some((digit, cell) => digit !== grid.cells[cell]);
    return html`${this.#picture(grid, step)}
      <div class="row centred">
        ${button("Previous", () => (this.#at -= 1), { disabled: at === 0 })}
        <span>Step ${at + 1} of ${length}</span>
        ${button("Next", () => (this.#at += 1), { disabled: at + 1 === length })}
      </div>
      <p class="note narration" role="status">${sentence(step.text)}</p>
      <div class="row centred">
        ${button("Fill in so far", () => setGivens(digits), { disabled: !hasPlaced })}
        ${button("Back to the grid", close)}
      </div>`;
  }
}
