// Form controls that every tab uses.
import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { focusOn, reveal } from "./attention.js";
import { redraw } from "./redraw.js";

/** How long the browser has to start a download. */
const DOWNLOAD_MS = 60_000;

type Input = HTMLInputElement & HTMLSelectElement;

function onInput(change: (input: Input) => void): (event: Event) => void {
  return (event) => {
    change(event.target as Input);
    redraw();
  };
}

export function button(
  label: string,
  action: () => void,
  { primary = false, disabled = false } = {},
): TemplateResult {
  // A disabled button would drop the keyboard's focus.
  const click = onInput(() => {
    if (!disabled) action();
  });
  return html`<button class=${primary ? "primary" : ""} aria-disabled=${disabled} @click=${click}>
    ${label}
  </button>`;
}

export function select<T extends string>(
  label: string,
  choices: readonly T[] | Record<T, string>,
  value: string,
  change: (value: T) => void,
): TemplateResult {
  const entries = Array.isArray(choices)
    ? choices.map((choice: T) => [choice, choice])
    : Object.entries<string>(choices as Record<T, string>);
  const options = entries.map(
    ([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`,
  );
  const changed = onInput((input) => change(input.value as T));
  return html`<label class="field"
    ><span>${label}</span>
    <select aria-label=${label} @change=${changed}>
      ${options}
    </select></label
  >`;
}

export function checkbox(
  label: string,
  value: boolean,
  change: (value: boolean) => void,
): TemplateResult {
  const changed = onInput((input) => change(input.checked));
  return html`<label class="check"
    ><input type="checkbox" .checked=${live(value)} @change=${changed} />${label}</label
  >`;
}

export function textField(
  label: string,
  value: string,
  change: (value: string) => void,
  { rows = 1, placeholder = "", isDraft = false } = {},
): TemplateResult {
  const changed = onInput((input) => change(input.value));
  return html`<label class="field wide"
    ><span>${label}</span>
    <textarea
      rows=${rows}
      wrap="off"
      spellcheck="false"
      autocapitalize="off"
      aria-label=${label}
      placeholder=${placeholder}
      ?data-draft=${isDraft}
      .value=${live(value)}
      @input=${changed}
    ></textarea>
  </label>`;
}

export function lineField(
  label: string,
  value: string,
  change: (value: string) => void,
  placeholder: string,
): TemplateResult {
  return html`<label class="field"
    ><span>${label}</span>
    <input
      type="text"
      size="12"
      autocapitalize="off"
      aria-label=${label}
      placeholder=${placeholder}
      .value=${live(value)}
      @input=${onInput((input) => change(input.value))}
  /></label>`;
}

/** Buttons and no `select`, in which an arrow key would already choose. */
export function examples<T>(all: Record<string, T>, load: (example: T) => void): TemplateResult {
  const entries = Object.entries(all).map(([name, example]) =>
    button(name, () => {
      load(example);
      document.querySelector(".examples")?.removeAttribute("open");
      focusOn(".examples summary");
      reveal(".stage .subject");
    }),
  );
  return html`<details class="examples">
    <summary>Examples</summary>
    <div class="row">${entries}</div>
  </details>`;
}

export function note(tone: "good" | "bad" | "", text: string): TemplateResult {
  return html`<p class="note ${tone}" role="status">${text}</p>`;
}

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
