// Fails if the module has grown too large for a page to fetch.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const MOST_BYTES = 1_300_000;

const module = readFileSync("pkg/native_bg.wasm");
const packed = gzipSync(module, { level: 9 }).length;
console.log(`module: ${module.length} bytes, ${packed} with gzip`);
assert(packed < MOST_BYTES, `with gzip, the module must stay under ${MOST_BYTES} bytes`);
