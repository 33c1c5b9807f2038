// The Sudoku tab.
import { html, nothing, type TemplateResult } from "lit-html";
import type { SudokuAnswer, SudokuGrid, SudokuSetup, SudokuVariant } from "../../pkg/index.js";
import { focusOn, reveal } from "../attention.js";
import type { Client } from "../client.js";
import { button, checkbox, examples, note, textField } from "../controls.js";
import { SUDOKUS } from "../examples.js";
import { Job } from "../job.js";
import { store } from "../store/index.js";
import { counted, sentence } from "../words.js";
import { entryGrid, givens, setGivens } from "./entry.js";
import { blank, newPuzzleChoices, newPuzzles } from "./new.js";
import { makeSheet, sheet, sheetView } from "./sheet.js";
import { Walkthrough } from "./steps.js";

const VARIANTS: Record<SudokuVariant, string> = {
  diagonal: "Diagonals",
  windows: "Windows",
  "anti-knight": "Anti-knight",
  "anti-king": "Anti-king",
  "non-consecutive": "Non-consecutive",
};

interface Found {
  answer: SudokuAnswer;
  solution?: number[];
  steps?: Walkthrough;
}

const reading = new Job({ isQuiet: true });
const job = new Job<Found>({ shows: [".stage .subject", ".stage .narration", ".outcome .note"] });
/** The latest reading, and the puzzle that it is of. */
let read: { grid: SudokuGrid; puzzle: SudokuSetup } | undefined;
let draft = "";

/** Only a puzzle that can be read replaces the one on the screen. */
function replace(
  activity: string,
  make: (client: Client) => Promise<SudokuSetup>,
  then?: () => void,
): void {
  const work = async (client: Client): Promise<NonNullable<typeof read>> => {
    const puzzle = await make(client);
    return { puzzle, grid: await client.call("readSudoku", puzzle) };
  };
  job.change(activity, work, (made) => {
    read = made;
    store.sudoku.set({ puzzle: made.puzzle });
    then?.();
  });
}

function load(puzzle: SudokuSetup, then?: () => void): void {
  replace("Reading", () => Promise.resolve(puzzle), then);
}

function generate(like: SudokuGrid): void {
  replace("Making a puzzle", async (client) => ({
    text: (await newPuzzles(client, like, 1)).join(""),
  }));
}

/** A reading stays on the screen while the next is made, if only digits and variants have changed. */
function currentGrid(puzzle: SudokuSetup): SudokuGrid | undefined {
  if (reading.isAboutNew(puzzle))
    reading.change(
      "Reading",
      (client) => client.call("readSudoku", puzzle),
      (grid) => (read = { grid, puzzle }),
    );
  const isAlike = (["text", "side", "samurai"] as const).every(
    (it) => read?.puzzle[it] === puzzle[it],
  );
  return isAlike ? read?.grid : undefined;
}

function paste(text: string): void {
  load({ text }, () => {
    draft = "";
    focusOn(".sudoku-grid .current");
    reveal(".stage .subject");
  });
}

function examine(wanted: "verdict" | "solution" | "hint" | "steps"): void {
  const { puzzle } = store.sudoku.value;
  job.run("Solving", async (client) => {
    const answer = await client.call("solveSudoku", puzzle);
    if (wanted === "solution") return { answer, solution: answer.solutions[0] };
    if (wanted === "verdict" || answer.solutions.length !== 1) return { answer };
    const steps = await client.call(wanted === "hint" ? "hintSudoku" : "explainSudoku", puzzle);
    return steps.length === 0 ? { answer } : { answer, steps: new Walkthrough(steps) };
  });
}

function verdict({ solutions, difficulty, contradiction }: SudokuAnswer): TemplateResult {
  if (solutions.length === 0)
    return note("bad", `It has no solution. ${contradiction ? sentence(contradiction) : ""}`);
  if (solutions.length > 1) return note("", "It has several solutions.");
  return note(
    "good",
    `It has exactly one solution, and by hand it is ${difficulty ?? "ungraded"}.`,
  );
}

function stage(grid: SudokuGrid): TemplateResult {
  const steps = job.result?.steps?.view(grid, () => job.cancel());
  if (steps) return steps;
  const clashing = grid.clashes.length;
  return html`${entryGrid(grid, job.result?.solution)}
    <p class="caption" role="status">
      ${counted(givens(grid).filter(Boolean).length, "given")}${clashing > 0 ? html`, <b>${clashing} of which clash</b>` : nothing}
    </p>`;
}

function rules(grid: SudokuGrid | undefined): TemplateResult[] {
  const variants = grid?.variants ?? [];
  return (Object.entries(VARIANTS) as [SudokuVariant, string][]).map(([name, label]) =>
    checkbox(label, variants.includes(name), (isOn) => {
      const others = variants.filter((it) => it !== name);
      load({ ...store.sudoku.value.puzzle, variants: isOn ? [...others, name] : others });
    }),
  );
}

function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text") ?? "";
  if (text.trim().length <= 2) return;
  event.preventDefault();
  paste(text);
}

export function sudokuTab(): TemplateResult {
  const { puzzle } = store.sudoku.value;
  job.isAboutNew(puzzle);
  const grid = currentGrid(puzzle);
  const withGrid = (label: string, action: (grid: SudokuGrid) => void): TemplateResult =>
    button(label, () => grid && action(grid), { disabled: !grid });
  const printed = sheetView();
  return html`<section class="card stage" @paste=${onPaste}>
      ${grid ? stage(grid) : html`<p class="empty">The grid appears here.</p>`} ${reading.view()}
    </section>
    <section class="card panel">
      <h2>Sudoku</h2>
      <p>Type digits into the grid, and move with the arrow keys. Or paste a puzzle of any kind.</p>
      ${examples(SUDOKUS, (text) => load({ text }))}
      <div class="outcome">
        <div class="row">
          ${button("Solve", () => examine("solution"), { primary: true })}
          ${button("Check and grade", () => examine("verdict"))}
          ${button("Hint", () => examine("hint"))} ${button("Step by step", () => examine("steps"))}
          ${withGrid("Clear", ({ cells }) => setGivens(cells.map(() => 0)))}
        </div>
        ${job.view()} ${job.result && !job.result.steps ? verdict(job.result.answer) : nothing}
        ${grid?.warnings.map(({ message }) => note("", sentence(message)))}
        ${grid?.hasStruck ? note("", "This puzzle has struck candidates. They count until you change a digit.") : nothing}
      </div>
      <h3>The puzzle</h3>
      <div class="row checks">${rules(grid)}</div>
      ${textField("Paste a puzzle", draft, (text) => (draft = text), { rows: 3, placeholder: "A line, or a drawn grid", isDraft: true })}
      <div class="row">
        ${button("Use this puzzle", () => paste(draft), { disabled: draft.trim() === "" })}
      </div>
      <h3>New puzzles</h3>
      ${newPuzzleChoices()}
      <div class="row">
        ${withGrid("Generate", generate)} ${withGrid("Empty grid", (like) => load(blank(like)))}
        ${withGrid("Make a sheet", makeSheet)}
      </div>
      ${sheet.view()}
    </section>
    ${printed}`;
}
