// A friend with an iPhone: one whole game in WebKit, from another address, by the QR code's link.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { DESKTOP, openTab } from "./support/browser.js";
import { recordOf, TOP_ROW_STONES } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { scanPicture } from "./support/qr.js";
import { eventually } from "./support/timing.js";
import { FAR_HOST, startWebKit } from "./support/webkit.js";

/** The page ignores a tap on what has only just appeared, so the friend reads first. */
const READING_MS = 600;

/** Runs in the page. WebDriver does not report a page's errors. */
function collectErrors() {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}

test("a friend scans the QR code, and plays a whole game in WebKit", async (t) => {
  const server = await startServer(t);
  const [host, friend] = await Promise.all([openTab(t, DESKTOP, server.url), startWebKit(t)]);
  const tap = async (selector, once) => {
    await friend.says(once);
    await pause(READING_MS);
    await friend.click(`main ${selector}`);
  };
  const move = (row, col) => tap(`[data-row="${row}"][data-col="${col}"]`, /Your move/);
  const hasNoErrors = async () => assert.deepEqual(await friend.evaluate(() => errors), []);

  await host.press("invite");
  await friend.open(await eventually(async () => scanPicture(await host.page.screenshot())));
  await friend.evaluate(collectErrors);
  assert.match(await friend.evaluate(() => navigator.vendor), /^Apple/);
  await tap('[data-action="join"]', /Join/);

  await host.move(1, 1);
  await move(2, 1);
  await host.move(1, 2);
  const peers = execFileSync("ss", ["-Htn", `sport = :${server.webPort}`], { encoding: "utf8" });
  assert.ok(peers.includes(FAR_HOST), peers);
  await hasNoErrors();

  await friend.reload();
  await friend.evaluate(collectErrors);
  await friend.hasStones("X1,1 X1,2 O2,1");
  await move(2, 2);
  await host.move(1, 3);
  await friend.hasStones(TOP_ROW_STONES);
  await friend.says(/wins/, "#status");
  const { winner, reason } = await recordOf(t, server, host);
  assert.deepEqual([winner, reason], ["X", "line"]);

  await tap('[data-action="review"]', /Review/);
  await friend.says(/./, ".reviewed #moments");
  await hasNoErrors();
});
