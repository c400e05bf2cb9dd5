// A game's buttons work when the server would grant their requests, and they keep their places.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, PHONE } from "./support/browser.js";
import { cells, gameWithAda, playTopRow, seatedTab } from "./support/games.js";
import { startServer } from "./support/programs.js";

/** The name and the place of each button that is shown under the board. */
function places(tab) {
  return tab.page
    .locator(".actions > button:visible")
    .evaluateAll((buttons) =>
      buttons.map(({ dataset, offsetLeft, offsetWidth }) => [
        dataset.action,
        offsetLeft,
        offsetWidth,
      ]),
    );
}

test("a swap2 opening can be drawn, but its stones are never undone", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE, { rows: 15, swap2: true, seat: "X" });
  await tab.canUse("draw resign abort");
  const before = await places(tab);
  await tab.press("draw");
  await ada.hears({ type: "offer", offer: "draw" });
  await ada.ask("decline");
  for (const cell of cells("g8 h8 i8")) await ada.move(...cell);
  await tab.press("take-o");
  await tab.hasTurn();
  await tab.canUse("draw resign");
  assert.deepEqual(await places(tab), before);
});

test("a game that ends with no move offers no retry, and its review has nothing to fault", async (t) => {
  const { tab } = await gameWithAda(t, DESKTOP);
  await tab.press("resign", "confirm");
  await tab.canUse("rematch review replay leave");
  await tab.press("review");
  await tab.page.locator(".reviewed").waitFor();
  assert.equal(await tab.page.locator("[data-moment]").count(), 0);
});

test("Undo waits for a move of your own, which a set position does not have", async (t) => {
  const { tab } = await gameWithAda(t, DESKTOP, { moves: cells("a1 a2") });
  await tab.canUse("draw resign abort");
  const before = await places(tab);
  await tab.move(3, 3);
  await tab.canUse("undo draw resign abort");
  assert.deepEqual(await places(tab), before);
});

test("offers go grey when the opponent drops, and work again when she returns", async (t) => {
  const { server, tab, ada, token } = await gameWithAda(t, PHONE);
  await tab.move(1, 1);
  await tab.canUse("undo draw resign abort");
  const before = await places(tab);
  ada.drop();
  await tab.canUse("resign abort");
  assert.deepEqual(await places(tab), before);
  const adaAgain = await startBot(t, server);
  await adaAgain.ask("resume", { token });
  await tab.canUse("undo draw resign abort");
  await tab.press("draw");
  await adaAgain.hears({ type: "offer", offer: "draw" });
});

test("Rematch is grey if the opponent left while the replay was showing", async (t) => {
  const { tab, ada } = await gameWithAda(t, DESKTOP);
  await playTopRow(tab, ada);
  await tab.canUse("rematch review replay leave");
  await tab.press("replay");
  await tab.shows("replay");
  await ada.ask("leave");
  await tab.press("continue");
  await tab.canUse("review replay leave");
  assert.ok(await tab.control("rematch").isDisabled());
});

test("Hint keeps its place while the computer thinks", async (t) => {
  const server = await startServer(t);
  const tab = await seatedTab(t, server, DESKTOP, { opponent: "computer", rows: 15 });
  await tab.canUse("hint resign abort");
  const before = await places(tab);
  // The computer's turn may be too short to poll for, so the page notes it as it happens.
  await tab.control("hint").evaluate((hint) => {
    window.seen = new Set();
    const note = () => window.seen.add(`disabled ${hint.disabled}, hidden ${hint.hidden}`);
    new MutationObserver(note).observe(hint, { attributes: true });
  });
  await tab.move(8, 8);
  await tab.canUse("hint undo resign");
  assert.deepEqual(await tab.page.evaluate(() => [...window.seen].sort()), [
    "disabled false, hidden false",
    "disabled true, hidden false",
  ]);
  assert.deepEqual(await places(tab), before);
});

test("the buttons follow `can`, even where it differs from this server's rules", async (t) => {
  const { tab } = await gameWithAda(t, DESKTOP);
  await tab.canUse("draw resign abort");
  await tab.receives({ type: "can", can: ["hint", "undo"] });
  await tab.canUse("hint undo");
});
