// Solving, browsing and counting the tilings of the current puzzle.
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Cell, Refutation, Tiling, TilingParts } from "../../pkg/index.js";
import type { Client } from "../client.js";
import { button, checkbox, note, saveFile } from "../controls.js";
import { Job } from "../job.js";
import { store } from "../store/index.js";
import { counted, number, sentence } from "../words.js";
import { figure, lettering, pieces, shape } from "./figure.js";
import { pick } from "./geometry.js";
import { puzzle, statement } from "./puzzle.js";

type Picture = Pick<Tiling, "pieces" | "svg">;
type Saved = Pick<typeof store.tilingResults.value, "count" | "shown">;

const job = new Job();
let question = "";
let listed: Picture[] = [];
/** Whether those are all that there are. */
let isComplete = false;
let refutation: Refutation | null = null;

/** The count and the tiling shown, which outlast a reload but not their question. */
function saved(): Saved {
  const { value } = store.tilingResults;
  return value.question === question ? value : { count: null, shown: null };
}

function save(changes: Partial<Saved>): void {
  store.tilingResults.set({ ...saved(), ...changes, question });
}

export function followPuzzle(): void {
  const { distinct } = store.tilingResults.value;
  if (!job.isAboutNew(puzzle(), distinct)) return;
  question = JSON.stringify([statement(), distinct]);
  [listed, isComplete, refutation] = [[], false, null];
}

async function refute(client: Client): Promise<void> {
  save({ count: "0" });
  job.activity = "Looking for the reason";
  refutation = await client.call("whyNoTiling", statement());
}

const key = ({ pieces: all }: Picture): string =>
  String(all.map(({ cells }) => `(${String(cells)})`).sort());

async function fetchTiling(client: Client, index: number): Promise<Picture | undefined> {
  const [{ distinct }, { shown }] = [store.tilingResults.value, saved()];
  // A search for one tiling may find another than the first of a list. Lists of classes all begin
  // alike, but it could not be told there which class that one tiling is of.
  const limit = distinct || index > 0 ? 2 + 4 * index : 1;
  const found = await client.call("tilings", statement(), limit, { distinct });
  const known = listed.length === 0 && shown?.index === 0 ? [shown] : listed;
  listed = [...new Map([...known, ...found].map((it) => [key(it), it])).values()];
  isComplete = found.length < limit;
  return listed[index];
}

function show(index: number): void {
  const keep = (it: Picture): void => save({ shown: { index, pieces: it.pieces, svg: it.svg } });
  const known = listed[index];
  // Browsing what is known leaves a count running.
  if (known) keep(known);
  else
    job.run("Solving", async (client) => {
      const tiling = await fetchTiling(client, index);
      if (tiling) keep(tiling);
      else if (index === 0) await refute(client);
    });
}

function count(): void {
  job.run("Counting", async (client) => {
    const total = await client.call("countTilings", statement(), {
      distinct: store.tilingResults.value.distinct,
    });
    if (total === 0n) await refute(client);
    else save({ count: String(total) });
  });
}

function argument(board: Cell[], weights: Refutation["weights"]): TemplateResult {
  const values = [...new Set(weights.map(([, weight]) => weight))]
    .filter(Boolean)
    .sort((a, b) => a - b);
  const weighed = weights.flatMap(([at, weight]) =>
    pick(board, [at]).map((cell) => ({ cell, weight })),
  );
  const colours = values.map((value, hue) =>
    shape(
      weighed.flatMap(({ cell, weight }) => (weight === value ? [cell] : [])),
      "weight",
      hue + 2,
    ),
  );
  const unlabelled = board.map((cell) => ({ ...cell, label: undefined }));
  return figure("The weights of the cells", unlabelled, [
    colours,
    weighed.map((it) => lettering(it.cell, it.weight)),
  ]);
}

/** The board with a tiling or an argument on it, if there is either. */
export function resultFigure({ board, pieces: all }: TilingParts): TemplateResult | undefined {
  const [{ shown }, names] = [saved(), all.map(({ name }) => name)];
  if (shown)
    return figure(
      "A tiling",
      board,
      guard([board, shown], () => pieces(board, shown.pieces, names)),
    );
  return refutation?.weights.length ? argument(board, refutation.weights) : undefined;
}

export function resultButtons({ start }: TilingParts): TemplateResult {
  const { shown } = saved();
  const index = shown?.index ?? 0;
  const browsing = html`${button("Previous", () => show(index - 1), { disabled: index === 0 })}
    <span role="status"
      >Tiling ${number(index + 1)}${isComplete ? ` of ${number(listed.length)}` : ""}</span
    >
    ${button("Next", () => show(index + 1), { disabled: isComplete && index + 1 === listed.length })}`;
  const back = (): void => {
    refutation = null;
    save({ shown: null });
  };
  const svg = shown?.svg ?? refutation?.svg ?? start?.svg;
  const hasFigure = shown !== null || refutation?.svg !== undefined;
  return html`<div class="row centred">
    ${shown ? browsing : nothing} ${hasFigure ? button("Back to the start", back) : nothing}
    ${svg === undefined ? nothing : button("Save SVG", () => saveFile("tiling.svg", svg))}
  </div>`;
}

function verdict(total: string): TemplateResult | typeof nothing {
  const noun = store.tilingResults.value.distinct ? "distinct tiling" : "tiling";
  if (total !== "0") return note("good", `${counted(BigInt(total), noun)}.`);
  if (job.activity) return nothing;
  return note("bad", `There is no tiling. ${refutation ? sentence(refutation.reasoning) : ""}`);
}

export function searchControls(isReady: boolean): TemplateResult {
  const { count: total } = saved();
  return html`<div class="row">
      ${button("Solve", () => show(0), { primary: true, disabled: !isReady })}
      ${button("Count", count, { disabled: !isReady })}
      ${checkbox("Distinct only", store.tilingResults.value.distinct, (distinct) => store.tilingResults.set({ distinct }))}
    </div>
    ${job.view()} ${total === null ? nothing : verdict(total)}`;
}
