// What helps a person to get better: strengths, hints that say why, reviews and retries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, DEVICES, openTab, PHONE } from "./support/browser.js";
import {
  cells,
  gameWithAda,
  playTopRow,
  recordOf,
  seatedTab,
  tabInPlaceOf,
} from "./support/games.js";
import { startServer } from "./support/programs.js";

/** The eighth move ignores a four, which only l8 blocks. */
const IGNORED_FOUR = cells("h8 g8 i8 i9 j8 j9 k8 a1");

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

test("small boards start at random and large ones at 3, and each keeps its choice", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  const choose = (board) => tab.touch(tab.page.locator("label", { hasText: board }));
  const chosen = () => tab.page.locator("#strength option:checked").textContent();
  await tab.isLive();
  assert.match(await chosen(), /^random/);
  await choose("Gomoku");
  assert.equal(await chosen(), "level 3: a fair first game");
  await tab.page.selectOption("#strength", "7");
  await choose("Tic-tac-toe");
  assert.match(await chosen(), /^random/);
  await tab.page.reload();
  await tab.isLive();
  await choose("Gomoku");
  await tab.press("play");
  await tab.says("level 7", "[data-seat=O]");
});

/** A bot follows hints from the empty board up to the winning move, which a tab then plays. */
async function tabThatWon(t, server, settings) {
  const bot = await startBot(t, server, "Bea");
  await bot.ask("create", { opponent: "computer", seed: 1, ...settings });
  let hint = await bot.ask("hint");
  for (; hint.reason !== "wins"; hint = await bot.ask("hint")) await bot.move(hint.row, hint.col);
  const tab = await tabInPlaceOf(t, server, DESKTOP, bot);
  await tab.move(hint.row, hint.col);
  return tab;
}

test("a win against the computer offers the next strength, on the same terms", async (t) => {
  const server = await startServer(t, "--max-think-ms", "50");
  const tab = await tabThatWon(t, server, { rows: 9, k: 3, strength: 4, private: true });
  await tab.says("Ready for level 5", "[data-action=stronger]");
  assert.equal(await tab.control("retry").count(), 0);
  await tab.press("stronger");
  await tab.hasStones("");
  const record = await recordOf(t, server, tab);
  assert.deepEqual([record.rows, record.players.O.strength, record.private], [9, 5, true]);
});

test("the next strength keeps the rule, the clock and the side, and is remembered", async (t) => {
  const server = await startServer(t, "--max-think-ms", "50");
  const clock = { initial_ms: 300_000, increment_ms: 3000 };
  const settings = { rows: 15, rule: "exact", seat: "O", strength: 1, clock };
  const tab = await tabThatWon(t, server, settings);
  await tab.press("stronger");
  await tab.says("medium", "[data-seat=X]");
  await tab.hasTurn();
  const bot = await startBot(t, server);
  const { rule, time_control, ply } = await bot.ask("watch", { game: tab.page.url().slice(-6) });
  assert.deepEqual([rule, time_control, ply], ["exact", clock, 1]);
  assert.equal(await tab.page.evaluate(() => localStorage["inarow.strength-large"]), "2");
});

test("a win against the strongest computer offers no next strength", async (t) => {
  const server = await startServer(t, "--max-think-ms", "50");
  const tab = await tabThatWon(t, server, { rows: 5, k: 3, strength: 10 });
  await tab.canUse("rematch review replay leave");
});

test("the best level beaten is shown on its own board, wherever a level is chosen", async (t) => {
  const server = await startServer(t, "--max-think-ms", "50");
  const tab = await tabThatWon(t, server, { rows: 5, k: 3, strength: 4 });
  await tab.press("replay", "first", "retry");
  await tab.says("best beaten here: 4", "#dialog");
  await tab.page.goto(server.url);
  await tab.press("options");
  await tab.touch(tab.page.locator("#boards label").nth(1));
  assert.doesNotMatch(await tab.page.textContent("#setup"), /best beaten|best win/);
  await tab.page.fill("[name=k]", "3");
  await tab.page.locator("[name=k]").blur();
  await tab.page.reload();
  await tab.says("best beaten here: 4", "#setup");
  assert.match(await tab.page.textContent('#strength [value="4"]'), /your best win/);
});

