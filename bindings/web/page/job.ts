// Work that shows its progress and can be stopped, and whose result lasts as long as its question.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Progress, SearchProgress } from "../pkg/index.js";
import { reveal } from "./attention.js";
import { Client, Failure, LoadFailure, Stopped } from "./client.js";
import { button, note } from "./controls.js";
import { Question } from "./question.js";
import { redraw } from "./redraw.js";
import { number, percent, roughly, sentence } from "./words.js";

type Work<T> = (client: Client) => Promise<T>;

interface Options {
  /** For work that the user did not ask for: it scrolls nothing, and gives way in silence. */
  isQuiet?: boolean;
  /** Where its result appears, if not in the picture and below the buttons. */
  shows?: string[];
  onProgress?: (progress: Progress) => void;
}

export class Job<T = void> {
  result: T | undefined;
  failure: Failure | undefined;
  /** What it is doing, while it runs. */
  activity: string | undefined;
  #search: SearchProgress | undefined;
  /** How the last work ended, if it was cut short. */
  #ending: string | undefined;
  #again = (): void => undefined;
  #name = "";
  #runs = 0;
  readonly #question = new Question();
  readonly #client: Client;

  constructor(private readonly options: Options = {}) {
    this.#client = new Client((progress) => {
      this.#search = progress.search ?? this.#search;
      options.onProgress?.(progress);
      redraw();
    });
  }

  get wasCutShort(): boolean {
    return this.#ending !== undefined;
  }

  /** Names all that the result depends on. A change drops the result, and makes this true. */
  isAboutNew(...inputs: unknown[]): boolean {
    const isNew = this.#question.isNew(...inputs);
    if (isNew) this.cancel("was cancelled, because its question changed");
    return isNew;
  }

  /** Starts some work, in place of any that is under way. */
  run(activity: string, work: Work<T>): void {
    this.change(activity, work, (result) => (this.result = result));
  }

  /** Like `run`, but hands the answer to `apply`, which may change the question. */
  change<Answer>(activity: string, work: Work<Answer>, apply: (answer: Answer) => void): void {
    this.cancel();
    const run = this.#runs;
    this.activity = this.#name = activity;
    this.#again = () => this.change(activity, work, apply);
    const finish = (record: () => void): void => {
      if (run !== this.#runs) return;
      this.activity = undefined;
      record();
      if (this.options.isQuiet) redraw();
      else if (this.failure) reveal("[role=alert]");
      else reveal(...(this.options.shows ?? [".stage .subject", ".outcome .note"]));
    };
    work(this.#client).then(
      (answer) => finish(() => apply(answer)),
      (error: unknown) =>
        finish(() => {
          if (error instanceof Stopped) return;
          this.failure = error instanceof Failure ? error : new Failure(String(error));
        }),
    );
  }

  /** Drops the result, and ends any work that is under way. */
  cancel(why = "was cancelled"): void {
    const isHeard = this.activity !== undefined && !this.options.isQuiet;
    this.#ending = isHeard ? `${this.#name} ${why}.` : undefined;
    this.#client.stop();
    this.#runs += 1;
    this.result = this.failure = this.activity = this.#search = undefined;
    redraw();
  }

  #stop(): void {
    this.#ending = this.#search ? `Stopped after ${this.#figures()}.` : "Stopped.";
    this.#client.stop();
  }

  #figures(): string {
    if (!this.#search) return "";
    const { nodes, solutions, cost, bound, gap } = this.#search;
    const parts = [`${number(nodes)} nodes`];
    if (cost !== null) parts.push(`cost ${number(cost)}`);
    else if (solutions > 0n) parts.push(`${roughly(solutions)} solutions so far`);
    if (bound !== null) parts.push(`bound ${number(bound)}`);
    if (gap !== null) parts.push(`gap ${percent(gap)}`);
    return parts.join(", ");
  }

  #busy(activity: string): TemplateResult {
    return html`<div class="note busy">
      <span>${activity}… <small>${this.#figures()}</small></span>
      ${button("Stop", () => this.#stop())}
      <progress aria-label=${activity} value=${this.#search?.fraction ?? nothing}></progress>
    </div>`;
  }

  view(): TemplateResult {
    const { failure, activity } = this;
    const isIdle = activity === undefined;
    const mayRetry = failure instanceof LoadFailure || (this.options.isQuiet && this.wasCutShort);
    return html`${failure ? html`<p class="note bad" role="alert">${sentence(failure.message)}</p>` : nothing}
    ${isIdle ? nothing : this.#busy(activity)}
    ${this.#ending === undefined ? nothing : note("", this.#ending)}
    ${mayRetry ? html`<div class="row">${button("Try again", this.#again)}</div>` : nothing}`;
  }
}
