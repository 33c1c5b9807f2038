// The answers to the user's problem, on the screen and as files.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Best, CostCount, Proven, Solution } from "../../pkg/index.js";
import { button, note, saveFile } from "../controls.js";
import { counted, number, percent } from "../words.js";

const MOST_ROWS = 1000;

const NO_SOLUTION = note("bad", "There is no solution. Check can often say why.");

/** A spreadsheet would run a field that begins like a formula, unless a quote marks it as text. */
function field(text: string): string {
  const isFormula = /^\s*[=+\-@]/.test(text) && !/^-[\d.]+$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function table(file: string, headings: string[], rows: string[][]): TemplateResult {
  // The byte-order mark tells a spreadsheet that this is UTF-8.
  const save = (): void =>
    saveFile(
      file,
      "\ufeff" + [headings, ...rows].map((row) => row.map(field).join(",") + "\r\n").join(""),
    );
  const cut = `These are the first ${number(MOST_ROWS)} rows. The file has all ${number(rows.length)}.`;
  return html`<div class="scroll" tabindex="0">
      <table>
        <thead>
          <tr>
            ${headings.map((it) => html`<th>${it}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.slice(0, MOST_ROWS).map(
            (row) =>
              html`<tr>
                ${row.map((it) => html`<td>${it}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${rows.length > MOST_ROWS ? html`<p class="caption">${cut}</p>` : nothing}
    <div class="row">${button("Save as CSV", save)}</div>`;
}

export function solutionTable({ options }: Solution): TemplateResult {
  const hasLabels = options.some(({ label, text }) => label !== text);
  const rows = options.map(({ label, text }) => (hasLabels ? [label, text] : [text]));
  return table("solution.csv", hasLabels ? ["Option", "Items"] : ["Option"], rows);
}

export function solved(solution: Solution | null): TemplateResult {
  if (!solution) return NO_SOLUTION;
  const cost = Number(solution.cost) === 0 ? "" : `, and costs ${number(solution.cost)}`;
  const size = counted(solution.options.length, "option");
  return html`${note("good", `This solution has ${size}${cost}.`)}${solutionTable(solution)}`;
}

export function cheapest({ solution, bound, gap }: Best, hasCosts: boolean): TemplateResult {
  if (!solution) return NO_SOLUTION;
  const proof = `The lower bound is ${number(bound ?? solution.cost)}, so the gap is ${percent(gap ?? 0)}.`;
  const text = hasCosts
    ? `The cheapest solution costs ${number(solution.cost)}. ${proof}`
    : "This problem has no costs, so every solution is as cheap as this one.";
  return html`${note(hasCosts ? "good" : "", text)}${solutionTable(solution)}`;
}

export function proven({ solution, formula, proof }: Proven, hasCosts: boolean): TemplateResult {
  const least = solution && hasCosts && `no solution costs less than ${number(solution.cost)}`;
  const claim = least || (solution ? "there is a solution" : "there is no solution");
  return html`${note("good", `The proof shows that ${claim}.`)}
    <p class="caption">
      Save both files, and check them with <code>veripb formula.opb proof.pbp</code>.
    </p>
    <div class="row">
      ${button("Save the proof", () => saveFile("proof.pbp", proof))}
      ${button("Save the formula", () => saveFile("formula.opb", formula))}
    </div>
    ${solution ? solutionTable(solution) : nothing}`;
}

export function countsByCost(counts: CostCount[]): TemplateResult {
  if (counts.length === 0) return NO_SOLUTION;
  const total = counts.reduce((sum, it) => sum + it.solutions, 0n);
  const rows = counts.map(({ cost, solutions }) => [String(cost), String(solutions)]);
  return html`${note("good", `${counted(total, "solution")}, at ${counted(counts.length, "cost")}.`)}
  ${table("costs.csv", ["Cost", "Solutions"], rows)}`;
}
