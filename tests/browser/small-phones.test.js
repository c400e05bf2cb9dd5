// On a small phone no word is cut short or broken in two. With PICTURES=folder, each stage is saved.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { PHONE } from "./support/browser.js";
import { cells, joinAda } from "./support/games.js";
import { startServer } from "./support/programs.js";

/** Runs in the page. Chinese may break anywhere, so only other words are held to one line. */
function damagedWords() {
  const found = [];
  // On its side, a small phone has no room for both a name and a clock, so the name may be cut.
  const isSideways = innerWidth > innerHeight;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest(".unseen, .about, svg")) continue;
    if (isSideways && holder.closest(".name")) continue;
    const frame = (holder.closest("button, a, label") ?? document.body).getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\w×]+|\p{Script=Han}/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { left, right } = range.getBoundingClientRect();
      if (range.getClientRects().length > 1 || left < frame.left || right > frame.right)
        found.push(word);
    }
  }
  const boxes = `main button, .detail${isSideways ? "" : ", .name"}`;
  for (const box of document.querySelectorAll(boxes)) {
    if (box.scrollWidth > box.clientWidth) found.push(box.textContent.trim());
  }
  return found;
}

/** A loss to Ada and its review, the form, and a loss to the computer. */
async function tour(t, options, stop) {
  const server = await startServer(t, "--max-think-ms", "20");
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const { tab, ada: dropped, token } = await joinAda(t, server, options, { rows: 15, clock });
  dropped.drop();
  await tab.page.locator(".player.away").waitFor();
  await stop(tab, "away");
  const ada = await startBot(t, server);
  await ada.ask("resume", { token });
  async function play(cell) {
    await tab.page.locator(".my-turn").waitFor();
    await tab.touch(tab.cell(...cell));
    await tab.press("place");
  }
  await tab.press("resign");
  await stop(tab, "question");
  await tab.press("cancel");
  const hers = cells("d8 e8 f8 g8 h8");
  for (const [index, cell] of cells("a1 c1 e1 g1").entries()) {
    await play(cell);
    await ada.move(...hers[index]);
  }
  await ada.ask("chat", { text: "oops" });
  await ada.ask("undo");
  await tab.control("yes").waitFor();
  await stop(tab, "offer");
  await tab.touch(tab.cell(1, 9));
  await stop(tab, "aiming");
  await tab.press("place");
  await ada.move(...hers[4]);
  await tab.control("retry").waitFor();
  await stop(tab, "lost");
  await tab.press("replay");
  await tab.shows("replay");
  await stop(tab, "replay");
  await tab.press("review");
  await tab.page.locator(".reviewed").waitFor();
  await stop(tab, "review");
  // So short a review may open anywhere, and a retry from the empty board is an ordinary game.
  await tab.press("first", "next", "next", "retry");
  await stop(tab, "side");
  await tab.press("start");
  await tab.page.locator(".my-turn").waitFor();
  await stop(tab, "task");
  await tab.press("resign", "confirm");
  await tab.control("again").waitFor();
  await stop(tab, "repeat");
  await tab.press("home");
  await tab.touch(tab.page.locator("#boards label").last());
  await tab.press("options");
  await stop(tab, "form");
  await tab.press("play");
  await play([8, 8]);
  await tab.press("resign", "confirm");
  await tab.control("retry").waitFor();
  await stop(tab, "resigned");
}

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [375, 553],
  [390, 720],
]) {
  for (const locale of ["en", "zh"]) {
    test(`${width}×${height}, ${locale}: every word is whole, and an offer is in view`, async (t) => {
      const findings = [];
      await tour(t, { ...PHONE, viewport: { width, height }, locale }, async (tab, stage) => {
        const { page } = tab;
        const found = await page.evaluate(damagedWords);
        const offer =
          (await page.isVisible("#offer")) && (await page.locator("#offer").boundingBox());
        if (offer && offer.y + offer.height > height) found.push("an offer out of view");
        if (!(await tab.fitsWidth())) found.push("too wide");
        findings.push(...found.map((finding) => `${stage}: ${finding}`));
        const folder = process.env.PICTURES;
        if (folder)
          await page.screenshot({ path: join(folder, `${width}-${locale}-${stage}.png`) });
      });
      assert.deepEqual(findings, []);
    });
  }
}
