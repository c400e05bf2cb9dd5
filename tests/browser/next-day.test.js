// Games that last: slow ones, adjourned ones, and what whoever leaves or waits is told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { newDevice, openTab, PHONE } from "./support/browser.js";
import { inspect } from "./support/findings.js";
import { gameWithAda, seatedTab } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { noteRequests } from "./support/requests.js";

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 }, outages: true };

/** Two phones in a game in which both have moved. Ann is to move. */
async function twoFriends(t, clock) {
  const server = await startServer(t);
  const devices = [await newDevice(t, SMALL), await newDevice(t, SMALL)];
  const ann = await devices[0].open(server.url);
  await ann.page.fill("#name", "Ann");
  await ann.press("options");
  if (clock) await ann.touch(ann.page.locator("label", { hasText: clock }));
  await ann.press("invite");
  const link = await ann.link();
  const ben = await devices[1].open(link);
  await ben.page.fill("#name", "Ben");
  await ben.join();
  await ann.move(1, 1);
  await ben.move(2, 2);
  await ann.hasTurn();
  return { server, devices, ann, ben, link };
}

test("a slow game waits in the list without its host, who later finds that it is their move", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, SMALL);
  let host = await device.open(server.url);
  await host.press("options");
  await host.touch(host.page.locator("label", { hasText: "3 days" }));
  await host.says("3 days a move", "#chosen");
  await inspect(host, "en", "slow-form");
  await host.press("invite");
  await host.says(/3 days for each move.*waits for up to 3 days/s, "#terms");
  await host.page.close();

  const guest = await openTab(t, { ...SMALL, locale: "zh" }, server.url);
  await guest.says("每步 3 天", "#live");
  await guest.press("join");
  await guest.says("你也可以离开", "#note");
  await guest.says(/3天0时.*3天0时/s, "#players");
  await inspect(guest, "zh", "slow-game");

  host = await device.open(server.url);
  await host.says("Your move", "#yours");
  assert.match(await host.page.getAttribute(".news", "data-left"), /3d 0h|2d 23h/);
  await host.press("continue");
  await host.move(2, 2);
  await host.press("home");
  await host.says("Move before your clock runs out", "#toast");
  await guest.hasStones("X2,2");
  await guest.canUse("draw resign abort");
});

test("a clock wakes the page only when its reading changes", async (t) => {
  const { tab } = await gameWithAda(t, PHONE);
  const found = await tab.page.evaluate(async () => {
    const { duration, Ticker, HOUR } = await import("/static/time.js");
    const waits = [];
    window.setTimeout = (_, ms) => waits.push(ms);
    for (const times of [[72 * HOUR - 10_000], [72 * HOUR - 10_000, 5300], [0, -1]])
      new Ticker(() => {}).follow(times);
    return [waits, [0, 59_001, HOUR, 12 * HOUR, 5.2 * HOUR, 71.5 * HOUR].map(duration)];
  });
  assert.deepEqual(found, [
    [50_001, 301],
    ["0:00", "1:00", "60:00", "12h", "5h 12m", "2d 23h"],
  ]);
});

test("two friends leave a game for later, and each is told when the other is back", async (t) => {
  const { devices, ann, ben, link } = await twoFriends(t);
  await ann.press("home");
  await ann.says(/held for 10:00.*leaves too, the game is kept for later/, "#toast");
  await ben.says("Ann is away. Wait, or leave this page to keep the game for later.", "#note");
  await inspect(ben, "en", "keep-for-later");
  await ben.press("home");
  await ben.says(/adjourned until you are both back. After 30 days/, "#toast");
  await ann.says("adjourned", "#yours");
  await ann.says("Your game with Ben is adjourned.", "#banner");
  await ben.page.close();

  const later = await devices[1].open(link);
  await later.says("The game is adjourned until Ann is here too.", "#note");
  await ann.says("Ben is back at your game.", "#banner");
  await inspect(ann, "en", "adjourned-home");
  await ann.press("banner");
  await later.says("Ann is here. The game goes on.", "#note");
  await ann.move(3, 3);
});

test("a restart adjourns a timed game, whose clocks then wait for both", async (t) => {
  const { server, ann, ben } = await twoFriends(t, "5+3");
  await ben.press("home");
  await ben.says(/held for 10:00.*The clocks keep running/, "#toast");
  await server.kill();
  await server.start();
  await ann.says("adjourned until Ben", "#note");
  const clocks = await ann.page.innerText("#players");
  await ben.says("Ann is back", "#banner");
  await ben.press("continue");
  await ann.says("Ben is here", "#note");
  const time = clocks.match(/\d:\d\d/)[0];
  await ann.says(new RegExp(`^(?!${time})`), '[data-seat="X"] .clock');
});

test("after the server's machine has slept, the computer is itself and the clocks are read", async (t) => {
  const server = await startServer(t);
  const clock = { initial_ms: 300_000, increment_ms: 0 };
  const tab = await seatedTab(t, server, SMALL, { opponent: "computer", clock });
  await tab.hasTurn();
  const shown = await tab.page.innerText('[data-seat="O"]');
  const asked = noteRequests(tab);
  // This is what the server sends when it wakes, and again when the clocks go on.
  const presence = { type: "presence", seat: "O", name: "computer", connected: true };
  await tab.receives({ ...presence, paused: true });
  assert.equal(await asked(), "state");
  await tab.receives(presence);
  assert.equal(await tab.page.innerText('[data-seat="O"]'), shown);
});

test("other people's chat can be hidden, and a new name is told", async (t) => {
  const { server, tab, ada, game } = await gameWithAda(t, SMALL);
  const watcher = await startBot(t, server, "Rude");
  await watcher.ask("watch", { game });
  await watcher.ask("chat", { text: "boo" });
  await ada.ask("name", { name: "Eve" });
  await tab.says(/boo\s+Ada is now called Eve/, "#messages");
  await tab.press("chat-off");
  await tab.page.reload();
  await tab.isLive();
  await watcher.ask("chat", { text: "boo again" });
  await tab.write("#chat", "hello");
  await tab.says(/^guest\d+ hello$/, "#messages");
  await tab.press("chat-off");
  await tab.says("boo again", "#messages");
});

for (const locale of ["en", "zh"]) {
  test(`${locale}: every banner can be read whole on the smallest screens`, async (t) => {
    const { tab } = await gameWithAda(t, { ...SMALL, locale });
    await tab.press("home", "invite");
    await tab.link();
    await tab.press("banner");
    await tab.page.locator("#board").waitFor();
    await tab.isLive();
    for (const [width, height] of [
      [320, 568],
      [360, 740],
      [568, 320],
      [740, 360],
    ]) {
      await tab.page.setViewportSize({ width, height });
      const clipped = await tab.page.evaluate(async (lang) => {
        const { sayAround } = await import("/static/phrases.js");
        const phrases = await (await fetch(`/static/phrases-${lang}.json`)).json();
        const span = document.querySelector("#banner span");
        const name = document.createElement("bdi");
        name.className = "name";
        name.textContent = "Wilhelmina Wolstenholme";
        return Object.keys(phrases).filter((phrase) => {
          if (!phrase.startsWith("WEB_BANNER_")) return false;
          span.replaceChildren(...sayAround(phrase, name));
          return span.scrollHeight > span.clientHeight + 4;
        });
      }, locale);
      assert.deepEqual(clipped, [], `${width}×${height}`);
    }
  });
}
