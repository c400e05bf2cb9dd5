// Fingers and mice on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, PHONE_SIDEWAYS } from "./support/browser.js";
import { gameWithAda } from "./support/games.js";
import { eventually } from "./support/timing.js";

const GOMOKU = { rows: 15 };

/** Ada hears a chat line only after all that the page sent before it, so no move is on its way. */
async function movesSoFar(tab, ada) {
  await tab.write("#chat", "so far");
  await ada.hears({ type: "chat" });
  return (await ada.moves()).join(" ");
}

for (const [name, device] of Object.entries({ upright: PHONE, sideways: PHONE_SIDEWAYS })) {
  test(`${name}: a small cell takes two taps, or a tap and Place`, async (t) => {
    const { tab, ada } = await gameWithAda(t, device, GOMOKU);
    await tab.hasTurn();
    await tab.touch(tab.cell(8, 7));
    await tab.touch(tab.cell(8, 8));
    assert.equal(await movesSoFar(tab, ada), "");
    await tab.touch(tab.cell(8, 8));
    await ada.move(1, 1);
    await tab.hasStones("O1,1 X8,8");
    await tab.touch(tab.cell(15, 15));
    await tab.press("place");
    await tab.hasStones("O1,1 X8,8 X15,15");
  });

  test(`${name}: the whole board is in view, and nothing moves it`, async (t) => {
    const { tab, ada } = await gameWithAda(t, device, {
      ...GOMOKU,
      clock: { initial_ms: 600_000, increment_ms: 0 },
    });
    const corners = async () => [
      await tab.cell(1, 1).boundingBox(),
      await tab.cell(15, 15).boundingBox(),
    ];
    await tab.hasTurn();
    const [first, last] = await corners();
    assert.ok(first.x >= 0 && last.x + last.width <= device.viewport.width);
    assert.ok(first.y >= 0 && last.y + last.height <= device.viewport.height);
    const stillAfter = async (event) => assert.deepEqual(await corners(), [first, last], event);

    await tab.touch(tab.cell(8, 8));
    await stillAfter("the first tap");
    await tab.touch(tab.cell(8, 8));
    await tab.hasStones("X8,8");
    await stillAfter("the move");
    await ada.ask("name", { name: "W".repeat(24) });
    await ada.ask("chat", { text: "W".repeat(200) });
    await ada.ask("draw");
    await tab.control("yes").waitFor();
    await stillAfter("a long name, a long chat line and an offer");
    assert.ok(await tab.fitsWidth());
    await ada.ask("resign");
    await tab.control("rematch").waitFor();
    await stillAfter("the end");
  });
}

test("a mouse plays a small cell with one click", async (t) => {
  const { tab, ada } = await gameWithAda(t, { ...DESKTOP, viewport: PHONE.viewport }, GOMOKU);
  await tab.move(8, 8);
  assert.deepEqual(await ada.moves(), [[8, 8]]);
});

test("a double click plays one move", async (t) => {
  const { tab, ada } = await gameWithAda(t, DESKTOP);
  await tab.hasTurn();
  await tab.unhurried(() => tab.cell(2, 2).dblclick());
  assert.equal(await movesSoFar(tab, ada), "2,2");
});

test("two fingers on the board zoom, and play nothing", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE, GOMOKU);
  await tab.hasTurn();
  const { x, y } = await tab.cell(8, 8).boundingBox();
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const fingers = (type, ...offsets) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
    });
  await fingers("touchStart", -30, 30);
  for (const spread of [45, 60, 80, 100, 120]) await fingers("touchMove", -spread, spread);
  await fingers("touchEnd");
  await eventually(async () =>
    assert.ok((await tab.page.evaluate(() => visualViewport.scale)) > 1.2),
  );
  assert.equal(await movesSoFar(tab, ada), "");
});
