// The entry for Node.js, which cannot fetch a file.
import { readFileSync } from "node:fs";
import { loadFrom } from "./load.js";

loadFrom(readFileSync(new URL("native_bg.wasm", import.meta.url)));

export * from "./index.js";
