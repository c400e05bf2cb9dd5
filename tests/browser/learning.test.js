// What helps a person to get better: strengths, hints that say why, reviews and retries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, DEVICES, openTab, PHONE } from "./support/browser.js";
import { cells, gameWithAda, playTopRow, recordOf, seatedTab } from "./support/games.js";
import { startServer } from "./support/programs.js";

/** The eighth move ignores a four, which only l8 blocks. */
const IGNORED_FOUR = cells("h8 g8 i8 g7 j8 i9 k8 a1");

/** Ada beats Bob with l8. The result is the game's link. */
async function finishedGomoku(t, server) {
  const ada = await startBot(t, server);
  const bob = await startBot(t, server, "Bob");
  const { game } = await ada.ask("create", { rows: 15, private: true });
  await bob.ask("join", { game });
  for (const [ply, cell] of [...IGNORED_FOUR, [8, 12]].entries()) {
    await [ada, bob][ply % 2].move(...cell);
  }
  return server.url + game;
}

test("small boards start at medium and large ones at 3, and each keeps its choice", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  const choose = (board) => tab.touch(tab.page.locator("label", { hasText: board }));
  const chosen = () => tab.page.locator("#strength option:checked").textContent();
  await tab.isLive();
  assert.match(await chosen(), /medium.*can be forked/);
  await choose("Gomoku");
  assert.equal(await chosen(), "level 3: a fair first game");
  await tab.page.selectOption("#strength", "7");
  await choose("Tic-tac-toe");
  assert.match(await chosen(), /medium/);
  await tab.page.reload();
  await tab.isLive();
  await choose("Gomoku");
  await tab.press("play");
  await tab.says("level 7", "[data-seat=O]");
});

test("a win against the computer offers the next strength, on the same terms", async (t) => {
  const server = await startServer(t);
  const settings = { rows: 9, strength: 4, private: true, moves: cells("c5 a1 d5 a3 e5 a9 f5 i1") };
  const tab = await seatedTab(t, server, DESKTOP, { opponent: "computer", ...settings });
  await tab.move(5, 7);
  await tab.says("Ready for level 5", "[data-action=stronger]");
  assert.equal(await tab.control("retry").count(), 0);
  await tab.press("stronger");
  await tab.hasStones("");
  const record = await recordOf(t, server, tab);
  assert.deepEqual([record.rows, record.players.O.strength, record.private], [9, 5, true]);
});

test("the next strength keeps the rule, the clock and the side, and is remembered", async (t) => {
  const server = await startServer(t, "--max-think-ms", "20");
  const clock = { initial_ms: 300_000, increment_ms: 3000 };
  const moves = cells("a1 c5 a3 d5 a9 e5 i1 f5 i9");
  const settings = { rows: 9, rule: "exact", seat: "O", strength: 4, clock, moves };
  const tab = await seatedTab(t, server, DESKTOP, { opponent: "computer", ...settings });
  await tab.move(5, 7);
  await tab.press("stronger");
  await tab.says("level 5", "[data-seat=X]");
  await tab.hasTurn();
  const bot = await startBot(t, server);
  const { rule, time_control, ply } = await bot.ask("watch", { game: tab.page.url().slice(-6) });
  assert.deepEqual([rule, time_control, ply], ["exact", clock, 1]);
  assert.equal(await tab.page.evaluate(() => localStorage["inarow.strength-large"]), "5");
});

test("a win against the strongest computer offers no next strength", async (t) => {
  const settings = { rows: 9, strength: 10, moves: cells("c5 a1 d5 a3 e5 a9 f5 i1") };
  const server = await startServer(t);
  const tab = await seatedTab(t, server, DESKTOP, { opponent: "computer", ...settings });
  await tab.move(5, 7);
  await tab.canUse("rematch review replay leave");
});

test("a hint follows a change of language", async (t) => {
  const settings = { opponent: "computer", moves: cells("a1 a2 b1 b2") };
  const tab = await seatedTab(t, await startServer(t), PHONE, settings);
  await tab.press("hint");
  await tab.says("Try row 1, column 3", "#note");
  await tab.press("lang");
  await tab.says("试试 第 1 行第 3 列", "#note");
});

test("a hint names the threat, and does not repeat its reason", async (t) => {
  const server = await startServer(t, "--max-think-ms", "50");
  for (const [moves, sentence] of [
    ["a1 h8 o1 i8 a15 j8", /^Try [gk]8\. It stops an open three\.$/],
    ["g8 h8 o1 i8 a15 j8 o15 k8", /^Try l8: it blocks your opponent's line\.$/],
  ]) {
    const settings = { opponent: "computer", rows: 15, moves: cells(moves) };
    const tab = await seatedTab(t, server, DESKTOP, settings);
    await tab.press("hint");
    await tab.says(sentence, "#note");
  }
});

test("the loser can retry the last move against the computer", async (t) => {
  const { server, tab, ada } = await gameWithAda(t, PHONE, { seat: "X" });
  await playTopRow(ada, tab);
  await tab.press("retry");
  await tab.hasStones("X1,1 X1,2 O2,1");
  await tab.hasTurn();
  assert.equal((await recordOf(t, server, tab)).players.X.strength, 3);
});

test("a review from the game's end speaks to the player, and survives a reload", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE, { seat: "X" });
  await playTopRow(ada, tab);
  await tab.press("review");
  await tab.says("Move 2: you played row 2, column 1, which loses", "#status");
  await tab.hasStones("X1,1 O2,1");
  await tab.page.reload();
  await tab.says("Move 2:", "#status");
});

for (const [name, device] of DEVICES) {
  test(`${name}: a moment is marked, found on the graph, and retried`, async (t) => {
    const server = await startServer(t);
    const tab = await openTab(t, device, await finishedGomoku(t, server));
    await tab.press("review");
    await tab.touch(tab.page.locator('[data-moment="8"]'));
    await tab.says(/Move 8: Bob played a1 and missed a block.*l8/, "#status");
    const place = (selector) => tab.page.getAttribute(selector, "transform");
    assert.equal(await place("#board .played"), "translate(100 100)");
    assert.equal(await place("#board g:has(> .better)"), "translate(1200 800)");
    await tab.says(/Estimated chances: black \d+%, white \d+%/);

    const graph = tab.page.locator(".chances");
    const position = { x: (await graph.boundingBox()).width / 9, y: 10 };
    await tab.touch(graph, { position });
    await tab.hasStones("X8,8");
    assert.equal(await tab.page.locator("#board .played").count(), 0);
    await tab.page.getByRole("slider").press("End");
    await tab.page.getByRole("slider").press("ArrowLeft");
    await tab.says("Move 8:", "#announcer");

    await tab.press("retry");
    await tab.hasTurn();
    const record = await recordOf(t, server, tab);
    assert.deepEqual(record.moves, IGNORED_FOUR.slice(0, 7));
    assert.deepEqual([record.players.X.strength, record.private], [3, true]);
  });
}
