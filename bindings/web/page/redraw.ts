// Gathers the changes of one task into one drawing of the page.
let draw = (): void => undefined;
let isDue = false;
const afterwards: (() => void)[] = [];

export function drawWith(drawing: () => void): void {
  draw = drawing;
  redraw();
}

/** `then` runs once the page is drawn. */
export function redraw(then?: () => void): void {
  if (then) afterwards.push(then);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
    for (const action of afterwards.splice(0)) action();
  });
}
