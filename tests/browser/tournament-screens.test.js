// A tournament's screens, small and large. With PICTURES=folder, each is also saved there.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, PHONE } from "./support/browser.js";
import { inspect } from "./support/findings.js";
import { eventually } from "./support/timing.js";
import {
  enterBot,
  enterTab,
  PROJECTOR,
  pair,
  playPair,
  startTournament,
} from "./support/tournaments.js";

const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
const NAMES = {
  en: ["Ada", "Wilhelmina Wolstenholme", "Ben", "Catherine", "Dmitri", "Eve", "Farid", "Grace"],
  zh: ["张三", "欧阳娜娜和她的机器人", "李四", "王小明", "赵六", "陈静", "刘洋", "周杰"],
};
const OFF_THE_BOARD = ["row 0 is off the board", "第 0 行在棋盘外"];

/** A gomoku tournament with results of each kind, and up to six games that are running. */
async function busyTournament(t, lang, count, games = 1) {
  const title = lang === "zh" ? "周五五子棋之夜" : "Friday night gomoku";
  const event = await startTournament(t, { rows: 15, k: 5, title, minutes: 50, games });
  const bots = [];
  for (let index = 0; index < count; index++) {
    const name = NAMES[lang][index % 8];
    bots.push(await enterBot(t, event, index < 8 ? name : `${name.slice(0, 20)} ${index}`));
  }
  for (const [index, bot] of bots.slice(0, 30).entries()) {
    for (const step of [2, 3]) {
      const pairing = [bot, bots[(index + step) % count]];
      if ((index * index + step) % 5 < 2) pairing.reverse();
      for (let game = 0; game < games; game++) {
        await playPair(event.code, ...pairing, (index + step + game) % 4 === 0);
      }
    }
  }
  const running = [];
  for (let index = 0; index < Math.min(count, 14); index += 2) {
    const game = await pair(event.code, bots[index], bots[index + 1]);
    for (let move = 0; move < 4; move++) {
      await game.X.ask("move", { row: 7 + (move % 2), col: 6 + move });
      await game.O.ask("move", { row: [9, 6, 10][index % 3], col: 5 + move });
    }
    running.push(game);
  }
  async function end() {
    await event.organiser.ask("finish");
    for (const game of running) await game.O.ask("resign");
  }
  return { ...event, running, end };
}

/** All of it must be on the screen at once, with type of at least this many pixels. */
async function readsFromAfar(tab, pixels) {
  const found = await tab.page.evaluate(() => ({
    overflowing: ["html", "#standings", "#running"].filter((selector) => {
      const box = document.querySelector(selector);
      return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    }),
    type: Number.parseFloat(getComputedStyle(document.querySelector("tbody .who")).fontSize),
  }));
  assert.deepEqual(found.overflowing, []);
  assert.ok(found.type >= pixels, `The names are ${found.type} pixels high.`);
}

