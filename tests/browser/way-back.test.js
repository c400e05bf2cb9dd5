// Wherever a player has gone, the page leads back to the running game, and tells when it calls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { newDevice, openTab, PHONE } from "./support/browser.js";
import { gameWithAda, keyOf, playTopRow } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";

const codeOf = (tab) => tab.page.url().slice(-6);
const banner = (tab) => tab.page.locator("#banner:visible");
const hasTitle = (tab, wanted) =>
  eventually(async () => assert.match(await tab.page.title(), wanted));

/** Starts to count the notes that the page plays. */
async function listen(tab) {
  await tab.page.evaluate(() => {
    const { start } = AudioScheduledSourceNode.prototype;
    window.notes = 0;
    AudioScheduledSourceNode.prototype.start = function (when) {
      window.notes++;
      start.call(this, when);
    };
  });
  return () => tab.page.evaluate(() => window.notes);
}

/** A tab that has invited a friend, and has then gone home. */
async function absentHost(t, server) {
  const host = await openTab(t, PHONE, server.url);
  await host.press("invite");
  const game = (await host.link()).slice(-6);
  await host.press("home");
  await host.says("waiting for an opponent", "#banner");
  return { host, game };
}

/** The tab has beaten Ada, and she is to move in their second game, which is `latest`. */
async function rematch(t, between = () => {}) {
  const played = await gameWithAda(t, PHONE);
  const { tab, ada } = played;
  await playTopRow(tab, ada);
  await between(played);
  await ada.ask("rematch");
  await tab.press("yes");
  await tab.hasStones("");
  return { ...played, latest: (await ada.ask("state")).game };
}

async function playsIn(tab, ada, latest) {
  await tab.shows("game");
  await ada.move(2, 2);
  await tab.move(1, 1);
  assert.equal(codeOf(tab), latest);
  assert.equal((await ada.moves()).join(" "), "2,2 1,1");
}

test("games that nobody has joined do not push a running one out of the banner", async (t) => {
  const { tab, ada, game } = await gameWithAda(t, PHONE);
  await tab.move(1, 1);
  for (let invitations = 0; invitations < 3; invitations++) {
    await tab.press("home", "invite");
    await tab.link();
  }
  await tab.press("home");
  await tab.page.locator("#yours button").nth(3).waitFor();
  assert.equal((await ada.ask("state")).turn, "O");
  assert.equal(await banner(tab).first().getAttribute("data-game"), game);
});

const ELSEWHERE = {
  "the home screen": () => {},
  "the load screen": (host) => host.press("load"),
  "a replay": (host) => host.press("replay"),
  "a game with the computer": (host) => host.press("play"),
};

for (const [place, goThere] of Object.entries(ELSEWHERE)) {
  test(`a host at ${place} is told that the friend came, and is one tap away`, async (t) => {
    const server = await startServer(t);
    const [ada, bob] = [await startBot(t, server), await startBot(t, server, "Bob")];
    await bob.ask("join", { game: (await ada.ask("create")).game });
    await playTopRow(ada, bob);
    const { host, game } = await absentHost(t, server);
    await goThere(host);
    await host.isLive();
    const notes = await listen(host);
    await ada.ask("join", { game });
    await host.says("Your game with Ada has begun", "#banner");
    await hasTitle(host, /^● Your game with Ada has begun\. · [^●]*(● Your move\.? · )?inarow$/);
    assert.ok((await notes()) > 0);
    await host.touch(banner(host).first());
    await host.move(2, 2);
    assert.deepEqual(await ada.moves(), [[2, 2]]);
    assert.equal(await banner(host).count(), 0);
    assert.doesNotMatch(await host.page.title(), /has begun/);
  });
}

test("a hidden tab at home is told of its move, and of the end", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE);
  await tab.move(1, 1);
  await tab.press("home");
  await tab.says("You are playing Ada", "#banner");
  await tab.setHidden(true);
  const notes = await listen(tab);
  await ada.move(2, 2);
  await hasTitle(tab, /^● Your move against Ada/);
  assert.ok((await notes()) > 0);
  await ada.ask("resign");
  await tab.says(/won/, "#toast");
  await hasTitle(tab, /^inarow$/);
  assert.equal(await banner(tab).count(), 0);
});

test("the way back is there while the server is not", async (t) => {
  const { server, tab, game } = await gameWithAda(t, { ...PHONE, outages: true });
  await server.kill();
  await tab.isLive(false);
  assert.equal(await banner(tab).count(), 0);
  await tab.touch(tab.control("home"));
  await tab.touch(banner(tab));
  await tab.says(`Opening game ${game}`);
  await server.start();
  await tab.move(2, 2);
});

test("your own game in the list is continued, not watched", async (t) => {
  const { tab, ada, game } = await gameWithAda(t, PHONE);
  await tab.press("home");
  await tab.says("Continue", "#live");
  await tab.touch(tab.page.locator(`#live [data-game="${game}"]`));
  await tab.move(2, 2);
  assert.deepEqual(await ada.moves(), [[2, 2]]);
});

