// The page shows nothing that is not so, loses nobody's place, and is never blank.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { newDevice, openTab, PHONE } from "./support/browser.js";
import { startServer } from "./support/programs.js";
import { startRelay } from "./support/relay.js";
import { eventually } from "./support/timing.js";

const FRAIL = { ...PHONE, outages: true };

async function explainsItself(tab) {
  await tab.says(/too old.*iOS 14 or Chrome 86/s, "main");
  await tab.says("浏览器太旧", "main");
  const opacity = () => tab.page.$eval("main a", (link) => getComputedStyle(link).opacity);
  await eventually(async () => assert.equal(await opacity(), "1"));
}

for (const file of ["main.js", "board.js", "phrases-en.json"]) {
  test(`without ${file} the page says so in both languages, and can try again`, async (t) => {
    const server = await startServer(t);
    const { game } = await (await startBot(t, server)).ask("create");
    const device = await newDevice(t, FRAIL);
    await device.context.route(`**/${file}`, (route) => route.abort());
    const tab = await device.open(server.url + game);
    await explainsItself(tab);
    await device.context.unrouteAll();
    // Only the phrases are asked for again unbidden.
    if (file.endsWith(".js")) await tab.page.getByRole("link", { name: "Try again" }).tap();
    await tab.shows("invitation");
  });
}

test("so does a browser that is too old", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, PHONE);
  // Chrome 85 lacks this method. Its errors are expected, so they are kept from the console.
  await device.context.addInitScript(() => {
    delete Element.prototype.replaceChildren;
    window.addEventListener("unhandledrejection", (event) => event.preventDefault());
  });
  await explainsItself(await device.open(server.url));
});

test("lists and games that have not arrived are not called empty or missing", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, FRAIL);
  await device.context.route("**/events", (route) => route.abort());
  const tab = await device.open(`${server.url}K7QF2M`);
  await tab.says("Opening game K7QF2M");
  await tab.touch(tab.control("home"));
  const saysOnly = async (live, past) => {
    await tab.says(live, "#live");
    await tab.says(past, "#past");
    assert.equal(await tab.page.locator("#past p:visible, #live p:visible").count(), 2);
  };
  await saysOnly("Not known yet", "Not known yet");
  await device.context.unrouteAll();
  await saysOnly("Nobody is playing", "No finished games");
  await server.kill();
  await saysOnly("Not known yet", "Not known yet");
  await server.start();
  await tab.press("lang");
  await tab.says("暂无已结束的对局", "#past");
});

test("a server with no address for friends says so, and shows no link or picture", async (t) => {
  const server = await startServer(t, "--bind", "127.0.0.1");
  const device = await newDevice(t, PHONE);
  // This test alone has the page at a loopback address, which would count as another host.
  device.context.removeAllListeners("request");
  const tab = await device.open(`http://127.0.0.1:${server.webPort}/`);
  await tab.press("invite");
  await tab.says(/no link for friends.*--advertise/s, "#link");
  assert.doesNotMatch(await tab.page.innerText("main"), /http:|scans/);
  assert.equal(await tab.page.locator("main img:visible").count(), 0);
  assert.ok(await tab.control("copy").isDisabled());
});

test("the load screen is current after a reconnection, and words its own errors", async (t) => {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const tab = await openTab(t, FRAIL, relay.url);
  await tab.press("load");
  await tab.page.fill("textarea", "h8 i9");
  const open = () => tab.touch(tab.page.locator('[type="submit"]'));
  relay.cut();
  await tab.says("Not connected");
  await open();
  await tab.says("did not reach the server", "#status");
  relay.mend();
  await tab.isLive();
  assert.doesNotMatch(await tab.page.innerText("body"), /Not connected/);
  await tab.press("lang");
  await tab.page.fill('[name="side"]', "99");
  await tab.says("打开棋谱");
  await open();
  await tab.says("3 到 25", "#status");
  await tab.page.fill('[name="side"]', "");
  await open();
  await tab.shows("replay");
});

async function showRows(tab, list, count) {
  const rows = tab.page.locator(`${list} li button`);
  await tab.isLive();
  for (let shown = 5; shown < count; shown += 20) {
    await tab.touch(tab.page.locator(`${list} [data-action="more"]`));
    await rows.nth(shown).waitFor();
  }
  return rows;
}

/** Scrolls to a row. The result checks that the same game is still at that height. */
async function markPlace(tab, row, list) {
  await row.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const same = tab.page.locator(`${list} [data-game="${await row.getAttribute("data-game")}"]`);
  const { y } = await same.boundingBox();
  return () => eventually(async () => assert.ok(Math.abs((await same.boundingBox()).y - y) < 2));
}

test("Back from row 41 of the past games returns to that row", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const finishGame = async () => {
    await ada.ask("create", { opponent: "computer", level: "random" });
    await ada.move(1, 1);
    await ada.ask("resign");
  };
  for (let count = 0; count < 46; count++) await finishGame();
  const tab = await openTab(t, PHONE, server.url);
  const row = (await showRows(tab, "#past", 41)).nth(40);
  const isInPlace = await markPlace(tab, row, "#past");
  await tab.touch(row);
  await tab.shows("replay");
  await finishGame();
  await tab.page.goBack();
  await isInPlace();
  await tab.page.reload();
  await isInPlace();
});

test("a list of 111 games stays whole and in place when another opens", async (t) => {
  const server = await startServer(t, "--max-per-address", "200");
  const openGame = async () => (await startBot(t, server)).ask("create");
  await Promise.all(Array.from({ length: 111 }, openGame));
  const tab = await openTab(t, PHONE, server.url);
  const rows = await showRows(tab, "#live", 111);
  const isInPlace = await markPlace(tab, rows.nth(104), "#live");
  await openGame();
  await eventually(async () => assert.equal(await rows.count(), 112));
  await isInPlace();
});

test("on a 320 px phone, a link's code stays in one piece", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, { ...PHONE, viewport: { width: 320, height: 568 } }, server.url);
  await tab.press("invite");
  await tab.link();
  const lines = await tab.page.$eval("#link", (link) => {
    const code = document.createRange();
    const text = link.lastChild.lastChild ?? link.lastChild;
    code.setStart(text, text.length - 6);
    code.setEnd(text, text.length);
    return code.getClientRects().length;
  });
  assert.equal(lines, 1);
  assert.ok(await tab.fitsWidth());
});
