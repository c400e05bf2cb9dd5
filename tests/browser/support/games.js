// The beginnings that many tests share.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { startBot } from "./bot.js";
import { newDevice } from "./browser.js";
import { startServer } from "./programs.js";
import { eventually } from "./timing.js";

export const RESULT = /\b(win|wins|won|lost|draw)\b/i;

/** Ada, a bot, hosts a game with these settings, and a tab joins it as X through `url`. */
export async function joinAda(t, server, options, settings = {}, url = server.url) {
  const ada = await startBot(t, server);
  const { game, token } = await ada.ask("create", { seat: "O", ...settings });
  const device = await newDevice(t, options);
  const tab = await device.open(url + game);
  await tab.join();
  return { server, ada, device, tab, game, token };
}

/** The same, on a new server. */
export async function gameWithAda(t, options, settings) {
  return joinAda(t, await startServer(t), options, settings);
}

/** X wins a 3×3 game along the top row. Each player has `move(row, col)`. */
export async function playTopRow(x, o) {
  await x.move(1, 1);
  await o.move(2, 1);
  await x.move(1, 2);
  await o.move(2, 2);
  await x.move(1, 3);
}

export const TOP_ROW_STONES = "X1,1 X1,2 X1,3 O2,1 O2,2";

/** A player who types the moves into nc or the console client. */
export function typist(program) {
  return {
    async move(row, col) {
      await program.reads(/Your move/);
      program.type(`${row} ${col}`);
      await program.reads(new RegExp(`You play ${row} ${col}`));
    },
  };
}

/** Takes the first free cell until the game ends. The board has `stonesNow` stones at first. */
export async function playComputerToEnd(tab, stonesNow) {
  for (let stones = stonesNow; ; stones += 2) {
    const isOver = await eventually(async () => {
      const status = await tab.page.innerText("#status");
      if (RESULT.test(status)) return true;
      assert.equal((await tab.stones()).match(/[XO]/g)?.length ?? 0, stones);
      assert.match(status, /your (turn|move)/i);
      return false;
    });
    if (isOver) break;
    await tab.touch(tab.page.locator("[data-row]:not([data-stone]):visible").first());
  }
}

/** Moves such as "h8 i9", as the protocol writes them. */
export function cells(names) {
  return names.split(" ").map((name) => [Number(name.slice(1)), name.charCodeAt(0) - 96]);
}

/** A new browser has the key of a bot, and opens the game that the bot has stepped away from. */
export async function tabInPlaceOf(t, server, options, bot) {
  const key = randomUUID();
  await bot.ask("name", { key });
  const { game } = await bot.ask("state");
  await bot.ask("away");
  const device = await newDevice(t, options);
  await device.context.addInitScript((value) => {
    // The blank page that a tab begins with has no storage.
    if (location.host) localStorage["inarow.key"] = JSON.stringify(value);
  }, key);
  return device.open(server.url + game);
}

/** A tab in the creator's seat of a game with settings that the page's form does not offer. */
export async function seatedTab(t, server, options, settings) {
  const bot = await startBot(t, server, "Bea");
  await bot.ask("create", settings);
  return tabInPlaceOf(t, server, options, bot);
}

/** The key of a tab's browser. */
export function keyOf(tab) {
  return tab.page.evaluate(() => JSON.parse(localStorage["inarow.key"]));
}

/** What the server holds of the game in a tab's address. */
export async function recordOf(t, server, tab) {
  return (await startBot(t, server)).ask("record", { game: tab.page.url().slice(-6) });
}
