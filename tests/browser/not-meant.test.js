// A tap or a key acts only on what the person had time to see, and a quick player is not held up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, openTab, PHONE } from "./support/browser.js";
import { cells, gameWithAda, playTopRow, seatedTab } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { noteRequests } from "./support/requests.js";
import { eventually } from "./support/timing.js";

const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

/** Double-taps a button. The second tap comes once `shown` has, so it meets what has changed. */
async function requestsOfDoubleTap(tab, action, shown) {
  await tab.control(action).waitFor();
  await tab.isLive();
  const sent = noteRequests(tab);
  await tab.doubleTap(tab.control(action), shown);
  return sent();
}

/** Ada sets the three stones of a swap2 opening, and the tab has the choice. */
async function swap2Choice(t) {
  const { tab, ada } = await gameWithAda(t, TALL_PHONE, { rows: 15, swap2: true, seat: "X" });
  for (const cell of cells("g8 h8 i8")) await ada.move(...cell);
  return tab;
}

/** A game of gomoku that the tab has just lost to Ada. */
async function lossToAda(t, device) {
  const { tab, ada } = await gameWithAda(t, device, { rows: 15 });
  const hers = cells("d8 e8 f8 g8 h8");
  for (const [index, cell] of cells("a1 c1 e1 g1 i1").entries()) {
    await tab.hasTurn();
    await tab.touch(tab.cell(...cell));
    await tab.press("place");
    await ada.move(...hers[index]);
  }
  await tab.control("retry").waitFor();
  return tab;
}

for (const action of ["invite", "play"]) {
  test(`a double tap on ${action} makes one game, and does nothing in it`, async (t) => {
    const tab = await openTab(t, TALL_PHONE, (await startServer(t)).url);
    assert.equal(await requestsOfDoubleTap(tab, action, () => tab.shows("game")), "create");
  });
}

test("a double tap on Join plays no move", async (t) => {
  const server = await startServer(t);
  const { game } = await (await startBot(t, server)).ask("create", { seat: "O" });
  const tab = await openTab(t, TALL_PHONE, server.url + game);
  assert.equal(await requestsOfDoubleTap(tab, "join", () => tab.hasTurn()), "join");
});

test("a double tap on the Cancel of Resign plays no move", async (t) => {
  const { tab } = await gameWithAda(t, TALL_PHONE);
  await tab.press("resign");
  assert.equal(await requestsOfDoubleTap(tab, "cancel"), "");
  assert.ok(await tab.page.isHidden("#dialog"));
});

for (const action of ["take-o", "take-more"]) {
  test(`a double tap on ${action} only chooses`, async (t) => {
    const tab = await swap2Choice(t);
    const isChosen = () => tab.page.locator("#choice").waitFor({ state: "hidden" });
    assert.equal(await requestsOfDoubleTap(tab, action, isChosen), "choose");
    assert.ok(await tab.page.isHidden("#dialog"));
  });
}

test("a double tap on Review starts no game", async (t) => {
  // This review finds no moment, so Play from here takes the place of Review.
  const { tab } = await gameWithAda(t, TALL_PHONE);
  await tab.press("resign", "confirm", "replay");
  await tab.shows("replay");
  const isReviewed = () => tab.page.locator(".reviewed").waitFor();
  assert.equal(await requestsOfDoubleTap(tab, "review", isReviewed), "review");
});

test("a double tap on Undo takes back one turn", async (t) => {
  const server = await startServer(t, "--max-think-ms", "20");
  const tab = await seatedTab(t, server, TALL_PHONE, { opponent: "computer", rows: 7, k: 5 });
  const hasStones = (count) =>
    eventually(async () => assert.equal((await tab.stones()).split(" ").length, count));
  for (const count of [2, 4]) {
    await tab.hasTurn();
    await tab.touch(tab.page.locator("[data-row]:not([data-stone])").first());
    await hasStones(count);
  }
  assert.equal(await requestsOfDoubleTap(tab, "undo", () => hasStones(2)), "undo");
});

test("Enter on a button that has gone does nothing, and the arrows lead to the board", async (t) => {
  const { tab, ada } = await gameWithAda(t, DESKTOP);
  await ada.ask("draw");
  await tab.control("no").focus();
  await tab.key("Enter");
  await tab.page.locator("#offer").waitFor({ state: "hidden" });
  const sent = noteRequests(tab);
  await tab.key("Enter");
  assert.equal(await sent(), "");
  for (const key of ["ArrowDown", "Enter"]) await tab.key(key);
  await tab.hasStones("X2,2");
});

test("a key that is held down presses one button, and Escape closes the question", async (t) => {
  const { tab } = await gameWithAda(t, DESKTOP);
  await tab.control("resign").focus();
  await tab.looks();
  await tab.page.keyboard.down("Enter");
  await tab.looks();
  await tab.page.keyboard.down("Enter");
  await tab.page.keyboard.up("Enter");
  assert.ok(await tab.page.isVisible("#dialog"));
  await tab.key("Shift+Tab");
  assert.equal(await tab.page.locator("#dialog button:focus").count(), 1);
  await tab.key("Escape");
  assert.ok(await tab.page.isHidden("#dialog"));
});

