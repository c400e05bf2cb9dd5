// Tournaments for the tests, with bots as their entrants.

import assert from "node:assert/strict";
import { startBot } from "./bot.js";
import { newDevice, PHONE } from "./browser.js";
import { playTopRow } from "./games.js";
import { startServer } from "./programs.js";
import { eventually } from "./timing.js";

export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** A new server, on which a bot has opened a tournament. */
export async function startTournament(t, settings = {}, ...flags) {
  const server = await startServer(t, ...flags);
  const organiser = await startBot(t, server, "Organiser");
  const { tournament: code, token } = await organiser.ask("tournament", settings);
  await organiser.ask("leave");
  return { server, organiser, code, token, url: server.url + code };
}

/** A bot that has entered, and is not waiting for a game. Nobody else may be waiting either. */
export async function enterBot(t, { server, code }, name) {
  const bot = await startBot(t, server, name);
  await bot.ask("join", { game: code });
  await bot.ask("leave");
  return bot;
}

/** A phone that has entered under this name. */
export async function enterTab(t, { url }, name, options = PHONE) {
  const device = await newDevice(t, { ...options, outages: true });
  const tab = await device.open(url);
  await tab.page.fill("#name", name);
  await tab.press("join");
  await tab.page.locator("#name").waitFor({ state: "hidden" });
  return { device, tab };
}

/** Pairs two bots. The result has the game's code, and the bots by their seats. */
export async function pair(code, one, other) {
  await one.ask("join", { game: code });
  const { game, you } = await other.ask("join", { game: code });
  return you === "X" ? { game, X: other, O: one } : { game, X: one, O: other };
}

/** Two bots play a game, which the first wins unless it is drawn. Returns its code. */
export async function playPair(code, winner, loser, isDrawn = false) {
  const { game } = await pair(code, winner, loser);
  await loser.ask(isDrawn ? "draw" : "resign");
  if (isDrawn) await winner.ask("draw");
  return game;
}

/** A tab and a bot play the game that they are in, and X wins. Returns whether the tab did. */
export async function playOut(tab, bot) {
  await tab.shows("game");
  const isX = (await bot.ask("state")).you === "O";
  await (isX ? playTopRow(tab, bot) : playTopRow(bot, tab));
  return isX;
}

/** Waits until the ranking is this, such as "1 Ann 1.5, 2 Ben 0". */
export function ranks(tab, wanted) {
  return eventually(async () => {
    const rows = await tab.page.$$eval("#standings tbody tr", (all) =>
      all.map((row) =>
        [...row.cells]
          .slice(0, 3)
          .map((cell) => cell.textContent)
          .join(" "),
      ),
    );
    assert.equal(rows.join(", "), wanted);
  });
}

/** The button on an entrant's name. */
export function entrantButton(tab, name) {
  return tab.page.locator("#standings").getByRole("button", { name, exact: true });
}

/** Waits until the server has just these entrants, such as "Ann waiting, Ben idle". */
export function serverHas(bot, code, wanted) {
  return eventually(async () => {
    const { entrants } = await bot.ask("standings", { game: code });
    assert.equal(entrants.map(({ name, doing }) => `${name} ${doing}`).join(", "), wanted);
  });
}
