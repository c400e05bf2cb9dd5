// The form for a new game shows all that it will ask for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, PHONE } from "./support/browser.js";
import { startServer } from "./support/programs.js";

async function openForm(t) {
  const tab = await openTab(t, PHONE, (await startServer(t)).url);
  await tab.isLive();
  return { tab, choose: (text) => tab.touch(tab.page.locator("label", { hasText: text })) };
}

test("a level that is picked before the board is kept", async (t) => {
  const { tab, choose } = await openForm(t);
  await tab.page.selectOption("#strength", "10");
  await choose("Gomoku");
  assert.equal(await tab.page.inputValue("#strength"), "10");
  await tab.press("play");
  await tab.says("hard", "[data-seat=O]");
});

test("when a board brings its own level, the form says so, and Play does not move", async (t) => {
  const { tab, choose } = await openForm(t);
  await tab.page.selectOption("#strength", "10");
  await tab.page.reload();
  await tab.isLive();
  const play = await tab.control("play").boundingBox();
  await choose("Gomoku");
  await tab.says("The level has changed");
  assert.equal(await tab.page.inputValue("#strength"), "3");
  assert.deepEqual(await tab.control("play").boundingBox(), play);
  await choose("3×3");
  await tab.says(/^Computer's level/, ".field:has(#strength) > span");
});

test("the closed Options line names what was ticked on an earlier visit", async (t) => {
  const { tab, choose } = await openForm(t);
  await tab.press("options");
  await choose("A longer line");
  await choose("out of the lists");
  await tab.page.fill("[name=rows]", "6");
  await tab.page.locator("[name=rows]").blur();
  await tab.page.reload();
  await tab.says("6×3 · 3 in a row · exact · not listed", "#chosen");
});

test("a wrong number is explained in the page's language, not the browser's", async (t) => {
  const { tab } = await openForm(t);
  await tab.press("lang", "options");
  for (const [name, value, sentence] of [
    ["k", "4", "连子数须是 3 到 3 之间的整数。"],
    ["cols", "", "列数须是 3 到 25 之间的整数。"],
    ["rows", "3.5", "行数须是 3 到 25 之间的整数。"],
  ]) {
    await tab.page.fill(`[name=${name}]`, value);
    await tab.press("play");
    await tab.says(sentence, "#wrong-number");
  }
  for (const name of ["rows", "cols"]) await tab.page.fill(`[name=${name}]`, "5");
  await tab.press("play");
  await tab.shows("game");
});

test("what an older page stored opens whole, and the last board and level come back", async (t) => {
  const { tab } = await openForm(t);
  await tab.page.evaluate(() => {
    localStorage["inarow.setup"] =
      '{"rows":"15","cols":"15","k":"5","seat":"O","clock":"5+3","renju":"on"}';
    localStorage["inarow.strength-large"] = "4";
  });
  await tab.page.reload();
  await tab.says("Renju · second · 5+3", "#chosen");
  assert.ok(await tab.page.isChecked('[name=board][value="15"]'));
  await tab.press("play");
  await tab.says("level 4", "[data-seat=X]");
});

test("a choice that the browser would not store does not outlive a later one", async (t) => {
  const { tab } = await openForm(t);
  await tab.page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (key === "inarow.muted" && value === "true") throw new Error("The storage is full.");
      setItem.call(this, key, value);
    };
  });
  for (const isMuted of ["true", "false"]) {
    await tab.touch(tab.page.locator('[data-action="mute"]'));
    assert.equal(await tab.page.getAttribute('[data-action="mute"]', "aria-pressed"), isMuted);
  }
});