test("a tap meant for one offer does not accept the one that replaces it", async (t) => {
  const { tab, ada } = await gameWithAda(t, TALL_PHONE, { seat: "X" });
  await ada.move(1, 1);
  await ada.ask("undo");
  await tab.says("take a move back", "#offer");
  await tab.looks();
  const sent = noteRequests(tab);
  const tap = await tab.aimAt(tab.control("yes"));
  const startedAt = Date.now();
  await ada.ask("draw");
  await tab.says("offers a draw", "#offer");
  await tap(startedAt);
  assert.equal(await sent(), "");
  await tap(Date.now());
  assert.equal(await sent(), "draw");
});

test("a quick player's moves and steps through a replay count, but a double tap only aims", async (t) => {
  const moves = cells("d8 a1 e8 a3");
  const { tab, ada } = await gameWithAda(t, TALL_PHONE, { rows: 15, moves });
  await tab.doubleTap(tab.cell(8, 6));
  await tab.says("Tap f8 again");
  assert.equal((await ada.moves()).length, 4);
  await tab.touch(tab.cell(8, 6));
  await ada.move(5, 1);
  await tab.hasTurn();
  await tab.cell(8, 7).tap();
  await tab.control("place").tap();
  await ada.move(7, 1);
  await ada.ask("resign");
  await tab.press("replay");
  await tab.isLive();
  await tab.doubleTap(tab.control("back"));
  await tab.says("move 6 of 8", "#note");
});

test("an offer is seen while a cell is aimed at, and only Accept accepts it", async (t) => {
  const { tab, ada } = await gameWithAda(t, TALL_PHONE, { rows: 15 });
  await tab.hasTurn();
  await tab.touch(tab.cell(1, 1));
  await tab.press("place");
  await ada.move(2, 2);
  await tab.hasTurn();
  await tab.touch(tab.cell(8, 8));
  const place = await tab.control("place").boundingBox();
  await ada.ask("undo");
  await tab.control("yes").waitFor();
  await tab.canUse("draw resign");
  assert.deepEqual(await tab.control("place").boundingBox(), place);
  await tab.press("resign");
  await ada.ask("draw");
  await tab.canUse("undo resign");
  assert.ok(await tab.page.isHidden("#dialog"));
  await tab.press("yes");
  await ada.hears({ type: "state", reason: "agreed" });
  await ada.ask("rematch");
  await tab.control("yes").waitFor();
  assert.ok(await tab.control("rematch").isDisabled());
});

for (const [width, height] of [
  [820, 1180],
  [1180, 820],
  [768, 1024],
  [1024, 768],
]) {
  test(`a tap on 15×15 only aims, on a tablet of ${width}×${height}`, async (t) => {
    const { tab } = await gameWithAda(t, { ...PHONE, viewport: { width, height } }, { rows: 15 });
    await tab.hasTurn();
    await tab.touch(tab.cell(8, 8));
    await tab.says("Tap h8 again");
  });
}

test("a swipe from the review's graph scrolls, and a drag along it steps", async (t) => {
  const tab = await lossToAda(t, { ...PHONE, viewport: { width: 390, height: 664 } });
  await tab.press("review");
  const graph = tab.page.locator(".chances");
  await graph.scrollIntoViewIfNeeded();
  await tab.looks();
  const devtools = await tab.page.context().newCDPSession(tab.page);
  async function swipe(right, down) {
    const box = await graph.boundingBox();
    const send = (type, step) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: step ? [{ x: box.x + 5 + right * step, y: box.y + 5 + down * step }] : [],
      });
    await send("touchStart", 1);
    for (const step of [2, 3, 4, 5]) await send("touchMove", step);
    await send("touchEnd");
  }
  const ply = () => tab.page.inputValue("#ply");
  await swipe(10, 0);
  await eventually(async () => assert.equal(await ply(), "1"));
  await tab.key("End");
  assert.equal(await ply(), "10");
  await tab.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await tab.looks();
  const top = await tab.page.evaluate(() => scrollY);
  await swipe(0, 15);
  await eventually(async () => assert.ok((await tab.page.evaluate(() => scrollY)) < top));
  assert.equal(await ply(), "10");
});

test("after a loss to a friend, Retry names the computer and is away from Rematch", async (t) => {
  const tab = await lossToAda(t, TALL_PHONE);
  await tab.says(/against the computer/i, "[data-action=retry]");
  const rematch = await tab.control("rematch").boundingBox();
  assert.ok((await tab.control("retry").boundingBox()).y > rematch.y + 2 * rematch.height);
});

test("a tap on a board that has had time to be seen plays at once, turn after turn", async (t) => {
  const { tab, ada } = await gameWithAda(t, TALL_PHONE);
  await tab.looks();
  const hasty = {
    async move(row, col) {
      await tab.hasTurn();
      await tab.cell(row, col).tap();
    },
  };
  await playTopRow(hasty, ada);
  await tab.says(/you win/i);
});

test("in a short window, Accept is in sight and as large as a finger, and nothing moves", async (t) => {
  const short = { ...PHONE, viewport: { width: 320, height: 460 } };
  const { tab, ada } = await gameWithAda(t, short, { rows: 15 });
  await tab.hasTurn();
  await tab.touch(tab.cell(8, 8));
  const place = await tab.control("place").boundingBox();
  await ada.ask("draw");
  const accept = await tab.control("yes").boundingBox();
  assert.ok(accept.height >= 44 && accept.y >= 0 && accept.y + accept.height <= 460);
  assert.deepEqual(await tab.control("place").boundingBox(), place);
});
