// The list of past games can show only those that this browser played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { PHONE } from "./support/browser.js";
import { gameWithAda, playTopRow } from "./support/games.js";
import { eventually } from "./support/timing.js";

test("Only mine has private games, and one that ended unseen, but not other people's", async (t) => {
  const { server, tab, ada, game: hidden } = await gameWithAda(t, PHONE, { private: true });
  const lists = (...codes) =>
    eventually(async () => {
      const rows = tab.page.locator("#past [data-game]");
      assert.deepEqual(await rows.evaluateAll((all) => all.map((row) => row.dataset.game)), codes);
    });
  await playTopRow(tab, ada);
  const bob = await startBot(t, server, "Bob");
  const { game: theirs } = await ada.ask("create");
  await bob.ask("join", { game: theirs });
  await playTopRow(ada, bob);
  await tab.press("home");
  await lists(theirs);
  await tab.touch(tab.page.locator("#only-mine"));
  await lists(hidden);

  const { game: unseen } = await ada.ask("create", { seat: "O" });
  await tab.page.goto(server.url + unseen);
  await tab.join();
  await tab.move(1, 1);
  await tab.page.goto("about:blank");
  await ada.ask("resign");
  await tab.page.goto(server.url);
  await lists(unseen, hidden);
  await tab.touch(tab.page.locator("#only-mine"));
  await lists(unseen, theirs);
  await tab.touch(tab.page.locator("#only-mine"));
  await tab.touch(tab.page.locator(`#past [data-game="${hidden}"]`));
  await tab.shows("replay");
});