test("after a rematch, the first link leads to your seat in the same tab", async (t) => {
  const { server, tab, ada, game, latest } = await rematch(t);
  await tab.page.goto(server.url + game);
  await playsIn(tab, ada, latest);
});

test("and in a new tab, once the old one is closed", async (t) => {
  const { server, device, tab, ada, game, latest } = await rematch(t);
  await tab.page.close();
  await ada.hears({ type: "presence", connected: false });
  await playsIn(await device.open(server.url + game), ada, latest);
});

test("a second tab takes an occupied seat only when asked, and keeps it", async (t) => {
  const { server, device, tab, ada, game, latest } = await rematch(t);
  const second = await device.open(server.url + game);
  await second.says("You have a seat");
  await tab.shows("game");
  await second.press("continue");
  await tab.shows("invitation");
  await second.press("home");
  await ada.hears({ type: "presence", connected: false });
  await tab.page.reload();
  await tab.isLive();
  await tab.shows("invitation");
  await second.page.goBack();
  await playsIn(second, ada, latest);
});

test("Back after a rematch that began at the replay does not show the old game", async (t) => {
  const { tab, ada, latest } = await rematch(t, async ({ tab }) => {
    await tab.press("replay");
    await tab.shows("replay");
  });
  await tab.page.goBack();
  await playsIn(tab, ada, latest);
});

test("a stranger with the first link finds the running game, and the first one's replay", async (t) => {
  const { server, game, latest } = await rematch(t);
  const stranger = await openTab(t, PHONE, server.url + game);
  await stranger.says("both its players");
  assert.equal(codeOf(stranger), latest);
  await stranger.press("earlier");
  await stranger.shows("replay");
  assert.equal(codeOf(stranger), game);
});

test("once the series is over, a link means its own game again", async (t) => {
  const { server, ada, game } = await rematch(t);
  await ada.ask("resign");
  const stranger = await openTab(t, PHONE, server.url + game);
  await stranger.shows("replay");
  assert.equal(codeOf(stranger), game);
});

test("a watcher who was away for the rematch returns to the running game", async (t) => {
  const { server, tab, ada, game } = await gameWithAda(t, PHONE);
  const watcher = await openTab(t, PHONE, server.url + game);
  await watcher.press("watch");
  await watcher.setHidden(true);
  await playTopRow(tab, ada);
  await ada.ask("rematch");
  await tab.press("yes");
  await tab.hasStones("");
  await ada.move(3, 3);
  await watcher.setHidden(false);
  await watcher.hasStones("X3,3");
  assert.equal(codeOf(watcher), codeOf(tab));
});

test("unfinished games are all offered, and only while they are unfinished", async (t) => {
  const server = await startServer(t);
  const tab = await (await newDevice(t, PHONE)).open(server.url);
  const games = [];
  for (let count = 0; count < 9; count++) {
    await tab.press(count === 0 ? "invite" : "play");
    await tab.shows("game");
    games.unshift(codeOf(tab));
    await tab.press("home");
  }
  const offered = () =>
    tab.page.$$eval("#yours button", (rows) => rows.map((row) => row.dataset.game));
  await eventually(async () => assert.deepEqual(await offered(), games));
  const key = await keyOf(tab);
  await tab.page.goto("about:blank");
  const elsewhere = await startBot(t, server);
  await elsewhere.ask("name", { key });
  for (const game of [games.pop(), games.pop()]) {
    await elsewhere.ask("resume", { game });
    await elsewhere.ask("leave");
  }
  await tab.page.goto(server.url);
  await tab.isLive();
  assert.deepEqual(await offered(), games);
});

test("a slow answer to Invite does not take away a player who has gone on to their game", async (t) => {
  const { tab, ada, game } = await gameWithAda(t, PHONE);
  await tab.press("home");
  await tab.control("continue").first().waitFor();
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const creates = (request) => request.postData()?.includes('"create"');
  const held = tab.page.waitForRequest(creates);
  await tab.page.route("**/*", async (route) => {
    if (creates(route.request())) await released;
    await route.continue();
  });
  await tab.press("invite");
  await held;
  await tab.press("banner");
  release();
  await tab.says("Ada", ".players");
  await tab.move(1, 1);
  assert.equal(codeOf(tab), game);
  await eventually(async () => assert.deepEqual(await ada.moves(), [[1, 1]]));
});

test("a slow answer to a move does not put a player who has gone home at a dead board", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE);
  await tab.page.route("**/requests", async (route) => {
    if (route.request().postData().includes('"move"')) await tab.shows("home");
    await route.continue();
  });
  await tab.touch(tab.cell(1, 1));
  await tab.press("home");
  await ada.hears({ type: "presence", connected: false });
  await ada.move(2, 2);
  await tab.says("Your move", "#yours");
  await tab.press("banner");
  await tab.hasStones("X1,1 O2,2");
});