test("a win from a set position promotes nobody, and offers it again or a new game", async (t) => {
  const server = await startServer(t);
  const settings = { rows: 9, strength: 4, moves: cells("c5 a1 d5 a3 e5 a9 f5 i1") };
  const tab = await seatedTab(t, server, DESKTOP, { opponent: "computer", ...settings });
  await tab.hasTurn();
  const stones = await tab.stones();
  await tab.move(5, 7);
  await tab.canUse("retry again review replay leave");
  assert.equal(await tab.control("rematch").count(), 0);
  assert.doesNotMatch(await tab.page.evaluate(() => Object.keys(localStorage).join()), /beaten/);
  await tab.press("retry");
  await tab.says("The same position again, at move 9. You are the first player.", "#note");
  await tab.hasStones(stones);
  await tab.move(5, 7);
  await tab.press("again");
  await tab.hasStones("");
  const { rows, players } = await recordOf(t, server, tab);
  assert.deepEqual([rows, players.O.strength], [9, 4]);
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

test("the loser retries from where the game was lost, and is told the task", async (t) => {
  const { server, tab, ada } = await gameWithAda(t, PHONE, { seat: "X" });
  await playTopRow(ada, tab);
  await tab.press("retry");
  await tab.hasStones("X1,1");
  await tab.hasTurn();
  await tab.says("Move 2 is where the game was lost. You are the second player", "#note");
  assert.equal((await recordOf(t, server, tab)).players.X.strength, 3);
  await tab.move(2, 2);
  await tab.says("3 in a row wins", "#note");
});

/** Ada, as X, and the tab take turns to play these moves. */
async function playedWithAda(t, settings, moves) {
  const { server, tab, ada } = await gameWithAda(t, DESKTOP, { seat: "X", ...settings });
  for (const [ply, cell] of cells(moves).entries()) await [ada, tab][ply % 2].move(...cell);
  return { server, tab };
}

test("a review opens at the turning point, and not at an earlier slip", async (t) => {
  // Move 2 loses, but move 3 lets the win go. Move 8 loses for good.
  const { tab } = await playedWithAda(t, {}, "a1 b1 c1 b2 b3 a3 c3 a2 c2");
  await tab.press("review");
  await tab.says(/^This is where the game was lost\.\s+Move 8: you played/, "#status");
  assert.equal(await tab.page.locator("[data-moment]").first().innerText(), "8");
  await tab.touch(tab.page.locator('[data-moment="2"]'));
  await tab.says(/^Move 2: you played/, "#status");
});

test("where there was no way out, Retry and the review say so", async (t) => {
  const { tab } = await playedWithAda(t, { rows: 4, k: 3 }, "b2 c3 c2 a2 d2");
  await tab.press("retry");
  await tab.says("lost from the start", "#toast");
  await tab.press("review");
  await tab.says("lost from the start", "#note");
});

test("Play from here says which side you will be, and takes a level", async (t) => {
  const { server, tab } = await playedWithAda(t, {}, "a1 b2 c3 b1 b3 a3 c1 a2 c2");
  await tab.press("replay", "back", "retry");
  await tab.says(/You will be the first player\s+That side was played by Ada/, "#dialog");
  await tab.press("cancel", "first", "next", "retry");
  await tab.says(/You will be the second player\s+You play the computer/, "#dialog");
  await tab.key("Shift+Tab");
  await tab.key("End");
  await tab.hasStones("X1,1");
  await tab.press("start");
  await tab.says("You are the second player", "#note");
  assert.equal((await recordOf(t, server, tab)).players.X.strength, 10);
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
    await tab.says("You will be white", "#dialog");
    await tab.press("start");
    await tab.hasTurn();
    const record = await recordOf(t, server, tab);
    assert.deepEqual(record.moves, IGNORED_FOUR.slice(0, 7));
    assert.deepEqual([record.players.X.strength, record.private], [3, true]);
  });
}

for (const [width, height, locale] of [
  [360, 740, "en"],
  [390, 664, "en"],
  [390, 664, "zh"],
]) {
  test(`${width}×${height}, ${locale}: a review's words are whole, and its buttons in view`, async (t) => {
    const link = await finishedGomoku(t, await startServer(t));
    const tab = await openTab(t, { ...PHONE, viewport: { width, height }, locale }, link);
    await tab.press("review");
    await tab.page.locator(".reviewed").waitFor();
    if (process.env.PICTURES)
      await tab.page.screenshot({ path: `${process.env.PICTURES}/${width}-${locale}-turning.png` });
    const box = (selector) => tab.page.locator(selector).boundingBox();
    const steps = await box("[data-action=next]");
    for (const control of [
      ...(await tab.page.locator("[data-moment]").all()),
      tab.control("first"),
    ]) {
      await tab.touch(control);
      const [bar, status, note] = await Promise.all([".status-bar", "#status", "#note"].map(box));
      assert.ok(status.y >= bar.y && note.y + note.height <= bar.y + bar.height + 1);
      assert.deepEqual(await box("[data-action=next]"), steps);
    }
    assert.ok((await box("#board")).y >= 0 && steps.y + steps.height <= height, `${steps.y}`);
  });
}

test("a retry of a swap2 game keeps its task, is marked in the list, and leads to swap2", async (t) => {
  const server = await startServer(t);
  const terms = { opponent: "computer", strength: 3, rows: 15, swap2: true };
  const tab = await seatedTab(t, server, { ...DESKTOP, outages: true }, terms);
  for (const [index, cell] of cells("h8 i9 j8").entries()) {
    await tab.says(`${index + 1} of 3`, "#status");
    await tab.touch(tab.cell(...cell));
  }
  await tab.press("resign", "confirm", "replay", "first", "next", "next", "retry", "start");
  await tab.says("Play on from move 3", "#note");
  await server.kill();
  await server.start();
  await tab.page.reload();
  await tab.says("Play on from move 3", "#note");
  await tab.press("resign", "confirm", "again");
  await tab.says(/1 of 3/, "#status");
  await tab.press("home");
  await tab.touch(tab.page.locator("#only-mine"));
  await tab.says(/level 3 · retry · Computer won · \d+:\d\d/i, "#past");
});
