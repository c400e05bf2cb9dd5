// Someone with a device of their own, which reaches the server through a relay.

import { setTimeout as pause } from "node:timers/promises";
import { newDevice } from "../browser.js";
import { startRelay } from "../relay.js";
import { installSight } from "./sight.js";
import { Wire } from "./wire.js";

/** Someone who reads a screen before touching it takes this long. */
const READING_MS = 550;

/** A POST that has taken longer than this went into a connection that was cut. */
const POST_MS = 3000;

/** The layout is the same, but there is far less to draw. */
const CHEAP = { deviceScaleFactor: process.env.PICTURES ? 1 : 0.25, reducedMotion: "reduce" };

export class Person {
  static async arrive(t, server, name, options) {
    const person = new Person();
    person.name = name;
    person.hasTouch = options.hasTouch === true;
    person.relay = await startRelay(t, server, (...sockets) => person.wire.overhear(...sockets));
    person.device = await newDevice(t, { ...CHEAP, ...options, outages: true });
    await person.device.context.addInitScript(installSight);
    person.tab = await person.device.open(person.relay.url);
    person.page = person.tab.page;
    person.devtools = await person.device.context.newCDPSession(person.page);
    person.page.on("request", (request) => {
      if (request.method() === "POST") person.#posts.set(request, performance.now());
    });
    for (const end of ["requestfinished", "requestfailed"]) {
      person.page.on(end, (request) => person.#posts.delete(request));
    }
    return person;
  }

  /** When each POST that is still under way was sent. */
  #posts = new Map();
  wire = new Wire();
  isOffline = false;
  isFrozen = false;
  /** What `look` saw last. It is null while the browser shows a page of its own. */
  seen = null;
  changedAt = 0;

  /** Calls a function of sight.js. This costs much less than `page.evaluate`. */
  async #see(name, ...args) {
    const expression = `location.protocol === "http:" ? sight.${name}(...${JSON.stringify(args)}) : null`;
    const answer = await this.devtools.send("Runtime.evaluate", {
      expression,
      returnByValue: true,
    });
    if (answer.exceptionDetails) throw new Error(answer.result.description);
    return answer.result.value;
  }

  /** On a busy machine, the relay hears of a request well after the page has sent it. */
  async quiet() {
    const isOnItsWay = (sentAt) => !this.isOffline && performance.now() - sentAt < POST_MS;
    do {
      await this.wire.quiet();
      await this.page.evaluate("0").catch(() => {});
    } while ([...this.#posts.values()].some(isOnItsWay));
  }

  async look() {
    const seen = await this.#see("look");
    const outline = (view) => JSON.stringify([view?.screen, view?.status, view?.controls]);
    if (outline(seen) !== outline(this.seen)) this.changedAt = performance.now();
    this.seen = seen;
    return seen;
  }

  /** Waits until the screen has been as it is for long enough to be read. */
  read() {
    return pause(Math.max(0, this.changedAt + READING_MS - performance.now()));
  }

  /** The middle of a thing that fits `selector`, or of any control if that is null. */
  reach(selector, fraction = 0) {
    return this.#see("reach", selector, fraction);
  }

  /** Taps once, or twice if there is a gap. Returns what each tap hit, and when. */
  async tap({ x, y }, gapMs) {
    const once = () =>
      this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
    await Promise.all([once(), gapMs && pause(gapMs).then(once)]);
    // A tap may load another document, which knows of no taps.
    return (await this.#see("takeTaps").catch(() => null)) ?? [];
  }

  /** Types over what a field holds, and presses Enter. Returns whether there is such a field. */
  async write(selector, text) {
    if (!(await this.#see("selectField", selector))) return false;
    await this.page.keyboard.press("Backspace");
    if (text) await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
    return true;
  }

  open(path) {
    return this.page.goto(this.relay.url + path);
  }

  /** Goes back or forward by `steps`, unless that would leave the site. */
  async travel(steps) {
    const { currentIndex, entries } = await this.devtools.send("Page.getNavigationHistory");
    const entry = entries[currentIndex + steps];
    if (!entry?.url.startsWith(this.relay.url)) return false;
    const arrival = this.page.waitForEvent("framenavigated");
    await this.devtools.send("Page.navigateToHistoryEntry", { entryId: entry.id });
    await arrival;
    await this.page.waitForLoadState();
    return true;
  }

  /** Ends every connection, though new ones can be made at once. */
  breakConnections() {
    this.relay.cut();
    this.relay.mend();
  }

  /** A phone does not always know that it is offline. If it does, it tells the page. */
  async setOffline(isOffline, isKnown = false) {
    this.isOffline = isOffline;
    if (isOffline) this.relay.cut();
    else this.relay.mend();
    await this.device.context.setOffline(isKnown);
  }

  /** A phone hides a tab, and then stops its scripts. */
  async setFrozen(isFrozen) {
    this.isFrozen = isFrozen;
    if (isFrozen) {
      await this.tab.setHidden(true);
      await this.devtools.send("Debugger.enable");
      const paused = new Promise((resolve) => this.devtools.once("Debugger.paused", resolve));
      await this.devtools.send("Runtime.evaluate", {
        expression: "setTimeout(() => { debugger })",
      });
      await paused;
    } else {
      await this.devtools.send("Debugger.disable");
      await this.tab.setHidden(false);
    }
  }
}
