// The problem that is watched, or on which heuristics are compared.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Source } from "../pkg/index.js";
import { select } from "./controls.js";
import { queens } from "./examples.js";
import { problemSource } from "./problem/source.js";
import { store } from "./store/index.js";
import { MOST_QUEENS } from "./store/schemas.js";
import { puzzle, statement } from "./tilings/puzzle.js";

const NAMES = {
  sudoku: "The Sudoku",
  tilings: "The tiling",
  problem: "Your problem",
  queens: "Queens",
};
const SIZES = Array.from({ length: MOST_QUEENS }, (_, index) => String(index + 1));

export function subjectSource(): Source {
  const { subject, queens: size } = store.view.value;
  if (subject === "sudoku") return { sudoku: store.sudoku.value.puzzle };
  if (subject === "tilings") return { tiling: statement() };
  return subject === "queens" ? queens(size) : problemSource();
}

/** A value that is another whenever the subject is. */
export function subjectValue(): unknown {
  const { subject, queens: size } = store.view.value;
  if (subject === "tilings") return puzzle();
  return subject === "queens" ? size : store[subject].value;
}

export function subjectName(): string {
  const { subject, queens: size } = store.view.value;
  return subject === "queens" ? `Queens on a board of ${size}x${size}` : NAMES[subject];
}

export function subjectChoice(): TemplateResult {
  const { view } = store;
  const size = select("Size", SIZES, String(view.value.queens), (it) =>
    view.set({ queens: Number(it) }),
  );
  return html`${select("Problem", NAMES, view.value.subject, (subject) => view.set({ subject }))}
  ${view.value.subject === "queens" ? size : nothing}`;
}
