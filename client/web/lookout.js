// Keeps an eye on the seats that this browser holds in other games than the one on the screen. A
// banner leads back to them, and a sound and the title tell when a person is waiting there.
/** @import {App} from "./app.js" */
/** @import {SavedSeat} from "./storage.js" */
/** @import {Message, Seat, Summary} from "./types.js" */
import { hasComputer, otherSeat, playerName, playerNames, resultInBrief } from "./describe.js";
import { find, html, setText } from "./dom.js";
import { placeOf } from "./entry.js";
import { announce, toast } from "./notices.js";
import { say } from "./phrases.js";
import { playSound } from "./sound.js";
import { browserSeats, forgetGame, forgetSeat } from "./storage.js";

const LOOK_EVERY_MS = 1000;
/** A game against the computer can only expire while we are away, so it is looked at less often. */
const COMPUTER_EVERY_MS = 20000;
const MOST_IN_BANNER = 3;

/** @typedef {Summary & {you: Seat, turn: Seat | null}} Peek */
/** @typedef {{token: string, game: Peek, isOccupied: boolean}} HeldSeat A tab may be sitting in it. */

/** @param {Peek} game Whether a person has joined it, or is waiting for our move. */
function isCalling(game) {
  if (game.status !== "playing" || hasComputer(game)) return false;
  return game.turn === game.you || game.ply === 0;
}

/** @param {Peek} game */
function sentence(game) {
  const isAway = game.tournament && !game.players[game.you]?.connected;
  if (game.status === "waiting") return say(isAway ? "WEB_BANNER_AWAY" : "WEB_BANNER_WAITING");
  if (hasComputer(game)) return say("WEB_BANNER_COMPUTER");
  const opponent = playerName(game, otherSeat(game.you));
  if (game.ply === 0) return say("WEB_BANNER_JOINED", opponent);
  return say(game.turn === game.you ? "WEB_BANNER_YOUR_MOVE" : "WEB_BANNER_PLAYING", opponent);
}

