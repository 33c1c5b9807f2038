// What a user does on a page, and what they see there.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export class User {
  constructor(page, browser) {
    Object.assign(this, { page, browser });
  }

  /** Waits for a test to hold in the page. A failure tells what was on the screen instead. */
  async until(what, test, ...args) {
    try {
      return await this.page.waitForFunction(test, { polling: 20 }, ...args);
    } catch (error) {
      const screen = await this.page.evaluate(() => document.body.innerText.replace(/\s+/g, " "));
      assert.fail(`expected ${what} (${error.message}), and saw: ${screen.slice(0, 2000)}`);
    }
  }

  /** The visible control with this name. */
  find(name, kinds = "button, summary, label, [aria-label]") {
    const named = (name, kinds) =>
      [...document.querySelectorAll(kinds)].find(
        (it) => (it.ariaLabel ?? it.textContent.trim()) === name && it.checkVisibility(),
      );
    return this.until(`a control "${name}"`, named, name, kinds);
  }

  async press(...names) {
    for (const name of names) await this.#click(name, () => this.find(name));
  }

  click(selector) {
    return this.#click(selector, () => this.page.waitForSelector(selector));
  }

  async #click(what, find) {
    for (let tries = 1; !(await this.#hit(await find())); tries++)
      assert.ok(tries < 5, `something covers "${what}"`);
  }

  /** A click is aimed by position, so it misses if an answer from the worker moves the control. */
  async #hit(control) {
    await control.evaluate((it) => {
      window.hasMissed = false;
      window.judgeClick = (event) => {
        window.hasMissed = !event.composedPath().includes(it);
        if (!window.hasMissed) return;
        event.preventDefault();
        event.stopPropagation();
      };
      addEventListener("click", window.judgeClick, { capture: true, once: true });
    });
    const isClicked = await control.click().then(
      () => true,
      // The answer may also have scrolled it out of the window, or replaced it.
      (error) => (/not clickable|detached/.test(error.message) ? false : assert.fail(error)),
    );
    const hasMissed = await this.page.evaluate(() => {
      removeEventListener("click", window.judgeClick, { capture: true });
      return window.hasMissed;
    });
    return isClicked && !hasMissed;
  }

  async choose(label, value) {
    const has = (label, value) =>
      document.querySelector(`select[aria-label="${label}"] [value="${value}"]`)?.parentNode;
    await (await this.until(`${value} in ${label}`, has, label, value)).select(value);
  }

  example(name) {
    return this.press("Examples", name);
  }

  async value(label) {
    return (await this.find(label, "[aria-label]")).evaluate((it) => it.value ?? it.innerText);
  }

  async fill(label, text) {
    await (await this.find(label, "[aria-label]")).focus();
    await this.keys("Control+a", "Backspace");
    if (text !== "")
      await this.page.evaluate((it) => document.execCommand("insertText", false, it), text);
  }

  async keys(...chords) {
    for (const keys of chords.map((chord) => chord.split("+"))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  #text(text, isWanted) {
    const source = text.source ?? text.replace(/[^\w\s]/g, (it) => (it < "\x80" ? `\\${it}` : it));
    const test = (source, isWanted) =>
      new RegExp(source).test(document.body.innerText.replace(/\s+/g, " ")) === isWanted;
    return this.until(`${isWanted ? "" : "no "}"${text}"`, test, source, isWanted);
  }

  async see(...texts) {
    for (const text of texts) await this.#text(text, true);
  }

  seeNo(text) {
    return this.#text(text, false);
  }

  count(selector, count) {
    const test = (selector, count) => document.querySelectorAll(selector).length === count;
    return this.until(`${count} of ${selector}`, test, selector, count);
  }

  /** Waits until the whole element is within the window, with nothing over its middle. */
  onScreen(selector) {
    const test = (selector) => {
      const element = document.querySelector(selector);
      const { top, bottom, left, right } = element?.getBoundingClientRect() ?? {};
      if (!(top >= -1 && bottom <= innerHeight + 1 && bottom > top)) return false;
      const middle = [(Math.max(left, 0) + Math.min(right, innerWidth)) / 2, (top + bottom) / 2];
      return element.contains(document.elementFromPoint(...middle));
    };
    return this.until(`${selector} on the screen`, test, selector);
  }

  focusIsOn(name) {
    const test = (name) => document.activeElement.textContent.trim() === name;
    return this.until(`the focus on "${name}"`, test, name);
  }

  /** Where the middle of a cell of a square board, or any point of another, is in the window. */
  async point(row, column) {
    await this.count(".busy", 0);
    return this.page.$eval(
      ".board",
      (board, ...point) => {
        const { x, y } = new DOMPoint(...point).matrixTransform(board.getScreenCTM());
        return [Math.round(x), Math.round(y)];
      },
      column + 0.5,
      row + 0.5,
    );
  }

  async clickCell(row, column) {
    await this.page.mouse.click(...(await this.point(row, column)));
  }

  /** In one movement, as a fast hand does. */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.point(...from)));
    await mouse.down();
    await mouse.move(...(await this.point(...to)));
    await mouse.up();
  }

  async swipe(from, to) {
    const [start, end] = [await this.point(...from), await this.point(...to)];
    const touch = await this.page.touchscreen.touchStart(...start);
    for (const share of [0.5, 1])
      await touch.move(...start.map((it, axis) => it + share * (end[axis] - it)));
    await touch.end();
  }

  async openFile(bytes) {
    const folder = mkdtempSync(join(tmpdir(), "excover-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "problem"), bytes);
    await (await this.page.$("[type=file]")).uploadFile(join(folder, "problem"));
  }

  /** The text of the file that a button saves. */
  async saved(name) {
    await this.page.evaluate(() => {
      window.download = undefined;
      HTMLAnchorElement.prototype.click = function () {
        if (this.download) window.download = fetch(this.href).then((it) => it.text());
      };
    });
    await this.press(name);
    return (await this.until("a download", () => window.download)).jsonValue();
  }

  async snap(name) {
    mkdirSync("screenshots", { recursive: true });
    await this.page.screenshot({ path: `screenshots/${name}-${this.browser}.png`, fullPage: true });
  }
}
