// What there is around the board: offers, chat, hints, the score, clocks and replays.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, DEVICES, openTab, PHONE } from "./support/browser.js";
import { gameWithAda, joinAda, playTopRow, TOP_ROW_STONES } from "./support/games.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";

for (const [name, device] of DEVICES) {
  test(`${name}: offers are made, refused and accepted`, async (t) => {
    const { tab, ada } = await gameWithAda(t, device);
    await tab.move(1, 1);
    await tab.press("undo");
    await ada.hears({ type: "offer", offer: "undo", status: "open" });
    await ada.ask("undo", { accept: true });
    await tab.hasStones("");
    await ada.ask("draw");
    await tab.press("no");
    await ada.hears({ type: "offer", offer: "draw", status: "declined" });
    await tab.press("draw");
    await ada.hears({ type: "offer", offer: "draw", status: "open" });
    await ada.ask("decline");
    await ada.ask("draw");
    await tab.press("yes");
    await ada.hears({ type: "state", reason: "agreed" });
    await tab.says(/draw/i, "#status");
  });

  test(`${name}: resigning asks first, and a rematch keeps the score`, async (t) => {
    const { tab, ada } = await gameWithAda(t, device);
    await tab.press("resign", "cancel");
    await tab.move(1, 1);
    await tab.press("resign", "confirm");
    await ada.hears({ type: "state", reason: "resign", winner: "O" });
    await tab.press("rematch");
    await ada.hears({ type: "offer", offer: "rematch" });
    const { game } = await ada.ask("rematch", { accept: true });
    await ada.move(2, 2);
    await tab.hasStones("X2,2");
    await tab.says(/^1$/, "[data-seat=X] .score");
    await tab.says(/^0$/, "[data-seat=O] .score");
    assert.ok(tab.page.url().endsWith(game));
  });

  test(`${name}: a replay is stepped and dragged through, by a link that can be shared`, async (t) => {
    const { tab, ada } = await gameWithAda(t, device);
    await playTopRow(tab, ada);
    await tab.press("replay");
    await tab.shows("replay");
    const friend = await openTab(t, device, tab.page.url());
    await friend.shows("replay");
    await friend.hasStones(TOP_ROW_STONES);
    for (const [action, stones] of [
      ["first", ""],
      ["next", "X1,1"],
      ["last", TOP_ROW_STONES],
      ["back", "X1,1 X1,2 O2,1 O2,2"],
    ]) {
      await friend.press(action);
      await friend.hasStones(stones);
    }
    await friend.page.getByRole("slider").fill("2");
    await friend.hasStones("X1,1 O2,1");
  });
}

test("on a phone an open offer covers nothing, and moves no button", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE);
  const before = await tab.control("resign").boundingBox();
  await ada.ask("draw");
  await tab.control("yes").waitFor();
  assert.deepEqual(await tab.control("resign").boundingBox(), before);
  await tab.press("lang");
  await tab.says("提议和棋", "#offer");
});

test("chat is still there after a reload, but not in another game", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server, "Ada");
  const first = await ada.ask("create", { seat: "O" });
  const tab = await openTab(t, DESKTOP, server.url + first.game);
  await tab.join();
  await ada.ask("chat", { text: "good luck" });
  await tab.says("good luck");
  await tab.page.reload();
  await tab.says("good luck");

  await ada.ask("resign");
  const second = await ada.ask("create", { seat: "O" });
  await tab.page.goto(server.url + second.game);
  await tab.join();
  await ada.ask("chat", { text: "again" });
  await tab.says("again");
  assert.equal(await tab.page.locator("#messages p").count(), 1);
});

test("chat is heard during a replay, and outlasts a rematch and a reload", async (t) => {
  const { ada, tab } = await gameWithAda(t, DESKTOP);
  await playTopRow(tab, ada);
  await tab.press("replay");
  await tab.shows("replay");
  await ada.ask("chat", { text: "one more" });
  await ada.ask("rematch");
  await tab.says("one more");
  await tab.press("yes");
  await tab.hasStones("");
  await tab.page.reload();
  await tab.says("one more");
  assert.equal(await tab.page.locator("#messages p").count(), 1);
});

