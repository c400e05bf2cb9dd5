// A tournament as a player has it: entering, waiting, playing, and coming back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { openTab, PHONE } from "./support/browser.js";
import {
  enterBot,
  enterTab,
  playOut,
  ranks,
  serverHas,
  startTournament,
} from "./support/tournaments.js";

test("a name and a tap enter, and one button leads from each game to the next", async (t) => {
  const event = await startTournament(t, { players: 3 });
  const { code, url } = event;
  const [ben, cy] = [await enterBot(t, event, "Ben"), await enterBot(t, event, "Cy")];
  const { tab } = await enterTab(t, event, "Ann");
  await tab.says("You are waiting for: Ben, Cy.");
  assert.equal(tab.page.url(), url);
  assert.match(await tab.page.title(), /^Waiting/);
  await tab.page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      window.hasSounded = true;
      start.call(this, time);
    };
  });
  await tab.setHidden(true);
  await ben.ask("join", { game: code });
  await tab.shows("game");
  assert.match(await tab.page.title(), /Your move|Ben/);
  assert.ok(await tab.page.evaluate(() => window.hasSounded));
  await tab.setHidden(false);
  await tab.canUse("draw resign");
  const hasWon = await playOut(tab, ben);
  await tab.says(hasWon ? "place 1 of 3. Points: 1." : "place 2 of 3. Points: 0.", "#note");
  await tab.canUse("next-game review replay standings");

  await tab.press("next-game");
  await tab.says("You are waiting for: Cy.");
  await cy.ask("join", { game: code });
  await playOut(tab, cy);
  await tab.says("You have played all your games", "#note");
  await tab.canUse("review replay standings");
  await tab.press("standings");
  await tab.says("You have played all your games", "#status");
  await tab.says("Ann", ".yours");
  assert.equal(await tab.page.locator(".own-part button:visible").count(), 0);
});

test("a taken name is refused beside its field, and another name enters", async (t) => {
  const event = await startTournament(t, { players: 2 });
  await enterBot(t, event, "Ann");
  const tab = await openTab(t, PHONE, event.url);
  await tab.isLive();
  await tab.write("#name", "ANN");
  await tab.says("The name Ann is taken", "#refusal");
  await tab.write("#name", "<b>张三</b>");
  await ranks(tab, "1 Ann 0, 1 <b>张三</b> 0");
  assert.equal(await tab.page.innerText("#refusal"), "");
  const late = await openTab(t, PHONE, event.url);
  await late.says("This tournament is full");
  assert.equal(await late.control("join").count(), 0);
});

test("a reload, a sleep and a restart bring back the same entrant, wherever they were", async (t) => {
  const event = await startTournament(t, { games: 2 });
  const { server, code } = event;
  const { tab, device } = await enterTab(t, event, "Ann");
  // With another name in the browser, only the key can lead back to the entry.
  await tab.page.evaluate(() => localStorage.setItem("inarow.name", '"Other"'));
  const refusals = [];
  const troubles = [
    () => tab.page.reload(),
    async () => {
      await tab.page.evaluate(() => window.dispatchEvent(new Event("pagehide")));
      await tab.isLive(false);
      await tab.setHidden(false);
    },
    async () => {
      await server.kill();
      await tab.isLive(false);
      await server.start();
    },
  ];
  async function survives(check) {
    for (const trouble of troubles) {
      await trouble();
      await tab.isLive();
      await check();
      refusals.push(await tab.page.innerText("#toast"));
    }
  }
  await survives(async () => {
    await tab.says("You are waiting for someone new");
    await serverHas(await startBot(t, server), code, "Ann waiting");
  });
  const { token } = await (await startBot(t, server, "Ben")).ask("join", { game: code });
  await tab.shows("game");
  await survives(() => tab.control("resign").waitFor());
  await tab.press("resign", "confirm");
  await survives(() => tab.says("place 2 of 2", "#note"));
  await tab.press("standings");
  await survives(() => tab.control("next-game").waitFor());
  await tab.press("next-game");
  await tab.says("You are waiting for: Ben.");
  const ben = await startBot(t, server, "Ben");
  await ben.ask("resume", { token });
  await ben.ask("join", { game: code });
  await tab.shows("game");
  assert.equal(refusals.join(""), "");

  // To scan the code again opens a new tab, which finds the running game.
  await tab.page.close();
  await serverHas(ben, code, "Ben playing, Ann away");
  await (await device.open(event.url)).canUse("draw resign");
});

test("a second tab takes the entry only when asked, and the first gives way", async (t) => {
  const event = await startTournament(t);
  const { tab, device } = await enterTab(t, event, "Ann");
  const second = await device.open(event.url);
  await second.says("Continue as Ann");
  await tab.says("You are waiting");
  await second.press("come-back");
  await second.says("You are waiting");
  await tab.says("Continue as Ann");
  await tab.page.reload();
  await tab.says("Continue as Ann");
  await second.says("You are waiting");
});

test("someone who takes a break or goes home gets no game, and finds the way back", async (t) => {
  const event = await startTournament(t);
  const { organiser, code } = event;
  const { tab } = await enterTab(t, event, "Ann");
  await tab.press("pause");
  await serverHas(organiser, code, "Ann idle");
  await tab.press("next-game");
  await tab.says("You are waiting");
  await tab.press("home");
  await tab.says("You get no game while you are away", "#banner");
  await tab.press("banner");
  await tab.says("You are waiting");
  assert.equal(tab.page.url(), event.url);
  await serverHas(organiser, code, "Ann waiting");
  await tab.press("home");
  await tab.says("You get no game", "#banner");
  await organiser.ask("finish");
  await tab.page.locator("#banner").waitFor({ state: "hidden" });
});

test("being removed and a closed tournament are said, in a wait and in a game", async (t) => {
  const event = await startTournament(t);
  const { organiser } = event;
  const { tab: ann } = await enterTab(t, event, "Ann");
  const { tab: ben } = await enterTab(t, event, "Ben");
  await ann.shows("game");
  await organiser.ask("remove", { name: "Ann" });
  await ann.says("The organiser has taken you out", "#note");
  await ann.canUse("review replay standings");
  await ann.press("standings");
  await ann.page.reload();
  await ann.says("The organiser has taken you out", "#status");
  await ann.page.fill("#name", "Anna");
  await ann.press("join");
  await ann.says("Anna", ".yours");
  await ann.press("pause");

  await ben.press("next-game");
  await ben.says("You are waiting");
  await organiser.ask("remove", { name: "Ben" });
  await ben.says("The organiser has taken you out", "#status");

  const { tab: cy } = await enterTab(t, event, "Cy");
  await organiser.ask("finish");
  await cy.says("This tournament is over.", "#stage");
  assert.equal(await cy.page.locator(".own-part button:visible").count(), 0);
  await cy.press("home");
  await cy.isLive();
  assert.equal(await cy.control("continue").count(), 0);
});
