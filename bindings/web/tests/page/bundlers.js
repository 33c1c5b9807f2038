// The package in a user's own page and worker, under bundlers with their default settings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";
import { build, createServer, preview } from "vite";
import webpack from "webpack";
import { folder, write } from "../installed.js";
import { browserTest } from "./browsers.js";

const manual = readFileSync("../../docs/web.md", "utf8");
const fromManual = (name) =>
  manual.match(new RegExp(`^\`\`\`js\n(// ${name}\n.*?)^\`\`\``, "ms"))[1];

write("worker.js", fromManual("worker.js"));
// The page also calls the package itself, without waiting for it to load.
write(
  "main.js",
  `${fromManual("main.js")}
  import { count } from "excover";
  document.title = count("a\\na\\na\\na");`,
);
const page = (script) => `<!doctype html><body><script type="module" src="${script}"></script>`;
write("index.html", page("./main.js"));

const server = { host: "127.0.0.1", port: 0 };
const options = { root: folder, configFile: false, logLevel: "error", server, preview: server };

const SERVERS = {
  "Vite's dev server": async () => (await createServer(options)).listen(),
  "vite build": async () => {
    await build(options);
    return preview(options);
  },
  webpack: async () => {
    const output = { path: join(folder, "packed") };
    const stats = await promisify(webpack)({
      mode: "production",
      context: folder,
      entry: "./main.js",
      output,
    });
    assert.deepEqual(stats.toJson().errors, []);
    write("packed/index.html", page("main.js"));
    return preview({ ...options, build: { outDir: "packed" } });
  },
};

const started = {};
after(() => Promise.all(Object.values(started).map(async (it) => (await it).close())));

for (const [name, start] of Object.entries(SERVERS)) {
  browserTest(`a worker answers its first message under ${name}`, async (open) => {
    const { resolvedUrls } = await (started[name] ??= start());
    const user = await open(resolvedUrls.local[0]);
    await user.see("2 solutions");
    await user.until("the page's own count", () => document.title === "3");
  });
}
