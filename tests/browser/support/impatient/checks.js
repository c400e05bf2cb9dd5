// What must hold after every step, once things are quiet.

import assert from "node:assert/strict";
import { eventually } from "../timing.js";

/** Two taps that reach the page further apart than this are no double tap. A busy machine does that. */
const DOUBLE_TAP_MS = 300;

const WAYS_BACK = ["continue", "banner"];

/** Requests that change no game. Any request that is not listed is taken to change one. */
const HARMLESS =
  "lang name list history who stats state record watch resume hint review load standings mine away".split(
    " ",
  );

function changesSomething({ type, reply, wasSeated }) {
  if (HARMLESS.includes(type) || reply?.type === "error") return false;
  return type !== "leave" || wasSeated;
}

export function isDoubleTap({ taps }) {
  return taps?.length === 2 && taps[1].at - taps[0].at <= DOUBLE_TAP_MS;
}

export function doubleTapActsOnce({ person, taps }) {
  const changes = person.wire.requests.filter(changesSomething).map(({ type }) => type);
  assert.ok(changes.length <= 1, `A double tap sent ${changes.join(" and ")}.`);
  const meantMove = /^(cell|place)/.test(taps[0].on);
  assert.ok(meantMove || changes[0] !== "move", `A double tap on ${taps[0].on} played a move.`);
}

function stonesOf({ board }) {
  return board.flatMap((line, row) =>
    [...line].flatMap((stone, col) => (stone === "." ? [] : `${stone}${row + 1},${col + 1}`)),
  );
}

const offers = (seen, action) => seen.controls.some((control) => control.action === action);
const listed = (seen, list) => seen.controls.filter((row) => row.list === list && row.game);
const ownSeat = ({ seen, phrases }) =>
  seen.players.find(({ detail }) => detail === phrases.WEB_YOU)?.seat;

function playersAgree({ seen, game }) {
  for (const card of seen.players) {
    const player = game.players[card.seat];
    if (player && !player.level) assert.equal(card.name, player.name, "A name is wrong.");
    assert.equal(card.isToMove, game.turn === card.seat, "The wrong player is to move.");
    assert.equal(card.isWinner, game.winner === card.seat, "The result is wrong.");
  }
}

/** With "Only mine", the past games are finished games of their own. None that they moved in is lacking. */
async function pastGamesAreOwn({ world, seen, wire }) {
  const shown = listed(seen, "past").map(({ game }) => game);
  for (const code of new Set([...shown, ...wire.movedIn])) {
    const isOver = (await world.game(code))?.status === "over";
    if (shown.includes(code))
      assert.ok(isOver && wire.satIn.has(code), `${code} is not their past game.`);
    else assert.ok(!isOver || offers(seen, "more"), `Their past game ${code} is lacking.`);
  }
}

/**
 * How each screen must agree with the server. `game` is the server's state of the game in the
 * address, and `seats` are the person's own. A new screen needs an entry.
 */
