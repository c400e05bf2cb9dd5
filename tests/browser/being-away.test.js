// What the game's screen shows when the opponent is away, or the server is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { startBot } from "./support/bot.js";
import { openTab, PHONE } from "./support/browser.js";
import { gameWithAda, joinAda, recordOf } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { startRelay } from "./support/relay.js";

const FIVE_MINUTES = { clock: { initial_ms: 300_000, increment_ms: 0 } };

async function gameOverRelay(t, settings) {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const game = await joinAda(t, server, { ...PHONE, outages: true }, settings, relay.url);
  return { relay, ...game };
}

for (const presses of [["abort"], ["resign", "abort-instead"]]) {
  test(`someone who joined by mistake leaves no result: ${presses.join(", ")}`, async (t) => {
    const { server, tab } = await gameWithAda(t, PHONE);
    await tab.press(...presses);
    await tab.says("nobody wins", "#status");
    const { winner, reason } = await recordOf(t, server, tab);
    assert.deepEqual([winner, reason], [null, "abandoned"]);
  });
}

test("someone whose friend has vanished is told of the way out, and it costs no loss", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE);
  await tab.move(1, 1);
  await ada.move(2, 2);
  await tab.canUse("undo draw resign");
  ada.drop();
  await tab.says("If that lasts, you can abort", "#note");
  await tab.page.locator("[data-action=abort]:enabled").waitFor({ timeout: 60_000 });
  await tab.says("press Abort", "#note");
  await tab.press("abort");
  await tab.says("nobody wins", "#status");
});

test("the clocks and the chat wait for a host who is away", async (t) => {
  const server = await startServer(t);
  const host = await openTab(t, PHONE, server.url);
  await host.press("options");
  await host.touch(host.page.locator("label", { hasText: "5+3" }));
  await host.press("invite");
  const link = await host.link();
  await host.page.goto("about:blank");
  const friend = await openTab(t, PHONE, link);
  await friend.join();
  await friend.says(/is away.*The clocks are stopped/, "#note");
  await friend.write("#chat", "are you there?");
  await friend.says("are you there?", "#messages");
  await pause(1200);
  await friend.says("5:00", "[data-seat=X] .clock");
  await host.page.goBack();
  await host.says("are you there?", "#messages");
  await friend.says(/4:5\d/, "[data-seat=X] .clock");
});

for (const [noun, act] of Object.entries({
  move: (tab) => tab.touch(tab.cell(1, 1)),
  offer: (tab) => tab.touch(tab.control("draw")),
  async resignation(tab) {
    for (const action of ["resign", "confirm"]) await tab.touch(tab.control(action));
  },
})) {
  test(`a lost ${noun} is shown as on its way, and then as not sent`, async (t) => {
    const { relay, tab } = await gameOverRelay(t);
    relay.lose("requests");
    await act(tab);
    await tab.says(`Sending your ${noun}`, "#status");
    assert.equal(await tab.page.locator(".ghost").count(), noun === "move" ? 1 : 0);
    relay.cut();
    await tab.says(`Your ${noun} may not have arrived.`, "#note");
    relay.mend();
    await tab.hasTurn();
    await tab.says(`Your ${noun} was not sent.`, "#note");
    await tab.move(2, 2);
    assert.doesNotMatch(await tab.page.innerText("#note"), /not sent/);
  });

  test(`with no connection, the ${noun} is shown as not sent`, async (t) => {
    const { relay, tab } = await gameOverRelay(t);
    relay.cut();
    await tab.isLive(false);
    await act(tab);
    await tab.says(`Your ${noun} was not sent.`, "#note");
  });
}

test("a move that arrived is not called unsent because its reply was lost", async (t) => {
  const { relay, tab } = await gameOverRelay(t);
  relay.lose("replies");
  await tab.touch(tab.cell(1, 1));
  await relay.hasLost(/"ply":1/);
  relay.cut();
  await tab.says("may not have arrived", "#note");
  relay.mend();
  await tab.hasStones("X1,1");
  assert.doesNotMatch(await tab.page.innerText("#note"), /Your move/);
});

test("a tap with no connection does not turn the clock back", async (t) => {
  const { relay, tab } = await gameOverRelay(t, FIVE_MINUTES);
  const clock = "[data-seat=X] .clock";
  await tab.says(/^4:/, clock);
  relay.cut();
  await tab.says("Not connected", "#status");
  const before = await tab.page.innerText(clock);
  await tab.touch(tab.cell(1, 1));
  await tab.says("not sent", "#note");
  assert.equal(await tab.page.innerText(clock), before);
});

test("on a short phone, chat below the fold is noticed, and one tap away", async (t) => {
  const { tab, ada } = await gameWithAda(t, { ...PHONE, viewport: { width: 375, height: 553 } });
  const bottomOf = async (locator) => {
    const { y, height } = await locator.boundingBox();
    return y + height;
  };
  for (const text of ["one", "two"]) await ada.ask("chat", { text });
  await tab.says("2", "[data-action=unread]");
  assert.ok((await bottomOf(tab.control("unread"))) <= 553);
  await tab.press("unread");
  await tab.control("unread").waitFor({ state: "hidden" });
  assert.ok((await bottomOf(tab.page.locator("#messages"))) <= 553);
});

test("a watcher who goes two steps back finds that game's own chat", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  for (const name of ["Ada", "Bea"]) {
    const host = await startBot(t, server, name);
    const { game } = await host.ask("create");
    await (await startBot(t, server, "Cy")).ask("join", { game });
    await tab.press("home");
    await tab.touch(tab.page.locator(`[data-game="${game}"][data-action=watch]`));
    await tab.shows("game");
    await host.ask("chat", { text: "hello" });
    await tab.says(`${name} hello`, "#messages");
  }
  await tab.page.evaluate(() => history.go(-2));
  await tab.says(/^Ada hello$/, "#messages");
});
