// What the page of version 0.3.0 stored leads to the same places. The fixtures are the storage of
// a browser that played on that page as Ann, and the store of its server.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { newDevice, PHONE } from "./support/browser.js";
import { keyOf } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { atEnd } from "./support/timing.js";

const { codes, ...stored } = JSON.parse(readFileSync("tests/fixtures/page-0.3.0.json", "utf8"));

test("old seats, entries and past games are there, and no clock or wait begins", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "inarow-"));
  atEnd(t, () => rmSync(folder, { recursive: true }));
  copyFileSync("tests/fixtures/page-0.3.0.db", join(folder, "old.db"));
  const server = await startServer(t, "--db", join(folder, "old.db"));
  const device = await newDevice(t, PHONE);
  await device.context.addInitScript((areas) => {
    if (!location.host || localStorage.length > 0) return;
    for (const [area, items] of Object.entries(areas)) Object.assign(window[area], items);
  }, stored);
  const tab = await device.open(server.url);
  const row = (list, name) => `#${list} [data-game="${codes[name]}"]`;
  await tab.says(/Ann v Ada\s+Your move/, row("yours", "timed"));
  await tab.says("It ended while you were away", row("yours", "unseen"));
  await tab.says("You are the organiser. You entered as Ann.", row("yours", "tournament"));
  await tab.touch(tab.page.locator("#only-mine"));
  for (const name of ["seen", "unseen"]) await tab.says("Ann won", row("past", name));

  const bot = await startBot(t, server);
  await bot.ask("name", { key: await keyOf(tab) });
  const [timed] = (await bot.ask("mine")).games;
  assert.deepEqual([timed.game, timed.paused, timed.clock.X], [codes.timed, true, 300_000]);
  const { entrants } = await bot.ask("standings", { game: codes.tournament });
  assert.equal(entrants.find(({ name }) => name === "Ann").doing, "away");
  const now = await tab.page.evaluate(() => ({ ...localStorage }));
  for (const key of ["inarow.seats", "inarow.tournaments"])
    assert.equal(now[key], stored.localStorage[key]);

  await tab.touch(tab.page.locator(row("yours", "timed")));
  await tab.move(2, 2);
});