const SCREENS = {
  async home(view) {
    const { world, seen, seats } = view;
    const [live, past] = await Promise.all([world.bot.ask("list"), world.bot.ask("history")]);
    // An entrant's wait is no game yet.
    const isGame = ({ status, tournament }) =>
      status === "playing" || (status === "waiting" && !tournament);
    const own = seats.filter(isGame).map(({ game }) => game);
    const continued = seen.controls.filter(({ action }) => action === "continue");
    assert.deepEqual(
      new Set(continued.map(({ game }) => game)),
      new Set(own),
      "The games to continue are not the unfinished ones.",
    );
    for (const { action, game } of listed(seen, "yours")) {
      if (action === "result")
        assert.equal((await world.game(game))?.status, "over", `${game} has no result.`);
    }
    if (seen.onlyMine) await pastGamesAreOwn(view);
    for (const [list, { games }] of Object.entries(seen.onlyMine ? { live } : { live, past })) {
      const isOthers = ({ game }) => !own.includes(game);
      const shown = listed(seen, list).filter(isOthers);
      const wanted = games.filter(isOthers).map(({ game, status }) => ({
        action: { waiting: "join", playing: "watch", over: "replay" }[status],
        game,
        list,
      }));
      const count = offers(seen, "more") ? shown.length : undefined;
      assert.deepEqual(shown, wanted.slice(0, count), `The ${list} games are not the server's.`);
    }
    assert.deepEqual(
      listed(seen, "tournaments").map(({ game }) => game),
      live.tournaments.map(({ tournament }) => tournament),
      "The tournaments are not the server's.",
    );
    const watched = listed(seen, "live").find(
      ({ action, game }) => action === "watch" && own.includes(game),
    );
    assert.ok(!watched, "Their own game is offered to be watched.");
  },

  invitation({ seen, game }) {
    assert.ok(game, "There is no such game.");
    assert.notEqual(game.status, "over", "The game is over.");
    if (offers(seen, "join")) assert.equal(game.status, "waiting", "Join is offered.");
    else if (!offers(seen, "continue"))
      assert.equal(game.status, "playing", "Join is not offered.");
  },

  waiting({ game, seats }) {
    assert.equal(game?.status, "waiting", "The game is not waiting.");
    const seat = seats.find((held) => held.game === game.game);
    assert.ok(game.players[seat?.you]?.connected, "The server does not have them in the seat.");
  },

  game(view) {
    const { seen, game, seats, phrases } = view;
    assert.ok(game, "There is no such game.");
    assert.deepEqual(seen.stones, stonesOf(game), "The stones are not the server's.");
    playersAgree(view);
    const you = ownSeat(view);
    if (!game.swap2) {
      const isMyMove = you !== undefined && game.turn === you;
      assert.equal(seen.status === phrases.PANEL_YOUR_MOVE, isMyMove, `It says "${seen.status}"`);
    }
    const isAsked = you !== undefined && game.offer !== undefined && game.offer.from !== you;
    assert.equal(
      offers(seen, "yes"),
      isAsked,
      isAsked ? "An offer is hidden." : "No offer is open.",
    );
    if (game.status !== "playing") return;
    for (const { seat, isAway } of seen.players) {
      assert.equal(
        isAway,
        !game.players[seat].connected,
        `It is wrong on whether ${seat} is here.`,
      );
    }
    if (!you) return;
    assert.ok(
      seats.some((held) => held.game === game.game && held.you === you),
      "The seat is not theirs.",
    );
  },

  replay(view) {
    const { seen, game } = view;
    // A game from a file has no code, and the server does not hold it.
    if (!seen.code) return;
    assert.equal(game?.status, "over", "The game is not over.");
    const stones = stonesOf(game);
    assert.deepEqual(
      seen.stones.filter((stone) => !stones.includes(stone)),
      [],
      "These stones were never played.",
    );
    playersAgree(view);
  },

  tournament({ seen, game: table, seats }) {
    assert.equal(table?.type, "standings", "There is no such tournament.");
    assert.deepEqual(
      seen.ranking.map(([rank, name, points]) => [Number(rank), name, Number(points)]),
      table.entrants.map(({ rank, name, points }) => [rank, name, points]),
      "The ranking is not the server's.",
    );
    const doing = table.entrants.find(({ name }) => name === seen.entrant)?.doing;
    assert.equal(offers(seen, "pause"), doing === "waiting", `They are ${doing}.`);
    if (offers(seen, "next-game")) assert.equal(doing, "idle", "The next game is offered.");
    const isPlaying = seats.some(
      ({ tournament, status }) => tournament === seen.code && status === "playing",
    );
    assert.ok(!isPlaying || offers(seen, "come-back"), "Their game is running.");
    for (const action of ["join", "next-game", "finish"].filter((name) => offers(seen, name))) {
      assert.equal(table.status, "open", `It offers ${action}.`);
    }
  },

  hold() {},
  key() {},
  problem({ game }) {
    assert.equal(game, null, "The game is there.");
  },
  load() {},
  opening: () => assert.fail("The game never opens."),
  starting: () => assert.fail("The page never starts."),
};

