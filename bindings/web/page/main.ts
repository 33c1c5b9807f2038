// The frame of the page: its tabs, undo, and links.
import { html, nothing, render, type TemplateResult } from "lit-html";
import { keepFocus, reveal } from "./attention.js";
import { compareTab } from "./compare.js";
import { button } from "./controls.js";
import { problemTab } from "./problem/tab.js";
import { Question } from "./question.js";
import { drawWith, redraw } from "./redraw.js";
import { currentWork, store } from "./store/index.js";
import { followLink, link, linked } from "./store/links.js";
import { trouble } from "./store/part.js";
import { TABS } from "./store/schemas.js";
import { sudokuTab } from "./sudoku/tab.js";
import { tilingsTab } from "./tilings/tab.js";
import { watchTab } from "./watch/tab.js";

const VIEWS = {
  sudoku: ["Sudoku", sudokuTab],
  tilings: ["Tilings", tilingsTab],
  problem: ["Your problem", problemTab],
  watch: ["Watch", watchTab],
  compare: ["Compare", compareTab],
} as const;

/** A notice is about the problem that was on the screen when it was posted. */
const noticed = new Question();
let notice: TemplateResult | string | undefined;

function post(text: typeof notice): void {
  noticed.isNew(...Object.values(linked()));
  notice = text;
  reveal(".banner");
}

function open(tab: (typeof TABS)[number]): void {
  const from = store.view.value.tab;
  store.view.set(from === "watch" || from === "compare" ? { tab } : { tab, subject: from });
}

async function share(): Promise<void> {
  const address = await link();
  const copying = Promise.resolve().then(() => navigator.clipboard.writeText(address));
  const isCopied = await copying.then(() => true).catch(() => false);
  post(
    html`${isCopied ? "This link is copied." : "Copy this link."} It carries the problem.
      <input readonly aria-label="Link" .value=${address} />`,
  );
}

function tab(name: (typeof TABS)[number]): TemplateResult {
  const current = name === store.view.value.tab ? "page" : nothing;
  return html`<button aria-current=${current} @click=${() => open(name)}>
    ${VIEWS[name][0]}
  </button>`;
}

function page(): TemplateResult {
  if (noticed.isNew(...Object.values(linked()))) notice = undefined;
  const unsaved =
    trouble.unsaved.size > 0 &&
    "The browser has no room to keep this work, so a reload will lose it.";
  const [work, current] = [currentWork(), store.view.value.tab];
  return html`<header>
      <h1>excover <small>exact-cover playground</small></h1>
      <nav aria-label="Pages">${TABS.map(tab)}</nav>
      <div class="tools">
        ${button("Undo", () => work?.undo(), { disabled: !work?.canUndo })}
        ${button("Redo", () => work?.redo(), { disabled: !work?.canRedo })}
        ${button("Share", () => void share())}
      </div>
    </header>
    ${[notice, unsaved].map((text) => (text ? html`<p class="note banner" role="status">${text}</p>` : nothing))}
    <main class=${current}>${VIEWS[current][1]()}</main>
    <footer>Everything runs in your browser, and nothing is sent anywhere.</footer>`;
}

function undoBy(event: Event, isRedo: boolean): void {
  // A draft is not in the store, and the browser's own undo serves it.
  if (event.target instanceof Element && event.target.matches("[data-draft]")) return;
  event.preventDefault();
  currentWork()?.[isRedo ? "redo" : "undo"]();
}

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y"))
    undoBy(event, key === "y" || event.shiftKey);
});
// The browser's menu, and a phone's gesture.
addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history")) undoBy(event, event.inputType === "historyRedo");
});

async function readAddress(): Promise<void> {
  const fault = await followLink();
  if (fault !== undefined) post(fault);
  redraw();
}

if (trouble.unread.size > 0) post("Some work that this browser kept could not be read.");
await readAddress();
addEventListener("hashchange", () => void readAddress());
drawWith(() => {
  render(page(), document.getElementById("app") ?? document.body);
  keepFocus();
});
