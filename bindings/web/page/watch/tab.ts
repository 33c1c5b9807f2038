// The tab that plays a search step by step.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Step } from "../../pkg/index.js";
import type { Client } from "../client.js";
import { button, checkbox, select } from "../controls.js";
import { Job } from "../job.js";
import { redraw } from "../redraw.js";
import { store } from "../store/index.js";
import { subjectChoice, subjectSource, subjectValue } from "../subject.js";
import { statement } from "../tilings/puzzle.js";
import { counted, number } from "../words.js";
import { Position } from "./position.js";
import { followRow, matrixScene, queensScene, tilingScene, type Scene } from "./scenes.js";
import { sudokuScene } from "./sudoku-scene.js";

const SPEEDS = {
  "1": "1 step a second",
  "4": "4 steps a second",
  "20": "20 steps a second",
  "1000": "1,000 steps a second",
};
const SHORTEST_FRAME_MS = 40;
const STEPS_AT_ONCE = 500;

interface Playback {
  position: Position;
  scene: Scene;
  /** The steps that are made but not yet shown, the next one last. */
  ahead: Step[];
  hasAll: boolean;
}

const job = new Job({ isQuiet: true });
const { view, watch } = store;
let playback: Playback | undefined;
let heuristics: string[] | undefined;
let timer: number | undefined;

async function fetchSteps(client: Client, into: Playback): Promise<void> {
  into.ahead = (await client.call("nextSteps", STEPS_AT_ONCE)).reverse();
  into.hasAll = into.ahead.length < STEPS_AT_ONCE;
}

async function sceneOfSubject(client: Client): Promise<Scene> {
  const { subject, queens } = view.value;
  if (subject === "tilings") return tilingScene(await client.call("tilingParts", statement()));
  if (subject === "sudoku")
    return sudokuScene(await client.call("readSudoku", store.sudoku.value.puzzle));
  return subject === "queens" ? queensScene(queens) : matrixScene;
}

function pause(): void {
  clearInterval(timer);
  timer = undefined;
}

function restart(): void {
  pause();
  playback = undefined;
  const source = subjectSource();
  job.run("Setting up", async (client) => {
    heuristics ??= await client.call("heuristics");
    const [position, scene] = [
      new Position(await client.call("matrix", source)),
      await sceneOfSubject(client),
    ];
    const fresh = { position, scene, ahead: [], hasAll: false };
    await client.call("startTrace", source, { heuristic: watch.value.heuristic });
    await fetchSteps(client, fresh);
    playback = fresh;
  });
}

const hasEnded = ({ ahead, hasAll }: Playback): boolean => hasAll && ahead.length === 0;

function advance(steps: number): void {
  const current = playback;
  if (!current || job.activity) return;
  for (let left = steps; left > 0; left -= 1) {
    const step = current.ahead.pop();
    if (step) current.position.apply(step);
    if (step?.step === "solution" && watch.value.stopsAtSolutions) pause();
    if (!step || timer === undefined) break;
  }
  if (hasEnded(current) || view.value.tab !== "watch" || job.failure) pause();
  else if (current.ahead.length === 0)
    job.run("Searching", (client) => fetchSteps(client, current));
  redraw(followRow);
}

function play(): void {
  pause();
  const speed = Number(watch.value.speed);
  const interval = Math.max(SHORTEST_FRAME_MS, 1000 / speed);
  timer = setInterval(() => advance(Math.round((speed * interval) / 1000)), interval);
}

function narration(current: Playback): TemplateResult {
  const { position, scene } = current;
  const { steps, deadEnds, solutions } = position.totals;
  const end = `The search is over. It found ${counted(solutions, "solution")}.`;
  return html`<p
      class="note narration ${position.step?.step ?? ""}"
      aria-live=${timer === undefined ? "polite" : "off"}
    >
      ${position.words((option) => scene.name(position, option))} ${hasEnded(current) ? end : ""}
    </p>
    <p class="caption">
      ${counted(steps, "step")}, ${counted(deadEnds, "dead end")},
      ${counted(solutions, "solution")}; depth ${number(position.taken.length)}
    </p>`;
}

function stage(): TemplateResult {
  const isOver = { disabled: !playback || hasEnded(playback) };
  const step = (): void => {
    pause();
    advance(1);
  };
  const scene = watch.value.showsMatrix ? matrixScene : playback?.scene;
  return html`${playback ? scene?.draw(playback.position) : html`<p class="empty">The search appears here.</p>`}
    <div class="row centred">
      ${button(timer === undefined ? "Play" : "Pause", timer === undefined ? play : pause, { primary: true, ...isOver })}
      ${button("Step", step, isOver)} ${button("Restart", restart)}
    </div>
    ${playback ? narration(playback) : nothing} ${job.view()}`;
}

export function watchTab(): TemplateResult {
  const { heuristic, speed, showsMatrix, stopsAtSolutions } = watch.value;
  if (job.isAboutNew(subjectValue(), heuristic)) restart();
  const setSpeed = (value: keyof typeof SPEEDS): void => {
    watch.set({ speed: value });
    if (timer !== undefined) play();
  };
  return html`<section class="card stage">${stage()}</section>
    <section class="card panel">
      <h2>Watch</h2>
      <p>
        The search chooses an item, tries one of its options, and rules out all that clash with it.
        At a dead end it goes back.
      </p>
      <div class="row">${subjectChoice()}</div>
      <div class="row">
        ${select("Heuristic", heuristics ?? [heuristic], heuristic, (it) => watch.set({ heuristic: it }))}
        ${select("Speed", SPEEDS, speed, setSpeed)}
      </div>
      <div class="row">
        ${checkbox("Pause at solutions", stopsAtSolutions, (it) => watch.set({ stopsAtSolutions: it }))}
        ${view.value.subject === "problem" ? nothing : checkbox("Show the matrix", showsMatrix, (it) => watch.set({ showsMatrix: it }))}
      </div>
      <ul class="legend">
        <li class="candidate">The item that is chosen, and its options</li>
        <li class="trying">The option that is tried</li>
        <li class="struck">Options that it rules out, or a dead end</li>
        <li class="restored">Options that are restored on the way back</li>
      </ul>
    </section>`;
}
