// Others see the name that the field shows, and a browser with no name keeps one guest name.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { newDevice, openTab, PHONE } from "./support/browser.js";
import { gameWithAda } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";

function guestName(tab) {
  return eventually(async () => {
    const name = await tab.page.getAttribute("#name", "placeholder");
    assert.match(name, /^guest\d+$/);
    return name;
  });
}

async function bothSee(tab, ada, name) {
  await eventually(async () => assert.equal((await ada.ask("state")).players.X.name, name));
  await tab.says(name, "#players");
}

test("a name that is typed after joining, changed in another tab, or cleared", async (t) => {
  const { server, device, tab, ada } = await gameWithAda(t, PHONE);
  const guest = (await ada.ask("state")).players.X.name;
  await tab.press("home");
  assert.equal(await guestName(tab), guest);
  await tab.page.fill("#name", "Bea");
  await tab.press("continue");
  await bothSee(tab, ada, "Bea");
  const other = await device.open(server.url);
  await other.isLive();
  for (const name of ["Cy", ""]) {
    await other.page.fill("#name", name);
    await other.page.locator("#name").blur();
    await bothSee(tab, ada, name || guest);
  }
});

test("a name that is cleared before a game is not the one that the game has", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, PHONE);
  const [tab, other] = [await device.open(server.url), await device.open(server.url)];
  await tab.isLive();
  await tab.page.fill("#name", "Bea");
  await tab.page.locator("#name").blur();
  await eventually(async () => assert.equal(await other.page.inputValue("#name"), "Bea"));
  await tab.page.fill("#name", "");
  const guest = await guestName(tab);
  await tab.press("invite");
  const ada = await startBot(t, server);
  await ada.ask("join", { game: (await tab.link()).slice(-6) });
  await bothSee(tab, ada, guest);
});

test("a guest name lasts through a restart, and differs from the opponent's", async (t) => {
  const server = await startServer(t);
  const first = await openTab(t, { ...PHONE, outages: true }, server.url);
  const guest = await guestName(first);
  await first.page.goto("about:blank");
  await server.kill();
  await server.start();
  const second = await openTab(t, PHONE, server.url);
  assert.equal(await guestName(second), guest);
  await first.page.goto(server.url);
  await first.press("invite");
  await second.page.goto(await first.link());
  await second.join();
  const names = () => first.page.locator(".player .name").allInnerTexts();
  await first.hasTurn();
  const [host, joiner] = await names();
  assert.equal(host, guest);
  assert.notEqual(joiner, guest);
  await second.press("home");
  assert.equal(await guestName(second), joiner);
  await second.press("continue");
  await first.move(1, 1);
  await second.move(2, 2);
  assert.deepEqual(await names(), [host, joiner]);
});

test("two unnamed tabs of one browser play each other under two names", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, PHONE);
  const first = await device.open(server.url);
  await first.press("invite");
  const second = await device.open(await first.link());
  await second.join();
  await first.move(1, 1);
  await second.page.reload();
  await second.move(2, 2);
  await first.move(1, 2);
  assert.equal(new Set(await first.page.locator(".player .name").allInnerTexts()).size, 2);
});
