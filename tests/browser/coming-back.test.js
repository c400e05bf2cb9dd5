// Whatever interrupts a game, the page returns to its seat, and no move is played twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, DEVICES, openTab, PHONE } from "./support/browser.js";
import {
  gameWithAda,
  joinAda,
  playComputerToEnd,
  TOP_ROW_STONES,
  typist,
} from "./support/games.js";
import { startClient, startNc, startServer } from "./support/programs.js";
import { startRelay } from "./support/relay.js";
import { eventually } from "./support/timing.js";

async function playOpening(tab, ada) {
  await tab.move(1, 1);
  await ada.move(2, 1);
  await tab.hasStones("X1,1 O2,1");
}

/** Plays on from that opening. Only the holder of seat X can. */
async function playToWin(tab, ada) {
  await tab.move(1, 2);
  await ada.move(2, 2);
  await tab.hasStones("X1,1 X1,2 O2,1 O2,2");
  await tab.move(1, 3);
  await tab.says(/you (win|won)/i, "#status");
  await tab.hasStones(TOP_ROW_STONES);
}

/** The same against a bot, whose record must have each move once. */
async function playEnding(tab, ada) {
  await playToWin(tab, ada);
  assert.equal((await ada.moves()).join(" "), "1,1 2,1 1,2 2,2 1,3");
}

async function gameOverRelay(t) {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  return { relay, ...(await joinAda(t, server, { ...PHONE, outages: true }, {}, relay.url)) };
}

for (const [name, device] of DEVICES) {
  test(`${name}: a kill -9 in the middle of a game`, async (t) => {
    const { server, tab, ada, token } = await gameWithAda(t, { ...device, outages: true });
    await playOpening(tab, ada);
    await server.kill("SIGKILL");
    await tab.isLive(false);
    await tab.says("Not connected");
    await tab.touch(tab.cell(3, 3), { force: true });
    await server.start();
    const adaAgain = await startBot(t, server);
    await adaAgain.ask("resume", { token });
    await playEnding(tab, adaAgain);
  });

  test(`${name}: a reload, and the back button from another page`, async (t) => {
    const { tab, ada } = await gameWithAda(t, device);
    await tab.move(1, 1);
    await tab.page.reload();
    await tab.isLive();
    await tab.page.goto("about:blank");
    await ada.move(2, 1);
    await tab.page.goBack();
    await tab.hasStones("X1,1 O2,1");
    await playEnding(tab, ada);
  });
}

async function crash(server, tab) {
  await server.kill("SIGKILL");
  await tab.isLive(false);
  await server.start();
  await tab.isLive(true);
}

test("a phone plays nc through a kill -9", async (t) => {
  const server = await startServer(t);
  const nc = startNc(t, server);
  nc.type("host second");
  const [resume] = await nc.reads(/resume [\w-]{20,}/);
  const [link] = await nc.reads(/http:\S+\/\w{6}/);
  const tab = await openTab(t, { ...PHONE, outages: true }, link);
  await tab.join();
  await playOpening(tab, typist(nc));
  await crash(server, tab);
  const ncAgain = startNc(t, server);
  ncAgain.type(resume);
  await playToWin(tab, typist(ncAgain));
});

test("a phone plays the console client through a kill -9", async (t) => {
  const server = await startServer(t);
  const client = startClient(t, server);
  client.type("host second");
  const [link] = await client.reads(/http:\S+\/\w{6}/);
  const tab = await openTab(t, { ...PHONE, outages: true }, link);
  await tab.join();
  await playOpening(tab, typist(client));
  await crash(server, tab);
  await playToWin(tab, typist(client));
});

test("a phone plays the computer through a kill -9", async (t) => {
  const server = await startServer(t, "--max-think-ms", "20");
  const tab = await openTab(t, { ...PHONE, outages: true }, server.url);
  await tab.press("play");
  await tab.move(2, 2);
  await eventually(async () => assert.match(await tab.stones(), /O/));
  const before = await tab.stones();
  await crash(server, tab);
  await tab.hasStones(before);
  await playComputerToEnd(tab, 2);
});

