// Every screen, in both themes and both languages. With PICTURES=folder, each is also saved there.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, openTab, PHONE } from "./support/browser.js";
import { axeFindings, wordFindings } from "./support/findings.js";
import { startServer } from "./support/programs.js";
import { eventually } from "./support/timing.js";

const PAGE_FOLDER = new URL("../../client/web/", import.meta.url);
const CHINESE = /\p{Script=Han}/u;

const NOT_PHRASES = ["GET", "POST", "NFKC"];

/** The page makes some phrases' names from a prefix and a word of the protocol. */
const ENDINGS = {
  DOING_: "PLAYING WAITING IDLE AWAY",
  LIKELY_: "MISSED_WIN MISSED_BLOCK ALLOWED_WIN WEAK",
  OFFER_: "DRAW UNDO REMATCH",
  OFFERS_: "DRAW UNDO REMATCH",
  PROVEN_: "MISSED_WIN MISSED_BLOCK ALLOWED_WIN",
  RULE_: "EXACT RENJU",
  RULES_: "EXACT RENJU",
  STRENGTH_: "0 1 2 3 4 5 6 7 8 9 10",
  TIE_: "HEAD_TO_HEAD SONNEBORN_BERGER SHARED",
  WEB_: "BLACK WHITE STAR HASH EMPTY FORBIDDEN UNDECIDED",
  WEB_GONE_: "GRACE TOGETHER ADJOURNED CLOCK",
};

/** Goes through every screen, and calls `visit` with the name of each. */
async function tour(t, options, visit) {
  const server = await startServer(t, "--max-think-ms", "20");
  const ada = await startBot(t, server);
  const { game } = await ada.ask("create", {
    rows: 9,
    seat: "O",
    clock: { initial_ms: 600_000, increment_ms: 0 },
    moves: [
      [5, 3],
      [6, 3],
      [5, 4],
      [6, 4],
      [5, 5],
      [6, 5],
      [5, 6],
      [6, 6],
    ],
  });
  const tab = await openTab(t, { ...options, outages: true }, server.url + game);
  const stop = (name) => visit(tab, name);

  await tab.shows("invitation");
  await stop("invitation");
  await tab.join();
  await ada.ask("chat", { text: "Ada" });
  await ada.ask("draw");
  await tab.control("yes").waitFor();
  await stop("offer");
  await tab.press("no", "resign");
  await stop("resign");
  await tab.press("cancel");
  await tab.touch(tab.cell(5, 7));
  if (options.hasTouch) {
    await stop("aiming");
    await tab.press("place");
  }
  await tab.control("rematch").waitFor();
  await stop("result");
  await tab.press("replay");
  await tab.shows("replay");
  await stop("replay");
  await tab.press("review");
  await tab.page.locator(".reviewed").waitFor();
  await stop("review");
  await tab.press("back", "retry");
  await stop("side");
  await tab.page.goto(`${server.url}K7QF2M`);
  await tab.shows("problem");
  await stop("problem");
  await ada.ask("create");
  await tab.press("home");
  await tab.control("join").waitFor();
  await stop("home");
  await tab.press("load");
  await tab.shows("load");
  await stop("load");
  await tab.page.fill("textarea", "h8 i9 h8");
  await tab.touch(tab.page.locator("#load [type=submit]"));
  await tab.shows("replay");
  await stop("loaded");
  await tab.press("home", "options");
  await tab.touch(tab.page.locator("#boards label").last());
  await stop("options");
  for (const name of ["renju", "swap2"]) await tab.touch(tab.page.locator(`[name=${name}]`));
  await tab.touch(tab.page.locator("[name=seat][value=O]"));
  await tab.press("play");
  await tab.control("take-more").waitFor();
  await stop("choice");
  await tab.press("resign", "confirm", "leave");
  await tab.touch(tab.page.locator("#boards label").first());
  await tab.page.goto(server.url);
  await tab.press("invite");
  await tab.link();
  await stop("waiting");
  await tab.press("leave", "play");
  await tab.control("hint").waitFor();
  await stop("computer");
  await server.kill();
  await tab.isLive(false);
  await stop("offline");
}

for (const [name, device, colorScheme, lang] of [
  ["phone", PHONE, "light", "en"],
  ["phone", PHONE, "dark", "zh"],
  ["desktop", DESKTOP, "light", "zh"],
  ["desktop", DESKTOP, "dark", "en"],
]) {
  test(`${name}, ${colorScheme}, ${lang}: each screen fits, is translated and passes axe-core`, async (t) => {
    const findings = [];
    const options = { ...device, colorScheme, locale: lang, reducedMotion: "reduce" };
    await tour(t, options, async (tab, screen) => {
      const { page } = tab;
      const found = [...(await axeFindings(page)), ...(await wordFindings(page, lang))];
      if (!(await tab.fitsWidth())) found.push("too wide");
      findings.push(...found.map((finding) => `${screen}: ${finding}`));
      if (process.env.PICTURES) {
        const path = join(process.env.PICTURES, `${name}-${colorScheme}-${lang}-${screen}.png`);
        await page.screenshot({ path, fullPage: true });
      }
    });
    assert.deepEqual(findings, []);
  });
}

test("the language and the theme can be switched, and are remembered", async (t) => {
  const server = await startServer(t);
  const tab = await openTab(t, PHONE, server.url);
  const background = () =>
    tab.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  await tab.isLive();
  const light = await background();
  await tab.press("lang", "theme");
  for (const _ of ["switched", "reloaded"]) {
    await tab.says(CHINESE, "[data-action=play]");
    assert.match(await tab.page.getAttribute("html", "lang"), /^zh/);
    await eventually(async () => assert.notEqual(await background(), light));
    await tab.page.reload();
  }
});

test("each phrase that the page names is in the table, in both languages", async (t) => {
  const server = await startServer(t);
  const source = readdirSync(PAGE_FOLDER)
    .map((file) => readFileSync(new URL(file, PAGE_FOLDER), "utf8"))
    .join("\n");
  const named = [...source.matchAll(/"([A-Z]{2,}(?:_[A-Z0-9]+)*)"/g)].map((match) => match[1]);
  for (const [, prefix] of source.matchAll(/`([A-Z_]+)\$\{/g)) {
    // A lone letter begins an SVG path.
    if (prefix.length === 1) continue;
    assert.ok(prefix in ENDINGS, `Add the endings of ${prefix} to this test.`);
    named.push(...ENDINGS[prefix].split(" ").map((ending) => prefix + ending));
  }
  assert.ok(named.length > 50);
  for (const lang of ["en", "zh"]) {
    const table = await (await fetch(`${server.url}static/phrases-${lang}.json`)).json();
    assert.deepEqual(
      named.filter((name) => !NOT_PHRASES.includes(name) && !table[name]),
      [],
    );
  }
});
