// A class over several lessons: progress, mended entrants, and an organiser who also plays.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, openTab, PHONE } from "./support/browser.js";
import { inspect } from "./support/findings.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";
import {
  enterBot,
  enterTab,
  entrantButton,
  playPair,
  ranks,
  startTournament,
} from "./support/tournaments.js";

/** A tab that has opened a tournament. */
async function teacher(t, options) {
  const server = await startServer(t);
  const tab = await openTab(t, options, server.url);
  await tab.press("hold", "open");
  const url = await tab.link();
  return { server, tab, url, code: url.slice(-6) };
}

test("the organiser sees who owes what and who must come back, and resets a mended bot", async (t) => {
  const event = await teacher(t, DESKTOP);
  const { tab, code } = event;
  const ann = await enterBot(t, event, "Ann");
  const ben = await enterBot(t, event, "Ben");
  await enterBot(t, event, "Cy");
  await playPair(code, ann, ben);
  await tab.says("Games played: 1 of 3");
  assert.deepEqual(await tab.page.locator("td.games-played").allInnerTexts(), ["1", "1", "0"]);
  assert.deepEqual(await tab.page.locator("td.games-left").allInnerTexts(), ["1", "1", "2"]);
  await ann.ask("join", { game: code });
  await tab.says("to come back: Cy.", "#awaited");
  await inspect(tab, "en", "class");
  await tab.touch(entrantButton(tab, "Ben"));
  await tab.press("reset");
  await tab.says("Reset Ben?");
  await tab.press("confirm");
  await ranks(tab, "1 Ann 0, 1 Ben 0, 1 Cy 0");
  await tab.says("Games played: 0 of 3");
});

test("a released entry goes to a new browser, with its results", async (t) => {
  const event = await startTournament(t, { players: 2, games: 2 });
  const { code, server, organiser } = event;
  const key = "the-key-of-the-organiser";
  await organiser.ask("name", { key });
  await organiser.ask("claim", { token: event.token });
  const tab = await openTab(t, PHONE, `${server.url}#key=${key}`);
  await tab.press("confirm", "home", "enter");
  const ann = await startBot(t, server, "Ann");
  await ann.ask("name", { key: "the key that Ann will lose" });
  await playPair(code, ann, await startBot(t, server, "Ben"));
  ann.drop();
  const phone = await openTab(t, PHONE, event.url);
  await phone.isLive();
  await phone.says(/full/, "#status");
  await tab.touch(entrantButton(tab, "Ann"));
  await tab.control("release").waitFor();
  await inspect(tab, "en", "class-entrant");
  await tab.press("release", "confirm");
  await tab.says("Whoever next joins as Ann", "#toast");
  await phone.write("#name", "Ann");
  await phone.says("Points: 1", "#status");
});

test("an organiser in a game reaches the table, and goes back to the game", async (t) => {
  const { server, tab, code } = await teacher(t, PHONE);
  await tab.write("#name", "Teacher");
  await tab.says("You are waiting");
  const ben = await startBot(t, server, "Ben");
  const { game } = await ben.ask("join", { game: code });
  await tab.shows("game");
  await ben.ask("chat", { text: "one" });
  await tab.says("one", "#messages");
  await tab.press("standings");
  await tab.control("finish").waitFor();
  await tab.isLive();
  assert.equal(await tab.control("next-game").count(), 0);
  await tab.press("come-back");
  await tab.shows("game");
  assert.equal(tab.page.url(), server.url + game);
  await ben.ask("chat", { text: "two" });
  await tab.says(/^Ben one\s+Ben two$/, "#messages");
});

test("an entrant's earlier game opens as itself, and not as their latest", async (t) => {
  const event = await startTournament(t, { games: 2 });
  const { tab } = await enterTab(t, event, "Ann");
  const ben = await startBot(t, event.server, "Ben");
  const { game } = await ben.ask("join", { game: event.code });
  await tab.shows("game");
  await tab.press("home");
  await ben.ask("resign");
  await tab.says("It ended while you were away", "#yours");
  await ben.ask("join", { game: event.code });
  await tab.press("enter", "next-game", "resign", "confirm");
  await tab.says("Ben wins", "#status");
  await tab.press("home");
  await tab.isLive();
  assert.doesNotMatch(await tab.page.innerText("#yours"), /while you were away/);
  await tab.page.goto(event.server.url + game);
  await tab.says("Ben resigned", "#status");
  assert.equal(tab.page.url(), event.server.url + game);
});

test("an entrant who went home from a running game is offered that game at the table", async (t) => {
  const event = await startTournament(t);
  const { tab } = await enterTab(t, event, "Ann");
  await (await startBot(t, event.server, "Ben")).ask("join", { game: event.code });
  await tab.shows("game");
  assert.equal(await tab.control("standings").count(), 0);
  await tab.press("home", "enter");
  await tab.control("come-back").waitFor();
  assert.equal(await tab.control("next-game").count(), 0);
});

test("names that begin alike keep their ends, and a finished tournament's link is copied", async (t) => {
  const event = await startTournament(t);
  for (const name of ["Alexandra Richardson-Lee", "Alexandra Richardson-Day"])
    await enterBot(t, event, name);
  await event.organiser.ask("finish");
  const tab = await openTab(t, { ...PHONE, viewport: { width: 320, height: 568 } }, event.url);
  await eventually(async () => {
    const whole = await tab.page.$$eval(".who span", (parts) =>
      parts.filter((part) => part.scrollWidth <= part.clientWidth).map((part) => part.textContent),
    );
    assert.deepEqual(whole, ["on-Lee", "on-Day"]);
  });
  await tab.page.evaluate(() =>
    document.addEventListener("copy", () => {
      window.copied = getSelection().toString();
    }),
  );
  await tab.press("copy");
  assert.equal(await tab.page.evaluate(() => window.copied), event.url);
});
