import assert from "node:assert/strict";
import { pageTest } from "./browsers.js";

const phone = { viewport: { width: 320, height: 568, hasTouch: true } };

pageTest(
  "every tab fits a phone, and its answer is on the screen",
  "Sudoku",
  async (user) => {
    for (const [tab, answer] of [
      ["Sudoku", ".outcome .good"],
      ["Tilings", ".board:has(.piece)"],
      ["Your problem", ".outcome .good"],
      ["Watch", ".matrix thead"],
      ["Compare", ".outcome .note:not(.busy)"],
    ]) {
      await user.press(tab);
      await user.count(".busy", 0);
      await user.click("button.primary");
      await user.onScreen(answer);
      await user.snap(`phone-${tab.split(" ").at(-1).toLowerCase()}`);
      const overflow = await user.page.$$eval("html, nav, nav button", (all) =>
        all.map((it) => it.scrollWidth - it.clientWidth),
      );
      assert.equal(Math.max(...overflow), 0, tab);
    }
    await user.press("Tilings");
    await user.choose("Copies of each", "2");
    await user.onScreen(".outcome .bad");
    await user.press("Draw a piece");
    await user.onScreen(".canvas");
    await user.press("Sudoku", "Row 1, column 1", "Digit 3");
    await user.see("27 givens");
  },
  phone,
);

pageTest(
  "a swipe over the board changes nothing, and one over the canvas draws",
  "Tilings",
  async (user) => {
    await user.example("Calendar puzzle for today");
    await user.see("Jan");
    await user.onScreen(".board");
    const open = () => user.page.$eval(".cell.open", (it) => it.getAttribute("d"));
    const before = await open();
    await user.swipe([5, 2], [1, 2]);
    await user.count(".busy", 0);
    assert.equal(await open(), before);

    await user.choose("Pieces", "dominoes");
    await user.press("Draw the board", "Clear");
    await user.onScreen(".canvas");
    for (const column of [1, 2]) await user.swipe([1, column], [5, column]);
    await user.press("Done", "Count");
    await user.see("8 tilings");
  },
  phone,
);