async function agreesWithServer(view) {
  const { seen } = view;
  assert.equal(seen.connection, "", "The server can be reached.");
  assert.ok(seen.screen in SCREENS, `No check knows the screen "${seen.screen}".`);
  await SCREENS[seen.screen](view);
}

function admitsToBeingCutOff({ seen, phrases }) {
  assert.ok(seen.connection || seen.screen === "problem", "It does not say that it is cut off.");
  assert.notEqual(seen.status, phrases.PANEL_YOUR_MOVE, "No move can be sent.");
}

/** One line cannot lead to every game. Those with people come first, and the home screen has all. */
function isNearOwnGame(view) {
  const { seen, seats } = view;
  const isAt = ({ game }) => seen.screen === "game" && seen.code === game && ownSeat(view);
  const isNear = ({ game, tournament }) =>
    (seen.code === tournament && offers(seen, "come-back")) ||
    seen.controls.some((way) => WAYS_BACK.includes(way.action) && (way.game ?? seen.code) === game);
  const running = seats.filter(({ status }) => status === "playing");
  const others = running.filter((seat) => !isAt(seat));
  const withPeople = others.filter(({ players }) => !players.X.level && !players.O.level);
  // The computer can wait while they play, or are called back to a tournament.
  const isBusy = running.some(isAt) || offers(seen, "banner");
  const wanted = withPeople.length > 0 || isBusy ? withPeople : others;
  const codes = wanted.map(({ game }) => game);
  assert.ok(codes.length === 0 || wanted.some(isNear), `No tap leads to their seat in ${codes}.`);
}

/** A way back that has been taken must end in the seat. The page may ignore a hasty tap. */
function wayBackLeadsToSeat(view, { person, taps }) {
  if (taps.length !== 1 || !WAYS_BACK.includes(taps[0].on.split(" ")[0])) return;
  if (!person.wire.requests.some(({ type }) => type === "resume")) return;
  const { seen } = view;
  // An entrant who was waiting is paired anew, so the code changes.
  if (person.wire.requests.some(({ reply }) => reply?.tournament)) return;
  const code = taps[0].on.split(" ")[1] ?? seen.code;
  const isSeated = seen.screen === "waiting" || ownSeat(view);
  assert.ok(seen.code === code && isSeated, "Continue led elsewhere.");
}

function isWhole({ seen }) {
  assert.ok(!seen.isBlank, "The screen is blank.");
  assert.deepEqual(seen.damagedText, [], "Text is damaged.");
}

/** Looks at one person's screen, and holds it against the server. */
export async function checkScreen(world, person, turn) {
  const seen = await person.look();
  // The browser shows a page of its own if it went back to ours while that was out of reach.
  if (!seen) return;
  const view = { world, seen, wire: person.wire, phrases: world.phrases[seen.language] };
  isWhole(view);
  if (!world.reaches(person)) return admitsToBeingCutOff(view);
  [view.game, view.seats] = await Promise.all([
    seen.code ? world.game(seen.code) : null,
    world.seatsOf(person),
  ]);
  await agreesWithServer(view);
  isNearOwnGame(view);
  if (turn.person === person) wayBackLeadsToSeat(view, turn);
}

/** A frozen page keeps its socket open, but the server must not go on saying that it is there. */
export function isSoonAway(world, person) {
  return eventually(async () => {
    for (const { game, status, players, you } of await world.seatsOf(person)) {
      const isPresent = status !== "over" && players[you].connected;
      assert.ok(!isPresent, `${person.name}'s frozen page still counts as present in ${game}.`);
    }
  }, 500);
}

export function hasNoScriptError({ name, device }) {
  assert.deepEqual(device.faults.splice(0), [], `${name}'s page had an error.`);
}