test("a server that is stopped and started again", async (t) => {
  const { server, tab, ada, token } = await gameWithAda(t, { ...PHONE, outages: true });
  await playOpening(tab, ada);
  await server.kill("SIGTERM");
  await tab.isLive(false);
  await server.start();
  const adaAgain = await startBot(t, server);
  await adaAgain.ask("resume", { token });
  await playEnding(tab, adaAgain);
});

test("the back button within the page does not resign", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  await ada.ask("create", { seat: "O" });
  const tab = await openTab(t, PHONE, server.url);
  await tab.press("join");
  await playOpening(tab, ada);
  await tab.page.goBack();
  await tab.press("continue");
  await playEnding(tab, ada);
});

test("a phone that sleeps while its stream dies in silence", async (t) => {
  const { relay, tab, ada } = await gameOverRelay(t);
  await tab.move(1, 1);
  await tab.setHidden(true);
  relay.lose("replies");
  await ada.move(2, 1);
  await relay.hasLost(/"ply":2/);
  relay.mend();
  await tab.setHidden(false);
  await tab.hasStones("X1,1 O2,1");
  await playEnding(tab, ada);
});

test("a move whose reply is lost is played once", async (t) => {
  const { relay, tab, ada } = await gameOverRelay(t);
  await tab.hasTurn();
  relay.lose("replies");
  await tab.touch(tab.cell(1, 1));
  await ada.move(2, 1);
  relay.cut();
  await tab.isLive(false);
  relay.mend();
  await tab.hasStones("X1,1 O2,1");
  await playEnding(tab, ada);
});

test("a move that is lost on its way is not shown as played", async (t) => {
  const { relay, tab, ada } = await gameOverRelay(t);
  await playOpening(tab, ada);
  relay.lose("requests");
  await tab.touch(tab.cell(3, 3));
  await relay.hasLost(/"move"/);
  relay.cut();
  await tab.isLive(false);
  relay.mend();
  await tab.isLive();
  await tab.hasStones("X1,1 O2,1");
  await playEnding(tab, ada);
});

test("a network that goes silent is noticed, so the stale board does not look live", async (t) => {
  const { relay, tab, ada } = await gameOverRelay(t);
  await tab.page.clock.install();
  await tab.page.reload();
  await tab.move(1, 1);
  relay.lose("replies");
  await ada.move(2, 1);
  await tab.page.clock.runFor(30_000);
  assert.equal(await tab.page.getAttribute("body", "data-live"), "false");
  relay.cut();
  relay.mend();
  await tab.hasStones("X1,1 O2,1");
  await playEnding(tab, ada);
});

test("a new tab continues the game, and the old one does not take the seat back", async (t) => {
  const { server, device, tab, ada } = await gameWithAda(t, DESKTOP);
  await playOpening(tab, ada);
  const newTab = await device.open(server.url);
  await newTab.press("continue");
  await newTab.says("in use in another tab");
  await tab.shows("game");
  await newTab.press("continue");
  await tab.shows("invitation");
  await tab.setHidden(true);
  await tab.setHidden(false);
  await tab.isLive();
  await tab.shows("invitation");
  await playEnding(newTab, ada);
});

test("an absent opponent shows with a countdown, until she is back", async (t) => {
  const { server, tab, ada, token } = await gameWithAda(t, PHONE);
  await playOpening(tab, ada);
  ada.drop();
  const secondsLeft = async () => Number((await tab.says(/away 9:(\d\d)/))[1]);
  const first = await secondsLeft();
  await eventually(async () => assert.ok((await secondsLeft()) < first));
  await (await startBot(t, server)).ask("resume", { token });
  await eventually(async () => assert.doesNotMatch(await tab.page.innerText("main"), /away/));
});

test("an opponent who stays away loses", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE, { grace_ms: 1000 });
  await playOpening(tab, ada);
  ada.drop();
  await tab.says(/you (win|won)/i, "#status");
});
