// A page that is frozen or cut off counts as away, and one that is merely elsewhere does not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { openTab, PHONE } from "./support/browser.js";
import { gameWithAda, joinAda } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { startRelay } from "./support/relay.js";
import { eventually } from "./support/timing.js";
import { enterTab, ranks, serverHas, startTournament } from "./support/tournaments.js";

const SHAKY = { ...PHONE, outages: true };

test("a frozen page is away and then comes back, while a hidden one stays", async (t) => {
  const server = await startServer(t);
  const hidden = await joinAda(t, server, PHONE);
  await hidden.tab.setHidden(true);
  const { tab, ada } = await joinAda(t, server, SHAKY);
  const thaw = await tab.freeze();
  await ada.hears({ type: "presence", connected: false });
  await hidden.ada.ask("chat", { text: "still there?" });
  await hidden.tab.says("still there?", "#messages");
  assert.equal((await hidden.ada.ask("state")).players.X.connected, true);
  await thaw();
  await ada.hears({ type: "presence", connected: true });
  await tab.move(2, 2);
});

test("chat that is sent into a cut network arrives once, and a new tab has it all", async (t) => {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const { device, tab, ada, game } = await joinAda(t, server, SHAKY, {}, relay.url);
  await tab.write("#chat", "one");
  await ada.hears({ type: "chat" });
  for (const direction of ["requests", "replies"]) relay.lose(direction);
  await ada.ask("chat", { text: "two" });
  await ada.hears({ type: "presence", connected: false });
  await ada.ask("chat", { text: "three" });
  relay.cut();
  relay.mend();
  const all = /^guest\d+ one\s+Ada two\s+Ada three$/;
  await tab.says(all, "#messages");
  await tab.page.close();
  await ada.hears({ type: "presence", connected: false });
  await (await device.open(relay.url + game)).says(all, "#messages");
});

test("the clocks wait for a host who was frozen while sending the link", async (t) => {
  const server = await startServer(t);
  const host = await openTab(t, SHAKY, server.url);
  await host.press("options");
  await host.touch(host.page.locator("label", { hasText: "1+2" }));
  await host.press("invite");
  const game = (await host.link()).slice(-6);
  const thaw = await host.freeze();
  const ada = await startBot(t, server);
  await ada.ask("join", { game });
  assert.equal((await ada.hears({ type: "state", paused: true })).clock.X, 60_000);
  await thaw();
  await host.move(2, 2);
});

test("a game with a frozen entrant does not count, and the other waits again", async (t) => {
  const event = await startTournament(t);
  const { tab: ann } = await enterTab(t, event, "Ann");
  const ben = await openTab(t, PHONE, event.url);
  await ben.isLive();
  const thaw = await ann.freeze();
  await ben.write("#name", "Ben");
  await ben.shows("game");
  await ben.says("You are waiting for: Ann.");
  await ranks(ben, "1 Ann 0, 1 Ben 0");
  await thaw();
});

test("a break that crosses a pairing is a break", async (t) => {
  const event = await startTournament(t);
  const { tab } = await enterTab(t, event, "Ann");
  const ben = await startBot(t, event.server, "Ben");
  await tab.page.route("**/requests", async (route) => {
    if (route.request().postData().includes('"away"')) await ben.ask("join", { game: event.code });
    await route.continue();
  });
  await tab.press("pause");
  await ben.hears({ type: "notice", code: "unplayed" });
  await tab.control("next-game").waitFor();
  await serverHas(ben, event.code, "Ann idle, Ben idle");
  await ranks(tab, "1 Ann 0, 1 Ben 0");
});

test("a host's game stays in the list while they are at home", async (t) => {
  const server = await startServer(t);
  const host = await openTab(t, PHONE, server.url);
  await host.press("invite");
  const game = (await host.link()).slice(-6);
  await host.press("home");
  await host.says("waiting", "#banner");
  const [listed] = (await (await startBot(t, server)).ask("list")).games;
  assert.deepEqual([listed.game, listed.players.X.connected], [game, false]);
});

test("an absent entrant has only a clock, and whoever waits at home gets the point", async (t) => {
  const event = await startTournament(t, { clock: { initial_ms: 10_000, increment_ms: 30_000 } });
  const ben = await startBot(t, event.server, "Ben");
  const { tab } = await enterTab(t, event, "Ann");
  if ((await ben.ask("join", { game: event.code })).you === "O") await tab.move(1, 1);
  ben.drop();
  await tab.says(/^away\s*$/, ".player.away .detail");
  await tab.press("home");
  await tab.says(/It ended while you were away.*Ann won/s, "#yours");
});

test("Start and Finish with no server leave no false word behind", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, SHAKY, server.url);
  await tab.press("hold");
  await server.kill();
  await tab.isLive(false);
  await tab.touch(tab.control("open"));
  await tab.says("Not connected", "#refusal");
  await server.start();
  await tab.says(/^$/, "#refusal");
  await tab.press("open", "finish");
  await server.kill();
  await tab.isLive(false);
  await tab.touch(tab.control("confirm"));
  await tab.says("may not have arrived", "#toast");
  await server.start();
  await tab.isLive();
  assert.doesNotMatch(await tab.page.innerText("body"), /Not connected/);
  await tab.press("finish", "confirm");
  await tab.says("This tournament is over.", "#stage");
});

test("three other games take one line, which covers nothing on a small phone", async (t) => {
  const small = { ...PHONE, viewport: { width: 375, height: 553 } };
  const { tab, game } = await gameWithAda(t, small, { rows: 15 });
  for (let count = 0; count < 3; count++) {
    await tab.press("home", "invite");
    await tab.link();
  }
  await tab.press("banner");
  await eventually(() => assert.ok(tab.page.url().endsWith(game)));
  await tab.says("waiting for an opponent", "#banner");
  const banner = await tab.page.locator("#banner").boundingBox();
  assert.ok(banner.y + banner.height <= (await tab.page.locator("main").boundingBox()).y);
  assert.ok(await tab.fitsWidth());
});
