// Keeps the keyboard's focus on the page, and news on the screen.
import { redraw } from "./redraw.js";

const REMEMBERED = 4;

let focused: (HTMLElement | SVGElement)[] = [];

addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement || target instanceof SVGElement)
    focused = [target, ...focused].slice(0, REMEMBERED);
});

/** If a drawing has removed the focused control, goes back to the one that led to it. */
export function keepFocus(): void {
  if (focused[0]?.isConnected !== false) return;
  focused = focused.filter((it) => it.isConnected);
  if (document.activeElement !== document.body) return;
  (focused[0] ?? document.querySelector<HTMLElement>("main .primary"))?.focus({
    preventScroll: true,
  });
}

/** Moves the focus once the page is drawn. */
export function focusOn(selector: string): void {
  redraw(() => document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true }));
}

/** Scrolls as little as it takes to show each match in turn, unless the user is typing. */
export function reveal(...selectors: string[]): void {
  redraw(() => {
    if (document.activeElement?.matches("textarea, [contenteditable], [type=text]")) return;
    for (const selector of selectors)
      document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  });
}
