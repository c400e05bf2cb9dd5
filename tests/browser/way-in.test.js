// From a printed QR code to a seat, and what is said when there is no seat to take.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBot } from "./support/bot.js";
import { DESKTOP, openTab, PHONE } from "./support/browser.js";
import { CLIENT, HOST, SERVER, startOnTerminal, startServer } from "./support/programs.js";
import { scanPicture, scanScreen } from "./support/qr.js";
import { eventually } from "./support/timing.js";

const TERMINAL = { cols: 80, rows: 24 };

/** Scans the terminal's QR code, which must hold the link that is printed with it. */
async function scan(terminal) {
  const link = await eventually(() => scanScreen(terminal.screen()));
  assert.equal(new URL(link).hostname, HOST);
  assert.ok(terminal.text().includes(link), terminal.text());
  return link;
}

test("the server's QR code leads to the home screen", async (t) => {
  const terminal = startOnTerminal(t, TERMINAL, SERVER, "--port", "0", "--no-discovery");
  const phone = await openTab(t, PHONE, await scan(terminal));
  await phone.shows("home");
  await phone.press("play");
  await phone.shows("game");
});

test("the QR code of inarow --host leads to its game", async (t) => {
  const terminal = startOnTerminal(t, TERMINAL, CLIENT, "--host");
  const phone = await openTab(t, PHONE, await scan(terminal));
  await phone.join();
  await eventually(() => assert.match(terminal.text(), /Your move/));
  terminal.type("2 2");
  await phone.hasStones("X2,2");
});

test("the page's own QR code leads to its game", async (t) => {
  const server = await startServer(t);
  const host = await openTab(t, { ...DESKTOP, colorScheme: "dark" }, server.url);
  await host.press("invite");
  const link = await host.link();
  assert.equal(await eventually(async () => scanPicture(await host.page.screenshot())), link);
  await (await openTab(t, PHONE, link)).join();
  await host.hasTurn();
});

test("opening a link takes no seat, in either letter case", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const { game } = await ada.ask("create");
  const phone = await openTab(t, PHONE, server.url + game.toLowerCase());
  await phone.shows("invitation");
  await phone.says("Ada");
  assert.equal((await ada.ask("state")).status, "waiting");
  await phone.join();
  assert.equal((await ada.ask("state")).status, "playing");
});

test("a wrong code gets a sentence and a way home", async (t) => {
  const server = await startServer(t);
  const phone = await openTab(t, PHONE, `${server.url}K7QF2M`);
  await phone.shows("problem");
  await phone.says("K7QF2M");
  await phone.press("home");
  await phone.shows("home");
});

test("so does an invitation that is withdrawn before the tap on Join", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const { game } = await ada.ask("create");
  const phone = await openTab(t, PHONE, server.url + game);
  await phone.shows("invitation");
  await ada.ask("leave");
  await phone.shows("problem");
  await phone.press("home");
  await phone.shows("home");
});

test("a full game can be watched, and not played in", async (t) => {
  const server = await startServer(t);
  const ada = await startBot(t, server);
  const bob = await startBot(t, server, "Bob");
  const { game } = await ada.ask("create");
  await bob.ask("join", { game });
  const phone = await openTab(t, PHONE, server.url + game);
  await phone.says("both its players");
  assert.equal(await phone.control("join").count(), 0);
  await phone.press("watch");
  await phone.shows("game");
  await phone.touch(phone.cell(1, 1), { force: true });
  await ada.move(2, 2);
  await phone.hasStones("X2,2");
  assert.equal(await phone.control("resign").count(), 0);
});

test("a refused connection is told why, and gets in once there is room", async (t) => {
  const server = await startServer(t, "--max-connections", "1");
  const ada = await startBot(t, server);
  const phone = await openTab(t, { ...PHONE, outages: true }, server.url);
  await phone.shows("problem");
  await phone.says("no room");
  await ada.ask("quit");
  await phone.shows("home");
  await phone.isLive();
});

test("the home screen lists a game as it opens, to be joined", async (t) => {
  const server = await startServer(t);
  const phone = await openTab(t, PHONE, server.url);
  await phone.isLive();
  const ada = await startBot(t, server);
  await ada.ask("create", { seat: "O" });
  await phone.says("Ada");
  await phone.press("join");
  await phone.move(2, 2);
  assert.deepEqual(await ada.moves(), [[2, 2]]);
});

test("a watcher who lingered on the invitation sees the present clocks and players", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = [await startBot(t, server), await startBot(t, server, "Bob")];
  const { game } = await ada.ask("create", { clock: { initial_ms: 300_000 } });
  const { token } = await bob.ask("join", { game });
  bob.drop();
  await ada.hears({ type: "presence", connected: false });
  const phone = await openTab(t, PHONE, server.url + game);
  await phone.says("both its players");
  await (await startBot(t, server)).ask("resume", { token });
  const clockOfX = async () => (await ada.ask("state")).clock.X;
  const atArrival = await clockOfX();
  await eventually(async () => assert.ok((await clockOfX()) < atArrival - 3000));
  await phone.press("watch");
  await phone.shows("game");
  const [minutes, seconds] = (await phone.page.innerText(".clock")).split(":").map(Number);
  assert.ok((minutes * 60 + seconds) * 1000 < atArrival - 1000, `${minutes}:${seconds}`);
  assert.doesNotMatch(await phone.page.innerText("main"), /away|cut off/);
});

test("a pasted link leads to its game, whatever follows the code", async (t) => {
  const server = await startServer(t);
  const { game } = await (await startBot(t, server)).ask("create");
  const tab = await openTab(t, DESKTOP, server.url);
  for (const ending of ["", "/", "?from=chat/1", "#board"]) {
    await tab.page.goto(server.url);
    await tab.isLive();
    await tab.write("#code", server.url + game + ending);
    await tab.shows("invitation");
  }
});

test("a mistyped link gets the page's own card, or the game if its code is there", async (t) => {
  const server = await startServer(t);
  const { game } = await (await startBot(t, server)).ask("create");
  const phone = await openTab(t, PHONE, server.url);
  for (const wrong of ["ABC123", "ABCDE"]) {
    await phone.page.goto(server.url + wrong);
    await phone.says(`There is no game ${wrong} here`);
  }
  for (const ending of ["/", ".", "。", ")", "，快来", ".Come", "%", " please"]) {
    await phone.page.goto(server.url + game + ending);
    await phone.shows("invitation");
    assert.equal(phone.page.url(), server.url + game);
  }
});

test("the code field finds the code in a sentence, or says what is wrong", async (t) => {
  const server = await startServer(t);
  const { game } = await (await startBot(t, server)).ask("create");
  const tab = await openTab(t, DESKTOP, server.url);
  const faults = { "???": "A code is six", "": "A code is six", [server.url]: "not to a game" };
  for (const [typed, fault] of Object.entries(faults)) {
    await tab.write("#code", typed);
    await tab.says(fault, "#code-fault");
  }
  const halves = `${game.slice(0, 3)} ${game.slice(3)}`.toLowerCase();
  for (const typed of [`join ${game}`, `加入${game}。`, `inarow: ${server.url}${game}!`, halves]) {
    await tab.write("#code", typed);
    await tab.shows("invitation");
    assert.equal(tab.page.url(), server.url + game);
    await tab.press("home");
  }
});
