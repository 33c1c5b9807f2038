// Watch and Compare.
import assert from "node:assert/strict";
import { pageTest } from "./browsers.js";

async function step(user, steps) {
  await user.see("Nothing is chosen yet");
  await (await user.find("Step")).click({ count: steps });
  await user.see(`${steps} step`);
}

pageTest("the search is watched on each kind of picture", "Watch", async (user) => {
  for (const [subject, steps] of [
    ["sudoku", 12],
    ["tilings", 6],
    ["problem", 2],
    ["queens", 4],
  ]) {
    await user.choose("Problem", subject);
    await step(user, steps);
    await user.snap(`watch-${subject}`);
  }
  await user.choose("Heuristic", "leftmost");
  await step(user, 1);
  await user.see("It chooses the item “rank1”");
  await user.press("Restart");
  await user.see("Nothing is chosen yet");
  await user.focusIsOn("Restart");
  await user.choose("Speed", "1000");
  await user.press("Show the matrix", "Play");
  await user.see("This is a solution");
  await user.onScreen(".matrix [aria-current=true] th");
  await user.press("Show the matrix");
  await user.count(".chessboard .taken", 6);
  await user.press("Pause at solutions", "Play");
  await user.see(/It goes back.* The search is over. It found 4 solutions./);
});

pageTest("an item is struck only once it is full", "Your problem", async (user) => {
  await user.fill("Problem", "a b 3|hours\na hours*2\nb hours");
  await user.press("Watch");
  await user.choose("Heuristic", "leftmost");
  await step(user, 2);
  await user.see("hours: 2 of 3");
  const struck = () =>
    user.page.$$eval("th.covered", (all) => all.map((it) => it.innerText.trim()));
  assert.deepEqual(await struck(), ["a"]);
  await user.press("Play");
  await user.see("This is a solution");
  assert.deepEqual(await struck(), ["a", "b", "hours: 3 of 3"]);
});

pageTest(
  "a race names its problem and counts, and no winner by chance",
  "Compare",
  async (user) => {
    await user.choose("Problem", "queens");
    await user.choose("Size", "4");
    await user.choose("Seeds", "5");
    await user.press("Race");
    await user.see(
      "Queens on a board of 4x4",
      "None was clearly the fastest",
      "mrv 5 of 5 2",
      "leftmost 5 of 5 2",
    );
    await user.snap("compare");
    await user.choose("Goal", "find");
    await user.count(".bar", 0);
    await user.page.reload();
    await user.press("Race");
    await user.see("Find one solution, with 5 seeds", "learning 5 of 5 1");

    await user.choose("Goal", "count");
    await user.choose("Size", "16");
    await user.press("Race");
    await user.see("runs done");
    await user.press("Stop");
    await user.see("Stopped.", "The race did not run to its end", /0 of 1 at least \d/);
    await user.seeNo(/fastest|None of them/);
  },
);
