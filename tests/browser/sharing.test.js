// Who can see a game: its watchers, and the link that leads to it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, newDevice, PHONE } from "./support/browser.js";
import { axeFindings } from "./support/findings.js";
import { gameWithAda } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";

for (const [locale, width, height, watching] of [
  ["en", 320, 568, "watching"],
  ["zh", 320, 568, "人在观战"],
  ["en", 568, 320, "watching"],
  ["en", 740, 360, "watching"],
]) {
  test(`${width}x${height}, ${locale}: a player sees how many watch, and nothing moves`, async (t) => {
    const options = { ...PHONE, locale, viewport: { width, height } };
    const { server, ada, tab, game } = await gameWithAda(t, options);
    await ada.ask("chat", { text: "hello" });
    await tab.says("Ada hello", "#messages");
    const place = () => tab.page.locator("#chat").boundingBox();
    const before = await place();
    const watchers = [await startBot(t, server, "Cy"), await startBot(t, server, "Di")];
    for (const watcher of watchers) await watcher.ask("watch", { game });
    await tab.says(`2 ${watching}`, "#watchers");
    if (process.env.PICTURES) {
      const path = join(process.env.PICTURES, `watched-${width}-${locale}.png`);
      await tab.page.screenshot({ path, fullPage: true });
    }
    assert.ok(Math.abs((await place()).y - before.y) < 1);
    assert.ok(await tab.fitsWidth());
    assert.deepEqual(await axeFindings(tab.page), []);

    await tab.page.reload();
    await tab.says(`2 ${watching}`, "#watchers");
    for (const watcher of watchers) watcher.drop();
    await tab.says(/^$/, "#watchers");
  });
}

/** All the tests share one network, so this one changes only what the server says of it. */
function reportOtherAddress() {
  const { parse } = JSON;
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.type === "stats" && window.web !== undefined) value.web = window.web;
    return value;
  };
}

test("the link and its picture follow the server's address", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, DESKTOP);
  await device.context.addInitScript(reportOtherAddress);
  let pictures = 0;
  device.context.on("response", (response) => {
    if (/\/[A-Z\d]{6}\.svg/.test(response.url()) && response.ok()) pictures++;
  });
  const tab = await device.open(server.url);
  await tab.press("invite");
  const code = (await tab.link()).slice(-6);
  await eventually(() => assert.equal(pictures, 1));
  const moveTo = (web) =>
    tab.page.evaluate((value) => Object.assign(window, { web: value }).web, web);

  await moveTo("http://192.0.2.7:3380/");
  await tab.says(`http://192.0.2.7:3380/${code}`, "#link");
  await eventually(() => assert.equal(pictures, 2));

  await moveTo(null);
  await tab.says(server.url + code, "#link");
  assert.equal(await tab.page.isVisible("#qr"), false);
});