test("markup in names and chat is only text", async (t) => {
  const name = "<img src=x id=evil>{1}";
  const text = "<script>alert(1)</script><b id=evil>&amp;</b> $& {2}";
  const server = await startServer(t);
  const ada = await startBot(t, server, name);
  const { game } = await ada.ask("create", { seat: "O" });
  const tab = await openTab(t, DESKTOP, server.url);
  async function showsAsText(wanted) {
    await tab.says(wanted);
    assert.equal(await tab.page.locator("#evil").count(), 0);
  }

  await showsAsText(name);
  await tab.page.goto(server.url + game);
  await showsAsText(name);
  await tab.join();
  await showsAsText(name);
  await ada.ask("chat", { text });
  await showsAsText(text);
  await tab.write("#chat", `你好 ${text}`);
  await ada.hears({ type: "chat", text: `你好 ${text}` });
  await showsAsText(`你好 ${text}`);
  await ada.ask("resign");
  await tab.press("replay");
  await tab.shows("replay");
  await showsAsText(name);
});

test("against the computer, a hint names a cell and undo takes back both moves", async (t) => {
  const server = await startServer(t, "--max-think-ms", "20");
  const tab = await openTab(t, PHONE, server.url);
  await tab.press("play");
  await tab.move(2, 2);
  await eventually(async () => assert.match(await tab.stones(), /O/));
  await tab.press("hint");
  const [, row, col] = await tab.says(/Try row (\d), column (\d)/);
  assert.equal(await tab.cell(row, col).getAttribute("data-stone"), null);
  await tab.page.locator("#board .hint").waitFor({ state: "attached" });
  await tab.press("undo");
  await tab.hasStones("");
});

test("the title says when it is your turn", async (t) => {
  const { tab, ada } = await gameWithAda(t, DESKTOP);
  const title = () => tab.page.title();
  await tab.move(1, 1);
  await eventually(async () => assert.doesNotMatch(await title(), /your (turn|move)/i));
  await tab.setHidden(true);
  await ada.move(2, 2);
  await eventually(async () => assert.match(await title(), /your (turn|move)/i));
});

test("the clock of the player to move runs", async (t) => {
  const { tab } = await gameWithAda(t, PHONE, { clock: { initial_ms: 300_000, increment_ms: 0 } });
  await tab.says(/4:[345]\d/);
  await tab.says("5:00");
});

test("the options choose the board, level, side and clock", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  await tab.press("options");
  for (const choice of ["Gomoku", "second", "5+3"]) {
    await tab.touch(tab.page.locator("label", { hasText: choice }));
  }
  await tab.page.selectOption("#strength", "1");
  await tab.press("play");
  await tab.hasTurn();
  const bot = await startBot(t, server);
  const { rows, k, ply, players, time_control } = await bot.ask("watch", {
    game: tab.page.url().slice(-6),
  });
  assert.deepEqual([rows, k, ply, players.X.level], [15, 5, 1, "easy"]);
  assert.deepEqual(time_control, { initial_ms: 300_000, increment_ms: 3000 });
});

test("a drawn game counts in the series, and an offer during a review is seen", async (t) => {
  const { tab, ada } = await gameWithAda(t, PHONE);
  await tab.move(2, 2);
  await ada.ask("draw");
  await tab.press("yes");
  await tab.says(/^0.5$/, "[data-seat=O] .score");
  await tab.press("review");
  await tab.shows("replay");
  await ada.ask("rematch");
  await tab.control("yes").waitFor();
});

test("a server with no chat has no box for it", async (t) => {
  const server = await startServer(t, "--no-chat");
  const { tab, game } = await joinAda(t, server, PHONE);
  await (await startBot(t, server)).ask("watch", { game });
  await tab.says(/^1 watching$/, "#talk");
  assert.ok(await tab.page.isHidden("#chat"));
});
