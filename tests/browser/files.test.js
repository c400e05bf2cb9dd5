// Games that leave the page as files or as moves, and come into it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, openTab, PHONE } from "./support/browser.js";
import { cells, gameWithAda, recordOf, seatedTab } from "./support/games.js";
import { startServer } from "./support/programs.js";

async function loadingTab(t, server, options) {
  const tab = await openTab(t, options, server.url);
  await tab.press("load");
  await tab.shows("load");
  await tab.isLive();
  return tab;
}

function pick(tab, text) {
  const file = { name: "my game.SGF", mimeType: "text/plain", buffer: Buffer.from(text) };
  return tab.page.setInputFiles("#file", file);
}

async function save(tab) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("save")]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

test("a game is saved, loaded and saved again, and its moves are copied", async (t) => {
  const moves = cells("c5 a1 d5 a2 e5 a3 f5 b4");
  const { tab, server, game } = await gameWithAda(t, DESKTOP, { rows: 9, moves });
  await tab.move(5, 7);
  const stones = await tab.stones();
  await tab.press("replay");
  const saved = await save(tab);
  assert.equal(saved.name, `${game}.sgf`);
  await tab.press("copy-moves");

  const other = await loadingTab(t, server, DESKTOP);
  await other.page.press("textarea", "Control+V");
  assert.equal(
    await other.page.inputValue("textarea"),
    "9x9, freestyle, 5 in a row, 8 stones: c5a1d5a2e5a3f5b4g5",
  );
  await pick(other, saved.text);
  await other.hasStones(stones);
  await other.says("Ada", "[data-seat=O]");
  await other.says(/guest\d+ wins/, "#status");
  // A loaded game has no code.
  assert.equal((await save(other)).text, saved.text.replace(`GN[${game}]`, ""));
});

for (const rows of [3, 5]) {
  test(`${rows}×${rows} played as second keeps its marks in a retry, a file and its retry`, async (t) => {
    const server = await startServer(t);
    const tab = await seatedTab(t, server, PHONE, { opponent: "computer", seat: "O", rows });
    const mark = () => tab.page.locator('[data-stone="X"] .piece').getAttribute("class");
    const resignAndSave = async () => {
      await tab.hasTurn();
      assert.equal(await mark(), "piece hash");
      await tab.press("resign", "confirm", "replay");
      return (await save(tab)).text;
    };
    const files = [await resignAndSave()];
    await tab.press("retry", "start");
    files.push(await resignAndSave());
    for (const file of files) {
      await tab.press("home", "load");
      await tab.isLive();
      await pick(tab, file);
      assert.equal(await mark(), "piece hash");
      await tab.press("retry", "start");
      await resignAndSave();
    }
  });
}

test("pasted moves outlast a restart and a reload, are reviewed, and are played on", async (t) => {
  const server = await startServer(t);
  const tab = await loadingTab(t, server, { ...PHONE, outages: true });
  // The four is on the edge, so blocking it saves White however far the review looks.
  await tab.page.fill("textarea", "h8 g7 e1 d1 f1 m13 g1 a13 h1 a1 h8");
  await tab.page.fill("[name=side]", "13");
  await tab.page.selectOption("[name=rule]", "exact");
  await tab.touch(tab.page.locator("#load [type=submit]"));
  await tab.says(/\b11\b/, "#remarks");
  await tab.says("unfinished", "#status");
  await server.kill();
  await tab.isLive(false);
  await server.start();
  await tab.press("review");
  await tab.touch(tab.page.locator('[data-moment="10"]'));
  await tab.says("Move 10: White played a1", "#status");
  await tab.page.reload();
  await tab.page.locator(".reviewed").waitFor();
  await tab.press("first", "next", "retry", "start");
  await tab.hasTurn();
  const { rows, rule, moves } = await recordOf(t, server, tab);
  assert.deepEqual([rows, rule, moves], [13, "exact", [[8, 8]]]);
});

