// A browser's key leads to its places, whatever was lost on the way, and another device can share it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { newDevice, openTab, PHONE } from "./support/browser.js";
import { gameWithAda, joinAda, keyOf, playTopRow } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { startRelay } from "./support/relay.js";
import { enterTab, ranks, serverHas, startTournament } from "./support/tournaments.js";

const SHAKY = { ...PHONE, outages: true };

/** Presses Join, and breaks the connection once the server has answered. */
async function loseJoin(t, server, code) {
  const relay = await startRelay(t, server);
  const tab = await openTab(t, SHAKY, relay.url + code);
  await tab.isLive();
  await tab.page.route("**/requests", (route) => {
    if (route.request().postData().includes('"join"')) relay.lose("replies");
    return route.continue();
  });
  await tab.press("join");
  await relay.hasLost(/"token"/);
  relay.cut();
  relay.mend();
  return tab;
}

test("a lost reply to Join still leads to the seat", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const tab = await loseJoin(t, server, (await ada.ask("create", { seat: "O" })).game);
  await tab.move(2, 2);
  assert.deepEqual(await ada.moves(), [[2, 2]]);
});

test("and to the entry in a tournament", async (t) => {
  const { server, code } = await startTournament(t);
  const tab = await loseJoin(t, server, code);
  await tab.says("You are waiting");
  assert.equal(await tab.page.locator("#standings tbody tr").count(), 1);
});

test("a namesake cannot take an absent entrant's place", async (t) => {
  const event = await startTournament(t);
  const { tab } = await enterTab(t, event, "Alex");
  await tab.page.goto("about:blank");
  await serverHas(event.organiser, event.code, "Alex away");
  const other = await openTab(t, PHONE, event.url);
  await other.isLive();
  await other.write("#name", "alex");
  await other.says("is taken", "#refusal");
  await tab.page.goto(event.url);
  await tab.says("You are waiting");
});

test("another store that answers for a while costs no seat", async (t) => {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const { tab } = await joinAda(t, server, SHAKY, {}, relay.url);
  const switchTo = (other) => {
    relay.server = other;
    relay.cut();
    relay.mend();
  };
  switchTo(await startServer(t));
  await tab.shows("problem");
  switchTo(server);
  await tab.shows("game");
  await tab.move(2, 2);
});

test("between two games, the first link gives a new tab the latest result", async (t) => {
  const { server, device, tab, ada, game } = await gameWithAda(t, PHONE);
  await playTopRow(tab, ada);
  await ada.ask("rematch");
  await tab.press("yes");
  await tab.hasStones("");
  const latest = (await ada.ask("resign")).game;
  await tab.page.close();
  await ada.hears({ type: "presence", connected: false });
  const again = await device.open(server.url + game);
  await again.press("rematch");
  assert.equal(again.page.url(), server.url + latest);
  await ada.hears({ type: "offer", offer: "rematch" });
});

test("a replay leads back to the result, and says so if that seat is in use", async (t) => {
  const { server, device, tab, ada, game } = await gameWithAda(t, PHONE);
  await playTopRow(tab, ada);
  const second = await device.open(server.url + game);
  await second.says("Take your seat from the other tab");
  await second.press("continue");
  await tab.shows("replay");
  await second.press("home", "replay");
  await second.says("Back to the game");
  await second.press("continue", "rematch");
  await ada.hears({ type: "offer", offer: "rematch" });
});

test("Your games has the turn, the time and what was missed, or is not there", async (t) => {
  const clock = { initial_ms: 300_000, increment_ms: 0 };
  const { server, tab, ada } = await gameWithAda(t, PHONE, { clock, private: true });
  await tab.press("home");
  await tab.says(/v Ada\s+Your move\.?\s+3×3/, "#yours");
  await tab.page.locator('#yours [data-left^="(4:5"]').waitFor();
  await ada.ask("resign");
  await tab.says("It ended while you were away", "#yours");
  await tab.press("result");
  await tab.says("You win", "#status");
  await tab.page.goto(server.url);
  await tab.isLive();
  assert.ok(await tab.page.locator("#yours").isHidden());
});

