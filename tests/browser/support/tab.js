// A tab with the page in it, used as a person would: by finger on a phone, and else by mouse.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { eventually } from "./timing.js";

export class Tab {
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  control(action) {
    return this.page.locator(`[data-action="${action}"]:visible`).last();
  }

  cell(row, col) {
    return this.page.locator(`[data-row="${row}"][data-col="${col}"]:visible`);
  }

  /**
   * Gives input as a person who has had time to look. The page's guard ignores a control that has
   * only just changed. Rather than wait for that, this dates the events of `act` a minute ahead.
   * Input that is given in any other way meets the guard as it is.
   */
  async unhurried(act) {
    await this.page.evaluate(() => {
      window.postdate ??= (event) =>
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 60_000 });
      window.inputs = ["pointerdown", "click", "keydown"];
      for (const type of window.inputs) window.addEventListener(type, window.postdate, true);
    });
    await act();
    // The input may have led to another document, which has no such listeners.
    await this.page
      .evaluate(() => {
        for (const type of window.inputs) window.removeEventListener(type, window.postdate, true);
      })
      .catch(() => {});
  }

  /** Waits in real time, until the guard trusts all that is on the screen now. */
  async looks() {
    await pause(await this.page.evaluate(async () => (await import("/static/guard.js")).MOMENT_MS));
  }

  touch(locator, options) {
    return this.unhurried(() => (this.hasTouch ? locator.tap(options) : locator.click(options)));
  }

  /** Puts a finger over an element. The result taps that spot, with a time as from `Date.now`. */
  async aimAt(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    const devtools = await this.page.context().newCDPSession(this.page);
    return async (ms) => {
      const send = (type, touchPoints) =>
        devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: ms / 1000 });
      await send("touchStart", [{ x: x + width / 2, y: y + height / 2 }]);
      await send("touchEnd", []);
    };
  }

  /**
   * Two taps on one spot. The second is dated 200 ms after the first, however long `between` takes,
   * so a busy machine cannot turn them into two separate taps.
   */
  async doubleTap(locator, between = () => pause(200)) {
    await locator.scrollIntoViewIfNeeded();
    await this.looks();
    const tap = await this.aimAt(locator);
    const start = Date.now();
    await tap(start);
    await between();
    await tap(start + 200);
  }

  key(name) {
    return this.unhurried(() => this.page.keyboard.press(name));
  }

  /** Presses controls in turn, each when the page is connected. */
  async press(...actions) {
    for (const action of actions) {
      await this.control(action).waitFor();
      await this.isLive();
      await this.touch(this.control(action));
    }
  }

  /** Waits until just these buttons under the board can be used, such as "undo resign". */
  canUse(actions) {
    return eventually(async () => {
      const usable = await this.page
        .locator(".actions > button:enabled:visible")
        .evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.action));
      assert.equal(usable.join(" "), actions);
    });
  }

  /** Waits until the named screen is shown. */
  shows(screen) {
    return this.#bodyHas("data-screen", screen);
  }

  isLive(live = true) {
    return this.#bodyHas("data-live", `${live}`);
  }

  #bodyHas(attribute, value) {
    return eventually(async () =>
      assert.equal(await this.page.getAttribute("body", attribute), value),
    );
  }

  /** Waits until the visible text of an element, or of the page, matches or includes `wanted`. */
  says(wanted, selector = "body") {
    return eventually(async () => {
      const text = await this.page.locator(selector).innerText();
      const found = wanted instanceof RegExp ? text.match(wanted) : text.includes(wanted);
      assert.ok(found, `${wanted} is not in: ${text}`);
      return found;
    });
  }

  /** The stones on the board, row by row, such as "X1,1 O2,2". */
  stones() {
    return this.page.$$eval("[data-row][data-stone]", (cells) =>
      cells
        .filter((cell) => cell.checkVisibility())
        .map(({ dataset }) => `${dataset.stone}${dataset.row},${dataset.col}`)
        .join(" "),
    );
  }

  hasStones(stones) {
    return eventually(async () => assert.equal(await this.stones(), stones));
  }

  async hasTurn() {
    await this.isLive();
    await this.says(/your (turn|move)/i, "#status");
  }

  /** Waits for the turn, and plays with one tap or click. */
  async move(row, col) {
    await this.hasTurn();
    await this.touch(this.cell(row, col));
    await this.cell(row, col).and(this.page.locator("[data-stone]")).waitFor();
  }

  async join() {
    await this.shows("invitation");
    await this.press("join");
    await this.shows("game");
    await this.isLive();
  }

  /** The link that the invitation shows. */
  async link() {
    return eventually(async () => {
      const link = await this.page.innerText("#link");
      assert.match(link, /^http:\/\/\S+\/\w{6}$/);
      return link;
    });
  }

  async write(selector, text) {
    await this.page.fill(selector, text);
    await this.unhurried(() => this.page.press(selector, "Enter"));
  }

  /** Whether the page needs no scrolling from side to side. */
  async fitsWidth() {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    return width <= this.page.viewportSize().width;
  }

  /** Stops the page's scripts and leaves its socket open, as a phone does. The result thaws it. */
  async freeze() {
    const devtools = await this.page.context().newCDPSession(this.page);
    await devtools.send("Debugger.enable");
    const paused = new Promise((resolve) => devtools.once("Debugger.paused", resolve));
    devtools.send("Runtime.evaluate", { expression: "debugger" }).catch(() => {});
    await paused;
    return () => devtools.send("Debugger.disable");
  }

  /** Hands the page an event that no test could make the server send. */
  receives(event) {
    return this.page.evaluate((data) => {
      window.stream.dispatchEvent(new MessageEvent("message", { data }));
    }, JSON.stringify(event));
  }

  setHidden(hidden) {
    return this.page.evaluate((value) => {
      window.isHidden = value;
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}