export class Lookout {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Map<string, {game: Peek, at: number}>} What the server last said, by token. */
    this.seen = new Map();
    /** @type {Promise<unknown>} The latest round of questions. Each waits for the one before it. */
    this.round = Promise.resolve();
    /** The seats as the screen last heard of them, so that it hears only of changes. */
    this.lastNews = "[]";
    /** What we have put before the screen's own title. */
    this.titleNews = "";
    new MutationObserver(() => this.showTitle(this.titleNews)).observe(find("title"), {
      childList: true,
    });
    this.keepLooking();
  }

  keepLooking() {
    setTimeout(() => this.look(COMPUTER_EVERY_MS).then(() => this.keepLooking()), LOOK_EVERY_MS);
  }

  lookAtAll() {
    return this.look(0);
  }

  /** @param {number} freshMs For how long news of a game against the computer is good enough. */
  look(freshMs) {
    this.round = this.round.then(async () => {
      // One question at a time, so that a move never queues behind many.
      for (const seat of browserSeats()) {
        const last = this.seen.get(seat.token);
        const isFresh = last && hasComputer(last.game) && performance.now() - last.at < freshMs;
        if (seat.token !== this.app.seat.token && !isFresh) await this.peek(seat);
      }
      this.render();
      const news = JSON.stringify(this.seats());
      if (news !== this.lastNews) this.app.screen?.receive?.({ type: "peek" });
      this.lastNews = news;
    });
    return this.round;
  }

  /** @param {SavedSeat} seat */
  async peek({ token, summary }) {
    /** @type {Message} */
    const game = await this.app.connection.request({ type: "peek", token });
    if (game.code === "bad_token") forgetSeat(token);
    // An entrant's wait has ended. Their token now leads to an earlier game, or to none.
    const isGone =
      game.code === "not_in_game" || (game.status === "over" && game.game !== summary.game);
    if (summary.tournament && isGone) return forgetGame(summary.game);
    if (game.type !== "peek" || token === this.app.seat.token) return;
    const before = this.seen.get(token)?.game;
    this.seen.set(token, { game, at: performance.now() });
    if (game.status === "over") forgetGame(summary.game);
    // A tab that sits in the seat tells the news itself.
    if (!before || game.players[game.you]?.connected) return;
    if (game.status === "over") {
      toast(say("WEB_NAMED", playerNames(game), resultInBrief(game)));
    } else if (isCalling(game) && (!isCalling(before) || game.ply !== before.ply)) {
      playSound("notice");
      announce(sentence(game));
    }
  }

  /** @returns {HeldSeat[]} The seats that the server has said are still ours, newest first. */
  seats() {
    return browserSeats().flatMap(({ token }) => {
      const game = this.seen.get(token)?.game;
      if (!game || game.status === "over" || token === this.app.seat.token) return [];
      return [{ token, game, isOccupied: Boolean(game.players[game.you]?.connected) }];
    });
  }

  /** Whether a person may turn up at a seat that no tab is sitting in. */
  awaitsSomeone() {
    return this.seats().some(({ game, isOccupied }) => !isOccupied && !hasComputer(game));
  }

  /** @returns {HeldSeat[]} The most urgent first. A game that nobody has joined comes last. */
  inBanner() {
    const { seat, shown } = this.app;
    // The screen of a game, and its card with Continue, are the way to that game already.
    const isWayThere = seat.token || shown?.name === "invitation" || !seat.state;
    const others = this.seats().filter(
      ({ game }) => !isWayThere || placeOf(game) !== this.app.shownCode,
    );
    const waiting = others.filter(({ game }) => game.status === "waiting");
    const people = others.filter(({ game }) => game.status === "playing" && !hasComputer(game));
    people.sort((a, b) => Number(isCalling(b.game)) - Number(isCalling(a.game)));
    // The computer will wait, so it does not disturb another game.
    const isPlaying = seat.token && seat.state?.status === "playing";
    const computer = isPlaying ? [] : others.filter(({ game }) => hasComputer(game)).slice(0, 1);
    return [...people, ...computer, ...waiting].slice(0, MOST_IN_BANNER);
  }

  /** @param {HeldSeat} seat */
  makeButton({ token, game }) {
    const attributes = { type: "button", "data-action": "continue", "data-game": game.game };
    const button = html("button", attributes, html("span"), html("b"));
    button.addEventListener("click", () => this.app.returnTo(game.game, token));
    return button;
  }

  /** The seat that we are in is noted as we would leave it, in case the server cannot be asked then. */
  noteOwnSeat() {
    const { state, token } = this.app.seat;
    if (!state?.you) return;
    const { you } = state;
    const players = { ...state.players, [you]: { ...state.players[you], connected: false } };
    this.seen.set(token, { game: { ...state, you, players }, at: Number.NEGATIVE_INFINITY });
  }

  render() {
    this.noteOwnSeat();
    const banner = find("#banner");
    const seats = this.inBanner();
    // The buttons stay while their seats do, so that they keep the focus, or a finger that is on one.
    const key = seats.map(({ game }) => game.game + game.you).join();
    if (key !== banner.dataset.seats) {
      banner.dataset.seats = key;
      banner.replaceChildren(...seats.map((seat) => this.makeButton(seat)));
      document.documentElement.style.setProperty("--banners", String(seats.length));
    }
    banner.hidden = seats.length === 0;
    for (const [index, { game }] of seats.entries()) {
      const button = banner.children[index];
      button.classList.toggle("primary", isCalling(game));
      setText(find("span", button), sentence(game));
      setText(find("b", button), say("WEB_CONTINUE"));
    }
    const calling = seats.find(({ game }) => isCalling(game));
    this.showTitle(calling ? `● ${sentence(calling.game)} · ` : "");
  }

  /** @param {string} news It stays before the title, whatever a screen makes that. */
  showTitle(news) {
    // `document.title` would join a name's double spaces, and then never equal what was set.
    const title = find("title").textContent ?? "";
    const own = title.startsWith(this.titleNews) ? title.slice(this.titleNews.length) : title;
    this.titleNews = news;
    if (title !== news + own) document.title = news + own;
  }
}
