// A tournament as the organiser and the room have it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, newDevice, openTab, PHONE } from "./support/browser.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";
import {
  enterBot,
  entrantButton,
  PROJECTOR,
  pair,
  playPair,
  ranks,
  startTournament,
} from "./support/tournaments.js";

async function enterBots(t, event, names) {
  const bots = [];
  for (const name of names) bots.push(await enterBot(t, event, name));
  return bots;
}

test("an organiser opens one on the form's board, plays, removes and finishes", async (t) => {
  const server = await startServer(t);
  const device = await newDevice(t, { ...DESKTOP, outages: true });
  const tab = await device.open(server.url);
  const other = await openTab(t, { ...PHONE, outages: true }, server.url);
  await other.isLive();
  assert.ok(await other.page.isHidden("#tournaments"));
  await tab.touch(tab.page.locator("#boards label").nth(1));
  await tab.press("hold");
  await tab.page.fill("#title", "<i>Friday</i>");
  await tab.page.selectOption("#clock", "5+3");
  await tab.page.selectOption("#games", "2");
  await tab.page.selectOption("#minutes", "45");
  await tab.press("open");
  const code = (await tab.link()).slice(-6);
  await tab.says("<i>Friday</i>", "h1");
  await tab.says(/It closes in 4[45]:\d\d/);
  await eventually(async () => assert.ok(await tab.page.$eval("#qr", (qr) => qr.naturalWidth)));
  const [ben] = await enterBots(t, { server, code }, ["Ben", "=Cy"]);
  const { rows, k, clock, games, minutes } = await ben.ask("standings");
  assert.deepEqual([rows, k, clock.initial_ms, games, minutes], [5, 4, 300_000, 2, 45]);

  await other.says("2 entered", "#tournaments");
  await other.press("enter");
  await other.touch(entrantButton(other, "Ben"));
  await other.says("0 won", "#entrant");
  for (const action of ["finish", "remove"]) assert.equal(await other.control(action).count(), 0);
  await other.press("close");

  await tab.write("#name", "张三");
  await tab.says("You are waiting");
  await ben.ask("join", { game: code });
  await ben.ask("resign");
  await tab.press("standings");
  await server.kill();
  await server.start();
  await tab.page.reload();
  await tab.isLive();
  await tab.touch(entrantButton(tab, "=Cy"));
  await tab.press("remove");
  await tab.says("Remove =Cy?");
  await tab.press("cancel", "finish", "cancel");
  const referee = await startBot(t, server);
  const untouched = await referee.ask("standings", { game: code });
  assert.deepEqual([untouched.status, untouched.entrants.length], ["open", 3]);
  await tab.touch(entrantButton(tab, "=Cy"));
  await tab.press("remove", "confirm");
  await ranks(other, "1 张三 1, 2 Ben 0");
  await tab.press("finish", "confirm");
  await other.says("First place: 张三", "#outcome");
  assert.equal(await tab.control("finish").count(), 0);

  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("csv")]);
  assert.equal(download.suggestedFilename(), `${code}.csv`);
  assert.match(readFileSync(await download.path(), "utf8"), /张三/);
});

test("a refusal to open one is shown in the form", async (t) => {
  const server = await startServer(t);
  // Each organiser stays, since an empty tournament whose organiser has gone would make room.
  for (let open = 0; open < 4; open++) await (await startBot(t, server)).ask("tournament");
  const tab = await openTab(t, PHONE, server.url);
  await tab.press("hold", "open");
  await tab.says("limit of 4 open tournaments", "#refusal");
});

test("each result opens its replay, a live board its game, and both lead back", async (t) => {
  const event = await startTournament(t, { games: 2 });
  const { code, url, server } = event;
  const [ann, ben, cy] = await enterBots(t, event, ["Ann", "Ben", "Cy"]);
  const single = await playPair(code, ann, cy);
  await playPair(code, ann, ben);
  const drawn = await playPair(code, ann, ben, true);
  const live = await pair(code, ben, cy);
  const tab = await openTab(t, PROJECTOR, url);
  await ranks(tab, "1 Ann 2.5, 2 Ben 0.5, 3 Cy 0");
  const results = tab.page.locator(".result");
  assert.deepEqual(await results.allInnerTexts(), ["1.5", "1", "0.5", "0"]);

  await tab.touch(results.nth(1));
  await tab.shows("replay");
  assert.equal(tab.page.url(), server.url + single);
  await tab.press("standings");
  await tab.touch(results.nth(2));
  await tab.says(/Lost to Ann\s+Replay\s+Drew with Ann/, "#entrant");
  await tab.press("replay");
  await tab.shows("replay");
  assert.equal(tab.page.url(), server.url + drawn);
  await tab.page.goBack();
  await tab.isLive();

  await live.X.move(2, 2);
  await tab.page.locator("#running .piece").waitFor();
  await tab.press("watch");
  await tab.hasStones("X2,2");
  await tab.press("standings");
  await event.organiser.ask("finish");
  await tab.says("The last games are being played.");
  await live.O.ask("resign");
  await tab.says("First place: Ann");
});

test("the end says how each tie was broken", async (t) => {
  const event = await startTournament(t);
  const names = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"];
  const [ann, ben, cy, di] = await enterBots(t, event, names);
  await playPair(event.code, ben, ann);
  await playPair(event.code, ann, cy, true);
  await playPair(event.code, ann, di, true);
  await event.organiser.ask("finish");
  const tab = await openTab(t, PHONE, event.url);
  await tab.says(/First place: Ben\s+.*one another.\s+1 pt: Ben, Ann/, "#outcome");
  await tab.says(/share the place.\s+0.5 pt: Cy, Di\s+0 pt: Ed, Flo/, "#outcome");
});

test("a tap reaches the name under the finger, though the ranking changes", async (t) => {
  const event = await startTournament(t);
  const [ann, ben, cy] = await enterBots(t, event, ["Ann", "Ben", "Cy"]);
  const tab = await openTab(t, DESKTOP, event.url);
  await tab.isLive();
  await entrantButton(tab, "Ann").hover();
  await tab.looks();
  await playPair(event.code, cy, ann);
  await ranks(tab, "1 Cy 1, 2 Ann 0, 2 Ben 0");
  // The guard is met as it is, just after a change.
  await tab.page.mouse.down();
  await tab.page.mouse.up();
  await tab.says("Cy", "#entrant h2:visible");
  await tab.press("close");

  await entrantButton(tab, "Cy").hover();
  await tab.looks();
  await tab.page.mouse.down();
  await playPair(event.code, ben, cy);
  await event.organiser.ask("finish");
  await tab.says("This tournament is over.");
  await tab.page.mouse.up();
  await tab.says("Cy", "#entrant h2:visible");
  await ranks(tab, "1 Ben 1, 2 Cy 1, 3 Ann 0");
});
