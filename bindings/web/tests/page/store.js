// Work is kept: across reloads, browser tabs, links and versions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { address, browserTest, pageTest } from "./browsers.js";

const VERSION_1 = JSON.parse(readFileSync("tests/fixtures/version-1.json", "utf8"));
const VERSION_2 = JSON.parse(readFileSync("tests/fixtures/version-2.json", "utf8"));

/** Both fixtures hold the same work. */
const WORK = {
  async sudoku(user) {
    await user.see("27 givens");
    assert.equal(await user.value("Row 1, column 1"), "3");
  },
  async problem(user) {
    await user.press("Cheapest");
    await user.see("costs 8.", "Zoë");
  },
  async tilings(user) {
    await user.count(".board .piece", 1);
    await user.press("Count");
    await user.see("1 tiling.");
  },
  watch: (user) => user.count(".chessboard > *", 25),
};
const TABS = { sudoku: "Sudoku", problem: "Your problem", tilings: "Tilings" };

for (const [version, { saved, links }] of [
  [1, VERSION_1],
  [2, VERSION_2],
]) {
  browserTest(`saved work and links of version ${version} open`, async (open) => {
    const user = await open();
    await user.page.evaluate((saved) => Object.assign(localStorage, saved), saved);
    await user.page.reload();
    await WORK.watch(user);
    for (const [part, tab] of Object.entries(TABS)) {
      await user.press(tab);
      await WORK[part](user);
    }
    await user.page.evaluate(() => localStorage.clear());
    await user.page.reload();
    for (const [part, hash] of Object.entries(links)) {
      await user.page.evaluate((hash) => (location.hash = hash), hash);
      await user.count(`main.${part}`, 1);
      await WORK[part](user);
    }
  });
}

pageTest(
  "an older browser tab takes up the work of a newer one",
  "Your problem",
  async (older, open) => {
    const newer = await open();
    await newer.fill("Problem", "new\nnew");
    await newer.see("1 item and 1 option");
    await older.page.bringToFront();
    await older.press("Sudoku", "Row 1, column 1");
    await older.keys("3");
    await older.press("Your problem");
    await older.see("1 item and 1 option");
    await newer.page.bringToFront();
    await newer.page.reload();
    await newer.see("1 item and 1 option");
    await newer.press("Sudoku");
    await newer.see("27 givens");
  },
);

pageTest(
  "a link is undone, and its notices go with their problem",
  "Your problem",
  async (user, open) => {
    await user.example("Cheapest shifts");
    await user.press("Share");
    const link = await user.value("Link");
    await user.fill("Problem", "mine\nmine");
    await user.seeNo("It carries the problem");

    const other = await open(link);
    await other.see("5 items and 8 options");
    await other.press("Undo");
    await other.see("1 item and 1 option");
    await other.page.evaluate((it) => (location.href = it), link.slice(0, -9));
    await other.see("This link is damaged");
    await other.page.evaluate((it) => (location.href = it), link);
    await other.see("5 items and 8 options");
    await other.seeNo("This link is damaged");
  },
);

browserTest("work that cannot be read is set aside, and the rest opens", async (open) => {
  const user = await open();
  await user.page.evaluate((saved) => {
    Object.assign(localStorage, saved, { "excover.playground.2.problem": "{cut" });
  }, VERSION_2.saved);
  await user.page.reload();
  await user.see("could not be read");
  await user.press("Your problem");
  await user.example("Too few staff");
  assert.ok((await user.page.evaluate(() => Object.values(localStorage))).includes("{cut"));
  await user.press("Sudoku");
  await WORK.sudoku(user);
});

browserTest("a failed load says so, and can be tried again", async (open) => {
  // A server of its own in front of the page's, which at first withholds the module.
  let isDown = true;
  const server = createServer(async ({ url }, response) => {
    if (isDown && url.endsWith(".wasm")) return response.writeHead(503).end();
    const answer = await fetch(new URL(url, address));
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") });
    response.end(Buffer.from(await answer.arrayBuffer()));
  }).unref();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const user = await open(`http://127.0.0.1:${server.address().port}/`);
  await user.press("Your problem");
  await user.see("The solver could not be loaded");
  await user.seeNo("TypeError");
  isDown = false;
  await user.press("Try again");
  await user.see("7 items and 8 options");
});
