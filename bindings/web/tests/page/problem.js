import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { pageTest } from "./browsers.js";

const test = (name, steps, options) => pageTest(name, "Your problem", steps, options);

test("answers and Watch show the user's labels, which stay text", async (user) => {
  await user.example("Cheapest shifts");
  await user.press("Cheapest");
  await user.see("costs 44. The lower bound is 44", "Ada early week Mon Tue");
  await user.snap("cheapest");
  await user.press("Count by cost");
  await user.see("Cost Solutions 44 1 45 1 46 2");
  await user.press("Prove");
  await user.see("The proof shows that no solution costs less than 44.");
  assert.match(await user.saved("Save the proof"), /conclusion BOUNDS 44 : \d+ 44 :.*\nend pseudo/);
  assert.match(await user.saved("Save the formula"), /^\* #variable= .*\nmin: /s);
  await user.example("Too few staff");
  await user.seeNo("Save the proof");
  await user.press("Check");
  await user.until("a report", () => /Ada/.test(document.querySelector(".report")?.innerText));

  await user.fill("Problem", "who,cost,a,b\n<img/src=x>,1.25,1,0\n=1+1,2,0,1");
  await user.press("Solve");
  await user.see("and costs 3.25", "<img/src=x> a");
  assert.equal(
    await user.saved("Save as CSV"),
    `"Option","Items"\r\n"<img/src=x>","a"\r\n"'=1+1","b"\r\n`,
  );
  await user.press("Watch");
  await user.see("Nothing is chosen yet");
  await user.press("Step");
  await user.see("“<img/src=x>”");
  await user.count("img", 0);
});

test("text survives the menu of examples, and every change is undone", async (user) => {
  await user.fill("Problem", "mine\nmine");
  await user.see("1 item and 1 option");
  await user.press("Examples");
  await user.keys("ArrowDown", "ArrowDown");
  assert.match(await user.value("Problem"), /^mine\s+mine/);
  await user.press("Twelve queens");
  await user.see("144 options");
  await user.keys("Control+z");
  await user.see("1 item and 1 option");
  await user.press("Problem");
  await user.keys("Control+End", "Enter", ..."mine");
  await user.see("1 item and 2 options");
  await user.keys("Control+z");
  await user.see("1 item and 1 option");
  await user.keys("Control+Shift+z");
  await user.see("1 item and 2 options");
  await user.press("Cheapest");
  await user.see("This problem has no costs");
});

test("a format and a cost column are named, and messages point to them", async (user) => {
  await user.fill("Problem", "1 0\n0 1");
  await user.see("format must be named");
  await user.seeNo("--");
  await user.choose("Format", "matrix");
  await user.see("Read as matrix: 2 items and 2 options");
  await user.fill("Problem", "who,price,a\nAda,5,1\nBen,3,1");
  await user.see("chosen with Cost column");
  await user.fill("Cost column", "price");
  await user.page.reload();
  await user.press("Cheapest");
  await user.see("costs 3.", "Ben");
});

test("a long file is opened, marked on the right line, edited and saved whole", async (user) => {
  const items = Array.from({ length: 1500 }, (_, item) => `é${item}`);
  const lines = [items.join(" "), ...items, ...Array(30_000).fill("| a comment"), "typo", "| end"];
  await user.openFile(gzipSync(Buffer.from(lines.join("\r\n"), "latin1")));
  await user.press("Go to line 31502", "Sudoku", "Your problem", "Go to line 31502");
  await user.onScreen(".mark.bad");
  assert.equal(await user.page.$eval(".mark.bad", (line) => line.innerText), "typo");
  await user.snap("error");
  await user.keys("Backspace");
  await user.see("1,500 items and 1,500 options");
  await user.press("Solve");
  await user.see("The file has all 1,500");
  assert.match(await user.saved("Save as CSV"), /"é1499"\r\n$/);

  await user.openFile(Buffer.from("\ufeffé è\r\né\r\nè\r\n", "utf16le"));
  await user.see("2 items and 2 options");
});

test(
  "running out of memory gives a message, and the page goes on",
  async (user) => {
    await user.openFile(Buffer.from("a b c d e f g h\n".repeat(500_000)));
    await user.see("ran out of memory", "no room to keep this work");
    await user.press("Undo", "Count");
    await user.see("2 solutions.");
    await user.seeNo("no room");
  },
  { flags: ["--js-flags=--wasm-max-mem-pages=700"] },
);
