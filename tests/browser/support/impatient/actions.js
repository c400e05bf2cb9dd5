// What an impatient person does, as a table. To add an action, add a row:
//   weight   how often it is drawn
//   fits     whether it can be done now, if that is not always so
//   run      does it, and returns a few words on what happened, or nothing if it found nothing to do

import { isSoonAway } from "./checks.js";

const FREE_CELL = "#board [data-row]:not([data-stone])";
const NAMES = ["", "Ann", "Ben", "张三", "<b>O'Neil</b>", "Wilhelmina Wolstenholme"];
const REMARKS = ["hi", "好棋", "well played, shall we have another one after this?"];

/** The people here hurry, but most of the time they do read the screen first. */
const READS_FIRST = 0.8;

const control = (...actions) => actions.map((action) => `[data-action="${action}"]`).join();
const isOn =
  (...screens) =>
  ({ person }) =>
    screens.includes(person.seen?.screen);
const isOnline = ({ world, person }) => world.reaches(person);
const isPlayer = ({ world, person }) => world.players.includes(person);
const has =
  (...actions) =>
  ({ person }) =>
    person.seen?.controls.some(({ action }) => actions.includes(action));
const all =
  (...tests) =>
  (turn) =>
    tests.every((test) => test(turn));

/** Taps a point, and now and then taps it twice. The checks find those taps in `turn.taps`. */
async function tapAt(turn, point) {
  const { person, dice } = turn;
  if (!point) return;
  const gapMs = dice.chance(0.35) ? dice.between(120, 250) : undefined;
  if (dice.chance(READS_FIRST)) await person.read();
  person.wire.forget();
  turn.taps = await person.tap(point, gapMs);
  return `${gapMs ? "double-taps" : "taps"} ${turn.taps.map(({ on }) => on).join(", then ")}`;
}

/** An action that taps one of the things that fit `selector`, or any control if that is null. */
const tapOn = (selector) => async (turn) =>
  tapAt(turn, await turn.person.reach(selector, turn.dice.fraction()));

/** A row for a tap on one of these controls. Blind taps alone would seldom get far into a game. */
const seek = (weight, actions, ...tests) => ({
  weight,
  fits: all(has(...actions), ...tests),
  run: tapOn(control(...actions)),
});

function tapAnywhere(turn) {
  const { width, height } = turn.person.page.viewportSize();
  return tapAt(turn, { x: turn.dice.between(0, width - 1), y: turn.dice.between(0, height - 1) });
}

async function pressEnter({ person, dice }) {
  const keys = [...Array(dice.pick([0, 0, 1, 3])).fill("Tab"), "Enter"];
  for (const key of keys) await person.page.keyboard.press(key);
  return `presses ${keys.join(", ")}`;
}

const typeInto = (selector, texts) => async (turn) => {
  const { person, dice } = turn;
  const text = dice.pick(typeof texts === "function" ? texts(turn) : texts);
  await person.read();
  if (!(await person.write(selector, text))) return;
  return `types "${text}" into ${selector}`;
};

async function openLink({ person, dice }, code) {
  if (!code) return;
  // A link that was pasted into a sentence often takes the next character with it.
  const path = code + (dice.chance(0.1) ? dice.pick(["/", ".", "。"]) : "");
  await person.open(path);
  return `opens /${path}`;
}

/** The games that the others are looking at. */
const sharedCodes = ({ world, person }, ...screens) =>
  world.players
    .filter((other) => other !== person && screens.includes(other.seen?.screen))
    .map(({ seen }) => seen.code)
    .filter((code) => code !== person.seen?.code);

const followFriend = (weight, screen, ...tests) => ({
  weight,
  fits: all(isOnline, (turn) => sharedCodes(turn, screen).length > 0, ...tests),
  run: (turn) => openLink(turn, turn.dice.pick(sharedCodes(turn, screen))),
});

const travel =
  (steps, says) =>
  async ({ person }) =>
    (await person.travel(steps)) ? says : undefined;

/** Starts a trouble that ends a few steps later. */
function forAWhile({ world, dice }, says, end) {
  world.troubles.push({ step: world.step + dice.between(1, 5), says, end });
}

async function goOffline(turn) {
  const { person, dice } = turn;
  const isKnown = dice.chance(0.5);
  await person.setOffline(true, isKnown);
  forAWhile(turn, `${person.name} is online again`, () => person.setOffline(false));
  return isKnown ? "goes offline" : "loses the network unawares";
}

async function freeze(turn) {
  const { person, dice } = turn;
  await person.setFrozen(true);
  // A phone that sleeps may also lose its connections.
  const drops = dice.chance(0.5) && !person.isOffline;
  if (drops) person.breakConnections();
  forAWhile(turn, `${person.name}'s tab thaws`, () => person.setFrozen(false));
  return drops ? "has the tab frozen, and its connections dropped" : "has the tab frozen";
}

/** The tab stays frozen with its socket open, until the server has noticed. */
async function fallAsleep(turn) {
  const { world, person } = turn;
  await person.setFrozen(true);
  forAWhile(turn, `${person.name}'s tab thaws`, () => person.setFrozen(false));
  await isSoonAway(world, person);
  return "falls asleep, with the socket left open";
}

