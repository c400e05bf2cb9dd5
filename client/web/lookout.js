// Follows what the server says that our key holds. A line in the header leads to the most urgent of
// our other games, and a sound and the title tell when a person is waiting there.
/** @import {App} from "./app.js" */
/** @import {Message, OwnGame} from "./types.js" */
import { hasComputer, otherSeat, playerName, playerNames, resultInBrief } from "./describe.js";
import { find, html } from "./dom.js";
import { announce, toast } from "./notices.js";
import { say, sayAround } from "./phrases.js";
import { playSound } from "./sound.js";
import { keepResults } from "./storage.js";

/** @param {OwnGame} game Whether a tab or another device is in our seat. */
export function isOccupied(game) {
  return Boolean(game.players[game.you]?.connected);
}

/** @param {OwnGame} game Whether a person has joined it, or is waiting for our move. */
function isCalling(game) {
  if (game.status !== "playing" || hasComputer(game)) return false;
  if (game.adjourned) return Boolean(game.players[otherSeat(game.you)]?.connected);
  return game.turn === game.you || (game.ply === 0 && !game.time_control?.per_move);
}

/** @typedef {[phrase: string, opponent: string]} Words */

/** @param {OwnGame} game @returns {Words} */
function news(game) {
  const opponent = playerName(game, otherSeat(game.you));
  if (game.status === "waiting") return ["WEB_BANNER_WAITING", ""];
  if (hasComputer(game)) return ["WEB_BANNER_COMPUTER", ""];
  if (game.adjourned)
    return [isCalling(game) ? "WEB_BANNER_BACK" : "WEB_BANNER_ADJOURNED", opponent];
  if (game.ply === 0) return ["WEB_BANNER_JOINED", opponent];
  return [game.turn === game.you ? "WEB_BANNER_YOUR_MOVE" : "WEB_BANNER_PLAYING", opponent];
}

export class Lookout {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {OwnGame[]} */
    this.games = [];
    /** @type {Message[]} A row for each entry, and for each organiser's role. */
    this.tournaments = [];
    /** When the clocks of those games were read. */
    this.arrivedAt = 0;
    /** What we have put before the screen's own title. */
    this.titleNews = "";
    this.bannerText = "";
    new MutationObserver(() => this.showTitle(this.titleNews)).observe(find("title"), {
      childList: true,
    });
    const banner = find("#banner");
    banner.addEventListener("click", () => app.returnTo(banner.dataset.game ?? ""));
  }

  /** The events may be half a second late, so a new screen asks for itself. */
  async refresh() {
    const reply = await this.app.connection.request({ type: "mine", follow: true });
    if (reply.type === "mine") this.take(reply);
  }

  /** @param {{games: OwnGame[], tournaments: Message[]}} mine */
  take({ games, tournaments }) {
    for (const game of games) this.tellChange(game);
    this.games = games;
    this.tournaments = tournaments;
    this.arrivedAt = performance.now();
    keepResults(games.filter(({ status }) => status === "over"));
    this.render();
    this.app.screen?.receive?.({ type: "mine" });
  }

  /** @param {OwnGame} game A tab that sits in the seat tells the news itself. */
  tellChange(game) {
    const before = this.seatsIn(game.game).find(({ you }) => you === game.you);
    if (!before || before.status === "over" || isOccupied(game)) return;
    if (game.missed) {
      toast(say("WEB_NAMED", playerNames(game), resultInBrief(game)));
    } else if (isCalling(game) && (!isCalling(before) || game.ply !== before.ply)) {
      playSound("notice");
      announce(say(...news(game)));
    }
  }

  /** @param {string} code There are two if our tabs play each other. */
  seatsIn(code) {
    return this.games.filter(({ game }) => game === code);
  }

  /** @param {string} code */
  placesIn(code) {
    return this.tournaments.filter(({ tournament }) => tournament === code);
  }

  unfinished() {
    return this.games.filter(({ status }) => status !== "over");
  }

  /** Whether a person may turn up at a seat that no tab is sitting in. */
  awaitsSomeone() {
    return this.unfinished().some((game) => !isOccupied(game) && !hasComputer(game));
  }

  /** @returns {{code: string, words: Words, calls?: boolean} | undefined} */
  mostUrgent() {
    const { seat, shown, shownCode } = this.app;
    // The screen of a game, and its card with Continue, are the way to that game already.
    const isWayThere = seat.isSeated() || shown?.name === "invitation" || !seat.state;
    const others = this.unfinished().filter(({ game }) => !isWayThere || game !== shownCode);
    const running = others.filter(({ status }) => status === "playing");
    const people = running.find(isCalling) ?? running.find((game) => !hasComputer(game));
    const left = seat.leftWait;
    if (!people && left !== shownCode && this.placesIn(left)[0]?.status === "open")
      return { code: left, words: ["WEB_BANNER_AWAY", ""] };
    // The computer will wait, so it does not disturb another game.
    const isPlaying = seat.isSeated() && seat.state?.status === "playing";
    const computer = isPlaying ? undefined : running[0];
    const game = people ?? computer ?? others.find(({ status }) => status === "waiting");
    return game && { code: game.game, words: news(game), calls: isCalling(game) };
  }

  render() {
    const { code = "", words = ["", ""], calls = false } = this.mostUrgent() ?? {};
    const text = code && say(words[0], words[1]);
    const banner = find("#banner");
    banner.hidden = code === "";
    banner.dataset.game = code;
    banner.classList.toggle("primary", calls);
    find("header").classList.toggle("with-banner", code !== "");
    // A long name is cut short by itself, so that the rest of the sentence can still be read.
    const parts = code ? sayAround(words[0], html("bdi", { class: "name" }, words[1])) : [];
    if (text !== this.bannerText) find("span", banner).replaceChildren(...parts);
    this.bannerText = text;
    this.showTitle(calls ? `● ${text} · ` : "");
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
