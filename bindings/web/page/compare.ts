// The tab that races the heuristics.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Comparison, ComparisonRow, Run } from "../pkg/index.js";
import { button, note, select } from "./controls.js";
import { Job } from "./job.js";
import { store } from "./store/index.js";
import { subjectChoice, subjectName, subjectSource, subjectValue } from "./subject.js";
import { counted, duration, number, roughly } from "./words.js";

const GOALS = { count: "Count all solutions", find: "Find one solution" };
const LIMITS = { "1": "1 second", "3": "3 seconds", "10": "10 seconds" };
const SEEDS = ["1", "3", "5", "10"] as const;
const WARM_UP_SECONDS = 0.05;
/** Browsers round their clocks, some of them to this. */
const CLOCK_SECONDS = 0.001;

/** A race that is under way has no verdict yet. */
type Standing = Pick<Comparison, "runs" | "rows"> & Partial<Comparison>;

let isWarmingUp = false;
const job: Job<Standing> = new Job({
  onProgress({ runs, rows, total = 0 }) {
    if (isWarmingUp || !runs || !rows) return;
    job.result = { runs, rows };
    job.activity = `Racing, with ${runs.length} of ${total} runs done`;
  },
});

function race(): void {
  const { goal, limit, seeds } = store.compare.value;
  const [source, find] = [subjectSource(), goal === "find"];
  job.run("Racing", async (client) => {
    // The browser optimises code only once it has run, which would count against the first heuristic.
    isWarmingUp = true;
    await client.call("comparison", source, { find, timeout: WARM_UP_SECONDS });
    isWarmingUp = false;
    return client.call("comparison", source, {
      find,
      timeout: Number(limit),
      seeds: Number(seeds),
    });
  });
}

const runsOf = ({ runs }: Standing, row: ComparisonRow): Run[] =>
  runs.filter(({ heuristic }) => heuristic === row.heuristic);

/** Bars on a logarithmic scale, since heuristics differ by orders of magnitude. */
function chart(
  standing: Standing,
  title: string,
  measure: "seconds" | "nodes",
  least: number,
  show: (value: number) => string,
): TemplateResult {
  const winner = measure === "seconds" ? standing.fastest : standing.fewestNodes;
  const entries = standing.rows.map((row) => {
    const [run] = runsOf(standing, row);
    const [mean, estimate] = [row[measure], run?.estimate?.[measure]];
    const value = mean ?? estimate ?? run?.[measure] ?? 0;
    const isDone = row.finished === row.runs;
    const prefix = isDone ? "" : mean === null && estimate !== undefined ? "about " : "over ";
    const tone = !isDone ? "unfinished" : row.heuristic === winner ? "winner" : "";
    const length = Math.log(Math.max(value, least) / least) + 0.2;
    return { name: row.heuristic, tone, length, text: prefix + show(value) };
  });
  const longest = Math.max(...entries.map(({ length }) => length));
  const bar = ({ name, tone, length, text }: (typeof entries)[number]): TemplateResult =>
    html`<tr>
      <th scope="row">${name}</th>
      <td class="track">
        <div class="bar ${tone}" style="width: ${(100 * length) / longest}%"></div>
      </td>
      <td>${text}</td>
    </tr>`;
  return html`<table class="chart">
    <caption>
      ${title}
    </caption>
    ${entries.map(bar)}
  </table>`;
}

function counts(standing: Standing): TemplateResult {
  const line = (row: ComparisonRow): TemplateResult => {
    const runs = runsOf(standing, row);
    const finished = runs.filter(({ status }) => status === "finished");
    const found = [...new Set(finished.map(({ solutions }) => roughly(solutions)))].join(" or ");
    const most = runs.reduce((most, it) => (it.solutions > most ? it.solutions : most), 0n);
    return html`<tr>
      <th scope="row">${row.heuristic}</th>
      <td>${row.finished} of ${row.runs}</td>
      <td>${found || `at least ${roughly(most)}`}</td>
    </tr>`;
  };
  return html`<table class="counts">
    <thead>
      <tr>
        <th>Heuristic</th>
        <th>Finished</th>
        <th>Solutions</th>
      </tr>
    </thead>
    <tbody>
      ${standing.rows.map(line)}
    </tbody>
  </table>`;
}

function results(standing: Standing): TemplateResult {
  const { goal, limit, seeds } = store.compare.value;
  const nodes = (value: number): string =>
    value < 1e12 ? number(Math.round(value)) : value.toExponential(1);
  const time = (value: number): string =>
    value < CLOCK_SECONDS ? `under ${duration(CLOCK_SECONDS)}` : duration(value);
  const state = job.wasCutShort || job.failure ? " The race did not run to its end." : "";
  return html`<p>
      <b>${subjectName()}.</b> ${GOALS[goal]}, with ${counted(Number(seeds), "seed")} and at most
      ${LIMITS[limit]} for a run.${state}
    </p>
    ${chart(standing, "Time", "seconds", CLOCK_SECONDS, time)}
    ${chart(standing, "Nodes of the search tree", "nodes", 1, nodes)}
    <p class="caption">
      The bars are geometric means, on logarithmic scales. A hatched bar has runs that did not
      finish.
    </p>
    ${counts(standing)}`;
}

function verdict({
  rows,
  countsAgree,
  fastest,
  fewestNodes,
}: Standing): TemplateResult | typeof nothing {
  if (countsAgree === undefined) return nothing;
  if (!countsAgree) return note("bad", "The counts differ, which is a bug in excover.");
  if (rows.every(({ finished }) => finished === 0))
    return note("", "None of them finished in the time.");
  const unclear =
    store.compare.value.seeds === "1"
      ? "One seed is too few to name a winner."
      : "None was clearly the fastest: the times are too close, or too short to tell.";
  const trees = fewestNodes ? ` ${fewestNodes} had the smallest trees.` : "";
  return note(fastest ? "good" : "", (fastest ? `${fastest} was the fastest.` : unclear) + trees);
}

export function compareTab(): TemplateResult {
  const { compare } = store;
  job.isAboutNew(subjectValue(), compare.value);
  const standing = job.result;
  return html`<section class="card stage">
      ${standing ? results(standing) : html`<p class="empty">Start a race, and its chart appears here.</p>`}
    </section>
    <section class="card panel">
      <h2>Compare</h2>
      <p>
        A heuristic picks the item to branch on. All of them give the same answer, but their trees
        can differ enormously in size. Each further seed shuffles the problem.
      </p>
      <div class="row">${subjectChoice()}</div>
      <div class="row">
        ${select("Goal", GOALS, compare.value.goal, (goal) => compare.set({ goal }))}
        ${select("Time for each", LIMITS, compare.value.limit, (limit) => compare.set({ limit }))}
        ${select("Seeds", SEEDS, compare.value.seeds, (seeds) => compare.set({ seeds }))}
      </div>
      <div class="outcome">
        <div class="row">${button("Race", race, { primary: true })}</div>
        ${job.view()} ${standing ? verdict(standing) : nothing}
      </div>
    </section>`;
}