/** The server does what a tap asks, but the connection breaks before the page hears of it. */
const loseReply = (row) => ({
  ...row,
  fits: all(isOnline, row.fits),
  async run(turn) {
    const { person } = turn;
    person.relay.lose("replies");
    const says = await row.run(turn);
    await person.wire.quiet();
    person.breakConnections();
    // The page may rightly send a request again, so these taps are not judged by what was sent.
    turn.taps = [];
    return says && `${says}, and the reply is lost`;
  },
});

async function killServer(turn) {
  await turn.world.setDown(true);
  forAWhile(turn, "The server starts again", () => turn.world.setDown(false));
  return "kills the server";
}

async function turnDevice({ person }) {
  const { width, height } = person.page.viewportSize();
  await person.page.setViewportSize({ width: height, height: width });
  return `turns the screen to ${height}×${width}`;
}

const isMyMove = ({ person, world }) =>
  person.seen?.players.some(
    ({ isToMove, detail }) => isToMove && detail === world.phrases[person.seen.language].WEB_YOU,
  );
const isSideways = ({ person }) =>
  person.page.viewportSize().width > person.page.viewportSize().height;

export const ACTIONS = [
  { weight: 8, run: tapAnywhere },
  { weight: 16, run: tapOn(null) },
  { weight: 4, run: pressEnter },
  { weight: 5, run: travel(-1, "goes back") },
  { weight: 3, run: travel(1, "goes forward") },
  { weight: 2, fits: isOnline, run: ({ person }) => person.page.reload().then(() => "reloads") },
  {
    weight: 3,
    fits: isOnline,
    run: (turn) => openLink(turn, turn.dice.pick(turn.world.codes().slice(-12))),
  },
  {
    weight: 1,
    fits: isOnline,
    run: (turn) => openLink(turn, turn.dice.pick(["ABC123", "ABCDE", "K7QF2M"])),
  },
  { weight: 2, fits: ({ person }) => !person.isOffline, run: goOffline },
  { weight: 2, fits: ({ person }) => person.seen !== null, run: freeze },
  { weight: 2, fits: all(isOnline, isPlayer, isOn("game", "waiting")), run: fallAsleep },
  { weight: 1, fits: ({ world }) => !world.isDown, run: killServer },
  { weight: 1, run: turnDevice },
  { weight: 4, fits: isSideways, run: turnDevice },

  {
    weight: 3,
    fits: isOn("home", "invitation", "game", "tournament"),
    run: typeInto("#name", NAMES),
  },
  { weight: 3, fits: isOn("game"), run: typeInto("#chat", REMARKS) },
  {
    weight: 2,
    fits: isOn("home"),
    run: typeInto("#code", ({ world }) => ["???", ...world.codes().slice(-3)]),
  },
  { weight: 3, fits: isOn("home"), run: tapOn("#boards > *") },
  { weight: 5, fits: isOn("home"), run: tapOn("#boards > :first-child") },
  { weight: 15, fits: isOn("home"), run: tapOn("details[open] label") },
  { weight: 90, fits: isMyMove, run: tapOn(FREE_CELL) },
  { weight: 3, fits: isOn("game"), run: tapOn(FREE_CELL) },
  { weight: 14, fits: isOn("game", "replay"), run: tapOn("main button") },
  followFriend(90, "waiting", isPlayer),
  followFriend(12, "game", (turn) => !isPlayer(turn)),
  seek(20, ["invite"], isPlayer),
  seek(4, ["play"], isPlayer),
  seek(60, ["join"], isPlayer),
  seek(25, ["watch"], (turn) => !isPlayer(turn)),
  seek(30, ["continue", "banner", "result"]),
  seek(60, ["place", "take-x", "take-o", "take-more"]),
  seek(30, ["yes", "no"]),
  seek(40, ["confirm", "cancel", "abort-instead"]),
  seek(35, ["rematch"]),
  followFriend(40, "tournament"),
  seek(8, ["hold"]),
  seek(60, ["open"]),
  seek(12, ["enter"]),
  seek(70, ["next-game", "come-back"]),
  seek(12, ["standings", "games", "pause"]),
  seek(40, ["close", "remove"]),
  seek(2, ["finish"]),
  seek(2, ["home"]),
  seek(25, ["home"], isOn("problem", "load", "key")),

  loseReply(seek(20, ["join"], isPlayer)),
  loseReply(seek(5, ["invite", "play"], isPlayer)),
  loseReply(seek(10, ["open", "enter", "next-game", "come-back"])),
  loseReply(seek(6, ["continue", "banner", "rematch", "yes", "confirm", "place"])),
  loseReply({ weight: 6, fits: isMyMove, run: tapOn(FREE_CELL) }),
];

/** Whoever is waited for acts most often, so that games get to their end. */
function eagerness(turn) {
  if (isMyMove(turn) || has("yes")(turn)) return 10;
  return isPlayer(turn) ? 4 : 2;
}

/** Draws a person and an action, until one has done something. */
export async function act(world, dice) {
  const awake = world.people.filter((person) => !person.isFrozen);
  if (awake.length === 0) return { says: "Everybody sleeps" };
  const weighted = awake.map((person) => ({ person, weight: eagerness({ world, person }) }));
  const turn = { world, dice, person: dice.pickByWeight(weighted).person, taps: [] };
  const fitting = ACTIONS.filter(({ fits }) => fits?.(turn) ?? true);
  for (;;) {
    const says = await dice.pickByWeight(fitting).run(turn);
    if (says) return { ...turn, says: `${turn.person.name} ${says}` };
  }
}
