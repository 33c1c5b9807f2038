// A sheet to print, with the puzzle on the screen and some new ones.
import { html, nothing, type TemplateResult } from "lit-html";
import type { SudokuGrid } from "../../pkg/index.js";
import { button, note, saveFile, svgAddress } from "../controls.js";
import { Job } from "../job.js";
import { store } from "../store/index.js";
import { newPuzzles } from "./new.js";

const NEW_PUZZLES = 5;

export const sheet = new Job<{ svg: string; warning?: string }>({
  shows: [".sheet .note", ".sheet .row"],
});

export function makeSheet(grid: SudokuGrid): void {
  sheet.run("Making a sheet", async (client) => {
    const own = store.sudoku.value.puzzle;
    const { length } = (await client.call("solveSudoku", own)).solutions;
    const more = await newPuzzles(client, grid, NEW_PUZZLES);
    const svg = await client.call("sudokuSheet", [own, ...more]);
    const fault = length === 0 ? "no solution" : "several solutions";
    return {
      svg,
      warning: length === 1 ? undefined : `The first puzzle on this sheet, yours, has ${fault}.`,
    };
  });
}

export function sheetView(): TemplateResult | typeof nothing {
  sheet.isAboutNew(store.sudoku.value, store.sudokuSettings.value);
  if (!sheet.result) return nothing;
  const { svg, warning } = sheet.result;
  return html`<section class="card sheet">
    ${warning === undefined ? nothing : note("bad", warning)}
    <div class="row">
      ${button("Print", () => print(), { primary: true })}
      ${button("Save SVG", () => saveFile("sudoku.svg", svg))}
      ${button("Close", () => sheet.cancel())}
    </div>
    <img alt="A sheet with this puzzle and ${NEW_PUZZLES} new ones" src=${svgAddress(svg)} />
  </section>`;
}
