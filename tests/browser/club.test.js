// Gomoku as clubs play it: renju's forbidden moves, and the swap2 opening.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, openTab, PHONE } from "./support/browser.js";
import { cells, gameWithAda, recordOf } from "./support/games.js";
import { startServer } from "./support/programs.js";

test("the clubs' rules are offered on large boards only, and reach the game", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  const choose = (text) => tab.touch(tab.page.locator("label", { hasText: text }));
  await tab.press("options");
  assert.doesNotMatch(await tab.page.innerText("body"), /renju|swap2/i);
  for (const text of ["Gomoku", "A longer line", "Renju", "Swap2"]) await choose(text);
  assert.equal(await tab.page.isChecked("[name=exact]"), false);
  await tab.press("invite");
  await tab.link();
  const record = await recordOf(t, server, tab);
  assert.deepEqual([record.rule, record.swap2], ["renju", true]);

  await tab.press("leave");
  await choose("Tic-tac-toe");
  await tab.press("play");
  await tab.says("3×3, 3 in a row wins.", "#note");
});

test("a forbidden cell is crossed out on black's turn, and a refusal names the rule", async (t) => {
  const moves = cells("f8 a1 g8 c1 h6 e1 h7 g1");
  const { tab } = await gameWithAda(t, DESKTOP, { rows: 15, rule: "renju", moves });
  const crosses = tab.page.locator("#board .forbidden");
  assert.equal(await crosses.getAttribute("transform"), "translate(800 800)");
  assert.equal(await tab.cell(8, 8).getAttribute("aria-label"), "h8, forbidden to black");
  await tab.touch(tab.cell(8, 8));
  await tab.says(/three/, "#toast");
  await tab.move(12, 12);
  assert.equal(await crosses.count(), 0);
  assert.equal(await tab.cell(8, 8).getAttribute("aria-label"), "h8, empty");
});

test("the first tap on a forbidden cell says why, even where a tap only aims", async (t) => {
  const moves = cells("f8 a1 g8 c1 h6 e1 h7 g1");
  const { tab } = await gameWithAda(t, PHONE, { rows: 15, rule: "renju", moves });
  await tab.touch(tab.cell(12, 12));
  await tab.says("Tap l12 again", "#note");
  await tab.touch(tab.cell(8, 8));
  await tab.says("two open threes", "#toast");
  assert.equal(await tab.control("place").count(), 0);
});

test("swap2: the opener is led through three stones, and told what was taken", async (t) => {
  const { tab, ada, server, game } = await gameWithAda(t, DESKTOP, { rows: 15, swap2: true });
  for (const [index, colour] of ["black", "white", "black"].entries()) {
    await tab.says(`Place a ${colour} stone (${index + 1} of 3)`, "#status");
    await tab.canUse("draw resign abort");
    await tab.cell(8, 7 + index).hover();
    await tab.page.locator(`.ghost .${colour}`).waitFor({ state: "attached" });
    await tab.touch(tab.cell(8, 7 + index));
  }
  await tab.says("Ada is picking a colour", "#status");
  const watcher = await openTab(t, DESKTOP, server.url + game);
  await watcher.press("watch");
  await watcher.shows("game");
  await ada.ask("choose", { take: "X" });
  await tab.says("Ada took black, so you play white.", "#note");
  await watcher.says(/Ada took black, so guest\d+ plays white/, "#note");
  await tab.move(9, 9);
  await tab.hasStones("X8,7 O8,8 X8,9 O9,9");
});

test("swap2: the chooser adds two stones, through a reload", async (t) => {
  const { tab, ada } = await gameWithAda(t, DESKTOP, { rows: 15, swap2: true, seat: "X" });
  await tab.says("Ada places stone 1 of 3", "#status");
  for (const cell of cells("g8 h8 i8")) await ada.move(...cell);
  await tab.press("take-more");
  await tab.says("Place a white stone (1 of 2)", "#status");
  await tab.touch(tab.cell(9, 9));
  await tab.says("Place a black stone (2 of 2)", "#status");
  await tab.page.reload();
  await tab.isLive();
  await tab.touch(tab.cell(10, 10));
  await tab.says("Ada is picking", "#status");
  await ada.ask("choose", { take: "X" });
  await tab.says("Ada took black, so you play white.", "#note");
});

test("swap2: after five stones the opener picks, and can add no more", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const { game } = await ada.ask("create", { rows: 15, swap2: true, seat: "O" });
  const tab = await openTab(t, PHONE, server.url + game);
  await tab.says("You place the first stones.");
  await tab.join();
  for (const [index, cell] of cells("g8 h8 i8").entries()) {
    await tab.says(`${index + 1} of 3`, "#status");
    await tab.touch(tab.cell(...cell));
    await tab.press("place");
  }
  await tab.says("Ada is picking", "#status");
  await ada.ask("choose", { take: "more" });
  await tab.says("Ada chose to add two stones", "#note");
  for (const cell of cells("a1 b2")) await ada.move(...cell);
  await tab.says("Pick your colour", "#status");
  assert.equal(await tab.control("take-more").count(), 0);
  await tab.press("take-o");
  await tab.says("You took white.", "#note");
  await tab.says("you", "[data-seat=O] .detail");
  await tab.hasTurn();
});