test("an organiser finds a private tournament again, and a guest entry that was renamed", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  await tab.press("options");
  await tab.touch(tab.page.locator('[name="private"]'));
  await tab.press("hold", "open", "join");
  await tab.says("You are waiting");
  const url = tab.page.url();
  await tab.write("#name", "Olga");
  await ranks(tab, "1 Olga 0");
  await tab.page.locator("#name").waitFor({ state: "hidden" });
  await tab.page.goto(url);
  await tab.says("Olga", ".yours");
  const ben = await startBot(t, server, "Ben");
  await ben.ask("join", { game: url.slice(-6) });
  await tab.press("resign", "confirm", "standings", "finish", "confirm", "home");
  await tab.says("You are the organiser. You entered as Olga. This tournament is over.", "#yours");
  await tab.press("enter");
  await ranks(tab, "1 Ben 1, 2 Olga 0");
});

test("going Back to a finished game does not bring back an old name", async (t) => {
  const { server, tab, ada } = await gameWithAda(t, PHONE);
  await tab.press("resign", "confirm", "home");
  await tab.page.fill("#name", "Bea");
  await tab.page.locator("#name").blur();
  await tab.page.goBack();
  await tab.control("rematch").waitFor();
  const { game } = await ada.ask("create");
  await (await startBot(t, server, "Cy")).ask("join", { game });
  await tab.press("home", "watch");
  await tab.shows("game");
  await tab.isLive();
  await tab.write("#chat", "hello");
  assert.equal((await ada.hears({ type: "chat" })).name, "Bea");
});

test("a key's link asks first, leaves no trace, and costs the other device nothing", async (t) => {
  const { server, tab, ada, game } = await gameWithAda(t, PHONE);
  await tab.press("home");
  await tab.page.fill("#name", "Bea");
  await tab.press("continue");
  await tab.says("Bea", "#players");
  await tab.press("home", "key");
  const key = await keyOf(tab);
  assert.ok(!(await tab.page.content()).includes(key));
  await tab.press("reveal");
  await tab.says(key, "#key");
  const [link] = await tab.says(/http\S+/, "#link");

  const device = await newDevice(t, PHONE);
  device.context.on("request", (request) => {
    if (request.url().split("#")[0].includes(key)) device.faults.push(request.url());
  });
  const other = await device.open(server.url);
  await other.press("play");
  await other.shows("game");
  const own = other.page.url().slice(-6);
  const oldKey = await keyOf(other);
  for (const answer of ["cancel", "confirm"]) {
    await other.page.goto(link);
    await other.says("Use this key?");
    assert.equal(other.page.url(), server.url);
    assert.equal(await keyOf(other), oldKey);
    await other.press(answer);
  }
  await other.touch(other.page.locator(`#yours [data-game="${game}"]`));
  await other.move(2, 2);
  assert.equal((await ada.ask("state")).players.X.name, "Bea");
  await other.press("home", "key", "former-key");
  await other.touch(other.page.locator(`#yours [data-game="${own}"]`));
  await other.move(1, 1);
});

test("a typed key works, and a bad one is refused and changes nothing", async (t) => {
  const { server, tab } = await gameWithAda(t, PHONE);
  const other = await openTab(t, PHONE, server.url);
  await other.press("key");
  const before = await keyOf(other);
  await other.write("#other-key", "too short");
  await other.press("confirm");
  await other.says("A key has 16 to 64 characters", "#toast");
  assert.equal(await keyOf(other), before);
  await other.write("#other-key", ` ${await keyOf(tab)} `);
  await other.press("confirm", "continue");
  await other.says("in use in another tab or on another device");
  await tab.move(1, 1);
});
