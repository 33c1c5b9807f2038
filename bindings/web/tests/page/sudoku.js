import assert from "node:assert/strict";
import { pageTest } from "./browsers.js";

const test = (name, steps) => pageTest(name, "Sudoku", steps);
const digits = (user) =>
  user.page.$$eval(".sudoku-grid input", (cells) => cells.map((it) => it.value || ".").join(""));

async function paste(user, text) {
  await user.fill("Paste a puzzle", text);
  await user.press("Use this puzzle");
}

test("a Sudoku is typed, solved, undone and pasted", async (user) => {
  await user.press("Solve");
  await user.see("exactly one solution");
  assert.match(await digits(user), /^\d6\d7\d4\d{75}$/);
  await user.snap("sudoku");

  await user.press("Clear", "Row 1, column 1");
  await user.keys("5", "ArrowDown", "x", "ArrowRight", "5");
  await user.see("2 givens, 2 of which clash");
  await user.press("Solve");
  await user.see("no solution");
  await user.press("Row 1, column 1");
  await user.keys("Control+z");
  await user.see("1 given");
  assert.equal(await digits(user), "5".padEnd(81, "."));
  await user.seeNo("no solution");
  await user.press("Check and grade");
  await user.see("several solutions");
  await user.press("Undo", "Undo");
  await user.see("26 givens");

  await paste(user, "12345");
  await user.count("[role=alert]", 1);
  await paste(user, "123456789\n" + "000000000\n".repeat(8));
  await user.see("9 givens");
  assert.equal(await user.value("Paste a puzzle"), "");
  await user.fill("Paste a puzzle", "1".padEnd(81, "."));
  await user.page.reload();
  await user.see("9 givens");
});

test("a sheet warns of a broken puzzle, and goes with its puzzle", async (user) => {
  await user.choose("Difficulty", "easy");
  await user.page.reload();
  await user.press("Row 1, column 1", "Digit 6", "Make a sheet");
  await user.see("yours, has no solution");
  assert.match(await user.saved("Save SVG"), /<svg/);
  await user.press("Generate");
  await user.count(".sheet", 0);
  await user.press("Check and grade");
  await user.see("by hand it is easy");
  await user.press("Make a sheet");
  await user.count(".sheet img", 1);
  await user.seeNo("yours, has");
  if (user.browser !== "chromium") return;
  await user.page.emulateMediaType("print");
  await user.seeNo("New puzzles");
  await user.onScreen(".sheet img");
});

test("hints and steps lead to the solution", async (user) => {
  await user.press("Hint");
  await user.see("Step 1 of 1");
  await user.snap("hint");
  await user.press("Fill in so far");
  await user.see("27 givens");
  await user.choose("Grid", "4x4");
  await user.choose("Difficulty", "easy");
  await user.press("Generate");
  await user.count(".sudoku-grid input", 16);
  await user.press("Solve");
  await user.see("exactly one solution");
  const solution = await digits(user);
  await user.press("Step by step");
  await (await user.find("Next")).click({ count: 16 });
  await user.press("Fill in so far");
  await user.see("16 givens");
  assert.equal(await digits(user), solution);
});

test("every size and variant is drawn, typed in and solved", async (user) => {
  for (const [example, cells, drawn] of [
    ["Killer", 36, ".cage"],
    ["Jigsaw", 25, ".thick"],
    ["Thermometers", 36, ".thermometer"],
    ["Samurai", 369, ".thick"],
  ]) {
    await user.example(example);
    await user.count(".sudoku-grid input", cells);
    assert.ok(await user.page.$(drawn));
    await user.press("Solve");
    await user.see("exactly one solution");
    await user.snap(example.toLowerCase());
  }
  await user.choose("Grid", "12x12");
  await user.press("Empty grid");
  await user.count(".sudoku-grid input", 144);
  await user.press("Row 3, column 4");
  await user.keys("c", "ArrowRight", "ArrowDown", "C");
  await user.see("2 givens");
  await user.seeNo("clash");
  await user.press("Anti-king");
  await user.see("2 of which clash");
  await user.press("Windows");
  await user.count("[role=alert]", 1);
  await user.page.reload();
  await user.see("2 of which clash");
});
