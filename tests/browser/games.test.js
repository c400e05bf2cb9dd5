// Whole games, against each kind of opponent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, DEVICES, newDevice, openTab } from "./support/browser.js";
import {
  gameWithAda,
  playComputerToEnd,
  playTopRow,
  RESULT,
  TOP_ROW_STONES,
  typist,
} from "./support/games.js";
import { startClient, startNc, startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";

for (const [name, device] of DEVICES) {
  test(`${name}: a game against nc, by the link that nc shows`, async (t) => {
    const nc = startNc(t, await startServer(t));
    nc.type("host");
    const [link] = await nc.reads(/http:\S+\/\w{6}/);
    const tab = await openTab(t, device, link);
    await tab.join();
    await playTopRow(typist(nc), tab);
    await nc.reads(/You win/);
    await tab.hasStones(TOP_ROW_STONES);
    await tab.says(RESULT, "#status");
    assert.doesNotMatch(await tab.page.innerText("#status"), /you (win|won)/i);
  });

  test(`${name}: a game against the console client, which the page invites`, async (t) => {
    const server = await startServer(t);
    const tab = await openTab(t, device, server.url);
    await tab.write("#name", "Bea");
    await tab.press("invite");
    const client = startClient(t, server);
    client.type(`join ${(await tab.link()).slice(-6)}`);
    await playTopRow(tab, typist(client));
    await client.reads(/Bea .*wins/);
    await tab.says(/you (win|won)/i, "#status");
  });

  test(`${name}: a game against the computer, begun with one tap`, async (t) => {
    const server = await startServer(t, "--max-think-ms", "20");
    const tab = await openTab(t, device, server.url);
    await tab.press("play");
    await tab.shows("game");
    await playComputerToEnd(tab, 0);
    const [game] = (await (await startBot(t, server)).ask("history")).games;
    assert.equal((await tab.stones()).split(" ").length, game.ply);
  });
}

test("two tabs of one browser play each other, and each keeps its seat on reload", async (t) => {
  const server = await startServer(t);
  const laptop = await newDevice(t, DESKTOP);
  const x = await laptop.open(server.url);
  await x.press("invite");
  const o = await laptop.open(await x.link());
  await o.join();
  await x.page.reload();
  await o.page.reload();
  await playTopRow(x, o);
  await x.says(/you (win|won)/i, "#status");
  await o.hasStones(TOP_ROW_STONES);
});

test("ten tabs do not hang, and the first still plays", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const { game } = await ada.ask("create", { seat: "O" });
  const laptop = await newDevice(t, DESKTOP);
  const tabs = [await laptop.open(server.url + game)];
  await tabs[0].join();
  while (tabs.length < 10) {
    await tabs.at(-1).setHidden(true);
    tabs.push(await laptop.open(server.url + (tabs.length % 2 === 0 ? game : "")));
    await tabs.at(-1).isLive();
  }
  await tabs[9].setHidden(true);
  await tabs[0].setHidden(false);
  await playTopRow(tabs[0], ada);
  await tabs[1].setHidden(false);
  await tabs[1].isLive();
});

test("a game by keyboard alone, from the link to the rematch", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const { game } = await ada.ask("create", { seat: "O" });
  const tab = await openTab(t, DESKTOP, server.url + game);
  const { keyboard } = tab.page;
  const focused = (selector) =>
    tab.page.evaluate((s) => document.activeElement.matches(s), selector);
  async function tabTo(selector) {
    for (let presses = 0; !(await focused(selector)); presses++) {
      assert.ok(presses < 30, `The Tab key never reaches ${selector}`);
      await keyboard.press("Tab");
    }
  }
  async function play(...keys) {
    await tab.hasTurn();
    for (const key of keys) await tab.key(key);
  }

  await tab.shows("invitation");
  await tabTo("[data-action=join]");
  await tab.key("Enter");
  await tab.hasTurn();
  await tabTo("[data-row]");
  await play("ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter");
  await ada.move(2, 1);
  await tab.hasStones("X1,1 O2,1");
  await play("ArrowRight", "Space");
  await ada.move(2, 2);
  await tab.hasStones("X1,1 X1,2 O2,1 O2,2");
  await play("ArrowRight", "Enter");
  await tab.hasStones(TOP_ROW_STONES);
  await tabTo("[data-action=rematch]");
  await tab.key("Enter");
  await ada.hears({ type: "offer", offer: "rematch" });
});

test("a screen reader is told each cell's place and stone, and the opponent's move", async (t) => {
  const { tab, ada } = await gameWithAda(t, DESKTOP, { seat: "X" });
  const before = await tab.cell(2, 3).ariaSnapshot();
  assert.match(before, /2.*3|c2/i);
  await ada.move(2, 3);
  await tab.hasStones("X2,3");
  assert.notEqual(await tab.cell(2, 3).ariaSnapshot(), before);
  const regions = tab.page.locator("[aria-live], [role=status], [role=log], [role=alert]");
  await eventually(async () =>
    assert.match((await regions.allTextContents()).join("\n"), /Ada.*(2.*3|c2)/i),
  );
});
