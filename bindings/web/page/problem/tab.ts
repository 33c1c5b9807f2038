// The tab for the user's own problem.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Format, ProblemFile, Summary } from "../../pkg/index.js";
import { reveal } from "../attention.js";
import type { Client } from "../client.js";
import { button, examples, lineField, note, saveFile, select } from "../controls.js";
import { PROBLEMS } from "../examples.js";
import { Job } from "../job.js";
import { store } from "../store/index.js";
import { counted, number, sentence } from "../words.js";
import { cheapest, countsByCost, proven, solutionTable, solved } from "./answers.js";
import { editor, goToLine, type Mark } from "./editor.js";
import { problemSource } from "./source.js";

const TYPING_PAUSE_MS = 250;
const FORMATS: Record<Format | "", string> = {
  "": "by its content",
  dlx: "dlx",
  matrix: "matrix",
  json: "json",
  lists: "lists",
  orlib: "orlib",
  mtx: "mtx",
  ec: "ec",
  mps: "mps",
  lp: "lp",
  opb: "opb",
};

const reading = new Job<Summary>({ isQuiet: true });
const job: Job<TemplateResult> = new Job({
  onProgress({ better }) {
    if (!better) return;
    job.result = html`${note("", `The best so far costs ${number(better.cost)}.`)}${solutionTable(better)}`;
  },
});
let timer: number | undefined;

type Query = (client: Client, source: ProblemFile) => Promise<TemplateResult>;

const QUERIES: [label: string, activity: string, Query][] = [
  ["Solve", "Solving", async (client, source) => solved(await client.call("solve", source, {}))],
  [
    "Count",
    "Counting",
    async (client, source) =>
      note("good", `${counted(await client.call("count", source, {}), "solution")}.`),
  ],
  [
    "Cheapest",
    "Minimising",
    async (client, source) => {
      const { hasCosts } = reading.result ?? (await client.call("summary", source));
      return cheapest(await client.call("best", source, {}), hasCosts);
    },
  ],
  [
    "Count by cost",
    "Counting",
    async (client, source) => countsByCost(await client.call("countByCost", source, {})),
  ],
  [
    "Prove",
    "Proving",
    async (client, source) => {
      const { hasCosts } = reading.result ?? (await client.call("summary", source));
      return proven(await client.call("prove", source, {}), hasCosts);
    },
  ],
  [
    "Check",
    "Checking",
    async (client, source) =>
      html`<pre class="note report" role="status">
${(await client.call("check", source, {})).text}</pre>`,
  ],
];

function queryButton(
  [label, activity, query]: (typeof QUERIES)[number],
  index: number,
): TemplateResult {
  const run = (): void => {
    if (reading.failure) reveal(".stage .note");
    else job.run(activity, (client) => query(client, problemSource()));
  };
  return button(label, run, { primary: index === 0 });
}

function load(text: string): void {
  store.problem.set({ text, format: "", costColumn: "" });
}

function openFile({ target }: Event): void {
  const input = target as HTMLInputElement;
  const file = input.files?.[0];
  if (!file) return;
  const decode = async (client: Client): Promise<string> => {
    const bytes = await file.arrayBuffer().finally(() => (input.value = ""));
    return client.call("decode", new Uint8Array(bytes));
  };
  job.change("Opening the file", decode, load);
}

function facts({ items, options, format, warnings }: Summary): TemplateResult {
  return html`<p class="caption" role="status">
      Read as ${format}: ${counted(items, "item")} and ${counted(options, "option")}.
    </p>
    ${warnings.map(({ message }) => note("", sentence(message)))}`;
}

function marks(): Mark[] {
  const mark = (tone: Mark["tone"], line?: number | null): Mark[] => (line ? [{ line, tone }] : []);
  const warnings = reading.result?.warnings.flatMap(({ line }) => mark("warm", line)) ?? [];
  return [...warnings, ...mark("bad", reading.failure?.line)];
}

export function problemTab(): TemplateResult {
  const { problem } = store;
  job.isAboutNew(problem.value);
  if (reading.isAboutNew(problem.value)) {
    clearTimeout(timer);
    const read = (): void =>
      reading.run("Reading", (client) => client.call("summary", problemSource()));
    timer = setTimeout(read, TYPING_PAUSE_MS);
  }
  const line = reading.failure?.line;
  return html`<section class="card stage">
      <div class="subject">${editor(marks())}</div>
      ${reading.result ? facts(reading.result) : reading.view()}
      ${line ? html`<div class="row">${button(`Go to line ${line}`, () => goToLine(line))}</div>` : nothing}
    </section>
    <section class="card panel">
      <h2>Your problem</h2>
      <p>
        Paste or open DLX text, a 0/1 matrix or spreadsheet, JSON, or any other file that the
        command reads.
      </p>
      ${examples(PROBLEMS, load)}
      <div class="outcome">
        <div class="row">${QUERIES.map(queryButton)}</div>
        ${job.view()} ${job.result}
      </div>
      <h3>The file</h3>
      <div class="row">
        <label class="file">Open a file<input type="file" @change=${openFile} /></label>
        ${button("Save the text", () => saveFile("problem.txt", problem.value.text))}
      </div>
      <div class="row">
        ${select("Format", FORMATS, problem.value.format, (format) => problem.set({ format }))}
        ${lineField("Cost column", problem.value.costColumn, (costColumn) => problem.set({ costColumn }, "column"), "cost")}
      </div>
    </section>`;
}