for (const [lang, colorScheme] of [
  ["en", "light"],
  ["zh", "dark"],
]) {
  const looks = { locale: lang, colorScheme, reducedMotion: "reduce" };

  for (const [count, pixels] of [
    [8, 40],
    [30, 22],
  ]) {
    test(`${lang}: a projector shows all of ${count} entrants, and then the winners`, async (t) => {
      const event = await busyTournament(t, lang, count, lang === "zh" ? 2 : 1);
      const tab = await openTab(t, { ...PROJECTOR, ...looks }, event.url);
      await tab.page.locator("#qr").waitFor();
      assert.equal(await tab.page.locator("#running .board").count(), Math.min(count / 2, 6));
      assert.equal(await tab.page.locator("td.cross:visible").count(), count * count);
      const headings = await tab.page.locator("th.cross").allInnerTexts();
      assert.equal(new Set(headings).size, count);
      await inspect(tab, lang, `projector-${count}`);
      await readsFromAfar(tab, pixels);
      await event.end();
      await tab.page.locator("#outcome").waitFor();
      await inspect(tab, lang, `projector-${count}-end`);
      await readsFromAfar(tab, pixels);
    });
  }

  test(`${lang}: a projector shows which of 35 bots are broken, and how`, async (t) => {
    const event = await startTournament(t, { clock: { initial_ms: 2000, increment_ms: 0 } });
    const bots = [];
    for (let index = 0; index < 35; index++) {
      bots.push(await enterBot(t, event, `${NAMES[lang][index % 8].slice(0, 21)} ${index}`));
    }
    const faults = [
      (bot) => bot.request("move", { row: 0, col: 1 }),
      (bot) => bot.request("move", { row: 1, col: 1, rev: 0 }),
      (bot) => bot.request("move", { row: "1", col: 1 }),
      (bot) => bot.drop(),
      () => {},
    ];
    const games = [];
    for (let index = 0; index < 16; index += 2) {
      games.push(await pair(event.code, bots[index], bots[index + 1]));
      await faults[index % faults.length](games.at(-1).X);
    }
    const tab = await openTab(t, { ...PROJECTOR, ...looks }, event.url);
    await eventually(async () => assert.equal(await tab.page.locator("#notes li").count(), 8));
    assert.equal(await tab.page.locator(".noted").count(), 8);
    const [ours, theirs] = lang === "zh" ? OFF_THE_BOARD.slice().reverse() : OFF_THE_BOARD;
    await tab.says(ours, "#notes");
    await inspect(tab, lang, "projector-faults");
    await readsFromAfar(tab, 15);
    await tab.press("lang");
    await tab.says(theirs, "#notes");

    const phone = await openTab(t, { ...SMALL_PHONE, ...looks }, event.server.url + games[0].game);
    await phone.says(ours, "#note");
    await inspect(phone, lang, "phone-replay-fault");
    await phone.press("lang");
    await phone.says(theirs, "#note");
  });

  test(`${lang}: a phone is told why its opponent ran out of time`, async (t) => {
    const clock = { initial_ms: 2000, increment_ms: 0 };
    const event = await startTournament(t, { clock, games: 2 });
    const bot = await enterBot(t, event, NAMES[lang][1]);
    const { tab } = await enterTab(t, event, NAMES[lang][0], { ...SMALL_PHONE, ...looks });
    // The bot is to move first, so that the phone's clock never matters.
    if ((await bot.ask("join", { game: event.code })).you === "O") {
      await bot.request("resign");
      await tab.shows("game");
      await tab.press("next-game");
      await tab.shows("tournament");
      await bot.ask("join", { game: event.code });
    }
    assert.equal((await bot.request("move", { row: 0, col: 1 })).code, "out_of_range");
    await tab.says(OFF_THE_BOARD[Number(lang === "zh")], "#note");
    await inspect(tab, lang, "phone-game-fault");
  });

  test(`${lang}: a small phone goes through a tournament of 100`, async (t) => {
    const event = await busyTournament(t, lang, 99);
    const { tab } = await enterTab(t, event, NAMES[lang][0] + 2, { ...SMALL_PHONE, ...looks });
    await eventually(async () => assert.equal(await tab.page.locator("tbody tr").count(), 100));
    await inspect(tab, lang, "phone-waiting");
    await tab.touch(tab.page.locator(".who > button").first());
    await tab.control("replay").waitFor();
    await inspect(tab, lang, "phone-entrant");
    await tab.press("close");
    const { X, O } = event.running.pop();
    await O.ask("resign");
    await X.ask("join", { game: event.code });
    await tab.shows("game");
    await X.ask("resign");
    await tab.says("100", "#note");
    await inspect(tab, lang, "phone-after-game");
    await event.end();
    await tab.says(lang === "zh" ? "结束" : "over", "#note");
    await inspect(tab, lang, "phone-last-game");
    await tab.press("standings");
    await tab.page.locator("#outcome").waitFor();
    await inspect(tab, lang, "phone-end");

    await tab.press("home", "hold");
    await tab.shows("hold");
    await inspect(tab, lang, "phone-form");
    await tab.press("open");
    await tab.link();
    await inspect(tab, lang, "phone-new");
    await tab.press("finish");
    await inspect(tab, lang, "phone-question");
    await tab.press("cancel", "home");
    await tab.control("enter").waitFor();
    await inspect(tab, lang, "phone-home");
  });
}
