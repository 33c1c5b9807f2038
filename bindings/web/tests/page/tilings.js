import assert from "node:assert/strict";
import { pageTest } from "./browsers.js";

const test = (name, steps) => pageTest(name, "Tilings", steps);
const pieces = (user, count) => user.count(".board .piece:not(.held)", count);

async function state(user, board, pieces) {
  await user.page.$eval(".as-text", (it) => (it.open = true));
  await user.fill("Board as text", board);
  await user.fill("Pieces as text", pieces);
}

async function count(user, text) {
  await user.count(".busy", 0);
  await user.press("Count");
  await user.see(text);
}

/** Adds a piece of `length` cells in a row. */
async function drawBar(user, length) {
  await user.press("Draw a piece");
  await user.find("Add this piece");
  await user.drag([0, 0], [0, length - 1]);
  await user.press("Add this piece");
  await user.count(".canvas", 0);
}

test("tilings are solved, browsed, counted, saved and kept", async (user) => {
  await user.press("Distinct only", "Solve");
  await pieces(user, 12);
  await user.press("Next");
  await user.see("Tiling 2");
  await count(user, "2,339 distinct tilings");
  await user.snap("tilings");
  const svg = await user.saved("Save SVG");
  assert.match(svg, /<svg/);
  await user.page.reload();
  await user.see("Tiling 2", "2,339 distinct tilings");
  await pieces(user, 12);
  assert.equal(await user.saved("Save SVG"), svg);
  await user.press("Distinct only");
  await user.seeNo(/Tiling 2|2,339/);

  await user.example("Three sets of tetrominoes");
  await user.press("Solve");
  await user.see("Give the cells the weights shown");
  await user.count(".board text", 60);
  await user.snap("argument");
});

test("browsing shows each tiling once", async (user) => {
  await state(user, "2x4", "D: any\n##");
  const seen = new Set();
  for (let number = 1; number <= 5; number++) {
    await user.press(number === 1 ? "Solve" : "Next");
    await user.see(`Tiling ${number}`);
    seen.add(
      await user.page.$$eval(".board .piece .area", (all) =>
        String(all.map((it) => it.getAttribute("d")).sort()),
      ),
    );
  }
  await user.see("Tiling 5 of 5");
  assert.equal(seen.size, 5);
});

test("what is drawn and placed outlasts other settings", async (user) => {
  await user.choose("Pieces", "dominoes");
  await user.press("Draw the board");
  await user.press("Clear", "Undo");
  await user.count('.drawn .area[d^="M"]', 1);
  await user.press("Redo");
  for (const row of [1, 2]) await user.drag([row, 1], [row, 3]);
  await user.snap("drawing");
  await user.press("Done");
  await user.focusIsOn("Draw the board");
  await count(user, "3 tilings");
  await drawBar(user, 3);
  await count(user, "4 tilings");

  await user.press("Piece p2", "Put it down");
  await user.count('[aria-pressed="true"]', 0);
  await user.press("Piece p2");
  await user.find("Put it down");
  await user.page.$eval(".board", (board) => board.focus());
  await user.keys("ArrowRight", "Enter");
  await pieces(user, 1);

  await user.choose("Grid", "hex");
  await count(user, /\d tilings/);
  await user.choose("Grid", "square");
  await user.press("Turn over");
  await user.choose("Pieces", "pentominoes");
  await user.see("do not fit these pieces and rules");
  await user.choose("Pieces", "");
  await user.page.reload();
  await pieces(user, 1);
  await count(user, "1 tiling.");

  // A new column on the left renumbers the cells, and the piece stays on its own.
  await user.press("Draw the board");
  await user.find("Done");
  await user.drag([1, 0], [2, 0]);
  await user.press("Done", "Lift all pieces", "Undo");
  await pieces(user, 1);
  await user.clickCell(0, 3);
  await pieces(user, 0);
});

test("a drawn piece leaves the others as they were", async (user) => {
  // Each board has one cell apart from the rest, for the new piece.
  const apart = (rows, columns) =>
    ["#", ".", ...Array(rows).fill("#".repeat(columns))]
      .map((row) => row.padEnd(columns, "."))
      .join("\n");
  const cube = `${apart(3, 3)}${"\n\n...\n...\n###\n###\n###".repeat(2)}`;
  for (const [board, set] of [
    [cube, "soma"],
    [apart(2, 5), "P2"],
    [apart(3, 4), "one-sided-tetrominoes"],
  ]) {
    await user.choose("Copies of each", set.startsWith("one") ? "0..1" : "1");
    await state(user, board.replace("#", "."), set);
    await count(user, /\d tilings/);
    const tilings = await user.page.$eval(".note.good", (it) => it.innerText);
    await user.fill("Board as text", board);
    await drawBar(user, 1);
    await count(user, ` ${tilings}`);
  }
});

test("drawing keeps a board on every grid as it was", async (user) => {
  await user.press("Distinct only");
  for (const [example, tilings] of [
    ["Hexiamonds in a rhombus", "156 distinct"],
    ["Tetrahexes in a parallelogram", "9 distinct"],
  ]) {
    await user.example(example);
    await user.press("Draw the board");
    await user.find("Done");
    await user.keys("Enter", "Enter");
    await user.press("Done");
    await count(user, tilings);
    await user.press("Solve");
    await user.see("Tiling 1");
    await user.snap(example.split(" ")[0].toLowerCase());
  }
});

test("a date replaces the old one, and a new board follows the calendar", async (user) => {
  await user.example("Calendar puzzle for today");
  await user.see("Jan");
  const isToday = (month, day) => [new Date().getMonth() === month, new Date().getDate() === day];
  const [isOctober, isSixth] = isToday(9, 6);
  if (!isOctober) await user.clickCell(1, 3);
  if (!isSixth) await user.clickCell(2, 5);
  await count(user, "7 tilings");
  await user.press("Draw the board", "Clear");
  for (const row of [1, 2]) await user.drag([row, 1], [row, 3]);
  await user.press("Done");
  await user.choose("Copies of each", "0..1");
  await count(user, "1 tiling.");
});

test("a started board that is typed as text is edited by hand", async (user) => {
  await state(user, "I I I I I\n# # # # #\n# # # # #", "I3");
  await pieces(user, 1);
  await user.press("Draw the board", "Done");
  await pieces(user, 1);
  await user.press("Undo");
  await user.clickCell(0, 2);
  await pieces(user, 0);
  await count(user, "1 tiling.");
});

test("long work shows its progress, and says when it is stopped or cancelled", async (user) => {
  await state(user, "100x100", "dominoes");
  await user.choose("Copies of each", "any");
  await count(user, /\d nodes/);
  await user.press("Stop");
  await user.see("Stopped after");
  await user.focusIsOn("Count");
  await user.press("Count");
  await user.find("Stop");
  await user.example("Soma cube");
  await user.see("Counting was cancelled");
  await count(user, "11,520 tilings");
});
