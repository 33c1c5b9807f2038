// Loads the module in a browser. There is no top-level await here, since a worker that imports one
// loses the messages that come meanwhile, and some bundlers refuse it.
import init, { initSync } from "./native.js";

const address = (): URL => new URL("native_bg.wasm", import.meta.url);

let isLoaded = false;

/** Loads the module without blocking. A query that finds it not yet loaded waits for the download. */
export async function load(): Promise<void> {
  if (!isLoaded) await init({ module_or_path: address() });
  isLoaded = true;
}

export function loadFrom(module: BufferSource): void {
  initSync({ module });
  isLoaded = true;
}

export function loadNow(): void {
  if (isLoaded) return;
  const request = new XMLHttpRequest();
  request.open("GET", address(), false);
  // Outside a worker a blocking request gives only text, so this makes each byte a character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status >= 400) throw new Error(`${address().href} gave the status ${request.status}`);
  const text = request.responseText;
  loadFrom(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
}