test("a review of a weak first move shows the threat that decided the game", async (t) => {
  const tab = await loadingTab(t, await startServer(t), PHONE);
  await tab.page.fill("textarea", "a1 h8 a15 i8 o1 j8 o15 k8 h1 l8");
  await tab.touch(tab.page.locator("#load [type=submit]"));
  await tab.press("review");
  await tab.touch(tab.page.locator("#moments > :last-child"));
  await tab.says("White made the threat that decided the game", "#status");
  assert.equal(await tab.page.locator(".board .better").count(), 0);
  // The threat was no mistake. What there is to practise is the answer to it.
  await tab.press("retry");
  await tab.says("You will be black", "#question");
});

test("an empty file and a huge one are refused in words, and a long one is dropped in", async (t) => {
  const tab = await loadingTab(t, await startServer(t), DESKTOP);
  await pick(tab, "");
  await tab.says(/empty/, "#status");
  await pick(tab, "h8 ".repeat(400_000));
  await tab.says(/MiB|large/, "#status");
  const dataTransfer = await tab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const sgf = `(;GM[4]SZ[15]PB[小明];B[hh]C[${"长".repeat(5000)}];W[ii])`;
    transfer.items.add(new File([sgf], "long.sgf"));
    return transfer;
  });
  await tab.page.dispatchEvent(".drop", "drop", { dataTransfer });
  await tab.hasStones("X8,8 O9,9");
  await tab.says("小明", "[data-seat=X]");
});

test("a loaded swap2 game has the stored game's replay and review", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = [await startBot(t, server), await startBot(t, server, "Bob")];
  const { game } = await ada.ask("create", { rows: 9, swap2: true });
  await bob.ask("join", { game });
  for (const cell of cells("d5 a1 e5")) await ada.move(...cell);
  for (const [ply, cell] of cells("a9 f5 i1 g5 i9 h5").entries())
    await [bob, ada][ply % 2].move(...cell);
  const stored = await openTab(t, DESKTOP, server.url + game);
  const loaded = await loadingTab(t, server, DESKTOP);
  await pick(loaded, (await save(stored)).text);
  for (const tab of [stored, loaded]) {
    await tab.says("Ada wins", "#status");
    assert.equal(await tab.page.getAttribute("[data-seat=X] > svg", "aria-label"), "black");
    assert.match(await tab.page.getAttribute(".winning-line", "points"), /^400,500 .* 800,500$/);
    await tab.press("first", "next");
    await tab.says("d5, an opening stone", "#note");
    const asked = tab.page.waitForRequest((request) => request.postData()?.includes('"review"'));
    await tab.press("review");
    const { opening, winner } = (await asked).postDataJSON();
    if (tab === loaded) assert.deepEqual([opening, winner], [3, "X"]);
    await tab.page.locator(".reviewed").waitFor();
    const moments = await tab.page.locator("[data-moment]").allInnerTexts();
    assert.ok(moments.length > 0 && moments.every((ply) => Number(ply) > 3), `${moments}`);
  }
});

test("renju on a board of 3 is refused in words that fit the form", async (t) => {
  const tab = await loadingTab(t, await startServer(t), DESKTOP);
  await tab.page.fill("textarea", "b2");
  await tab.page.fill("[name=side]", "3");
  await tab.page.selectOption("[name=rule]", "renju");
  const submit = () => tab.touch(tab.page.locator("#load [type=submit]"));
  await submit();
  await tab.says("Change the size or the rule", "#status");
  await tab.press("lang");
  await tab.says("打开棋谱");
  await submit();
  await tab.says("请改棋盘大小或换一种规则", "#status");
});

test("Copy moves of a 5×5 win, pasted back, is the same game", async (t) => {
  const moves = cells("a1 a2 b1 b2 c1 c2");
  const { tab, server } = await gameWithAda(t, DESKTOP, { rows: 5, k: 4, moves });
  await tab.move(1, 4);
  await tab.press("replay", "copy-moves");
  const other = await loadingTab(t, server, DESKTOP);
  await other.page.press("textarea", "Control+V");
  await other.touch(other.page.locator("#load [type=submit]"));
  await other.says(/wins.*4 in a row/, "#status");
  await other.hasStones(await tab.stones());
  assert.equal(await other.page.locator("[data-row]").count(), 25);
});
