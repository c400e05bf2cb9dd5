// A tournament's page. It is the way in for a player, their place between games, and the table for
// a room.
/** @import {App} from "./app.js" */
/** @import {Cell, Message} from "./types.js" */
import { address, replaceAddress } from "./address.js";
import { duration, termsInBrief } from "./describe.js";
import { Dialog } from "./dialog.js";
import { button, find, html, onActions, setText, setTitle } from "./dom.js";
import { entryIn, keepEntry } from "./entry.js";
import { MOMENT_MS } from "./guard.js";
import { copyLink, showLinkAndPicture } from "./link.js";
import { say } from "./phrases.js";
import { read, write } from "./storage.js";
import * as draw from "./tournament-table.js";

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {number | null} rank
 * @property {number} points
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {"playing" | "waiting" | "idle" | "away"} doing
 * @property {string[]} against
 * @property {"head_to_head" | "sonneborn_berger" | "shared"} [tie]
 * @property {string} [note] Why they last lost on time.
 * @property {string} [level]
 * @property {number} [strength]
 */

/**
 * The fields of `standings` that the table is drawn from.
 * @typedef {object} Standings
 * @property {number} rows
 * @property {number} cols
 * @property {"open" | "closing" | "over"} status
 * @property {Entrant[]} entrants
 * @property {{game: string, X: number, O: number, ply: number, board?: string[], last?: Cell}[]} running
 * @property {number | null} you
 */

const MOST_NAMED = 4;
const TICK_MS = 250;
const RESULTS = { 1: "WEB_BEAT", "=": "WEB_DREW", 0: "WEB_LOST_TO" };

/** @param {Message} table Standings. The result has our place and, until the end, why no game can come. */
export function placeSentence({ tournament, entrants, you, may_join, status }) {
  const own = entrants[you];
  const { name } = entryIn(tournament);
  /** @type {Message[]} */
  const ranked = entrants.filter((/** @type {Message} */ row) => row.rank);
  if (!own) return name && !ranked.some((row) => row.name === name) ? say("REMOVED") : "";
  const place = say("YOUR_PLACE", own.rank, ranked.length, own.points);
  if (may_join || status === "over") return place;
  return `${place} ${say(status === "open" ? "NO_MORE_GAMES" : "TOURNAMENT_CLOSED")}`;
}

export class TournamentScreen {
  /**
   * @param {App} app
   * @param {Message} table The `standings` message.
   */
  constructor(app, table) {
    this.app = app;
    this.table = table;
    /** The table as it is drawn. It lags behind while a finger is down, so that a tap finds its row. */
    this.drawn = table;
    /** @type {string} */
    this.tournament = table.tournament;
    this.arrivedAt = this.shownAt = performance.now();
    this.isPressed = false;
    /** Whether `load` has found out who we are. Until then, an entrant looks like a stranger. */
    this.isSettled = false;
    this.entrant = new Dialog(find("#entrant"));
    this.question = new Dialog(find("#question"));
    /** The name of the entrant whose games are shown. */
    this.chosen = "";
    /** The organiser's request that the question is about. */
    this.proposal = {};
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    app.name.startField(() => this.join());
    button("csv").setAttribute("href", `/${this.tournament}.csv`);
    this.connectControls();
  }

  connectControls() {
    onActions({
      join: () => this.join(),
      "next-game": () => this.join(),
      "come-back": () => this.comeBack().then(() => this.follow()),
      pause: () => this.app.seat.leave().then(() => this.follow()),
      copy: copyLink,
      finish: () => this.propose({ type: "finish" }, "WEB_FINISH_ASK", "WEB_FINISH_WHY"),
      remove: () =>
        this.propose({ type: "remove", name: this.chosen }, "WEB_REMOVE_ASK", "WEB_REMOVE_WHY"),
      close: () => this.closeDialogs(),
      cancel: () => this.closeDialogs(),
      confirm: () => this.confirm(),
    });
    find("#name").addEventListener("input", () => this.showRefusal(null));
    for (const area of [find("tbody"), find("#running")]) {
      for (const type of ["pointerdown", "pointerup", "pointercancel", "pointerleave"]) {
        area.addEventListener(type, () => {
          this.isPressed = type === "pointerdown";
        });
      }
      area.addEventListener("click", (event) => this.open(event));
    }
  }

  close() {
    clearInterval(this.ticker);
  }

  isShown() {
    return this.app.screen === this;
  }

  /** A tab that was the entrant is so again. Another tab takes an entry only if nobody is using it. */
  async load() {
    const { name, token, organiser } = entryIn(this.tournament);
    const wasEntrant = read("sessionStorage", "entrant") === this.tournament;
    /** @type {Entrant[]} */
    const entrants = this.table.entrants;
    const isAway = !entrants.some((row) => row.name === name && row.doing !== "away");
    // An organiser's other tab may be on a projector, where no game should appear.
    const mayTake = wasEntrant || (isAway && !organiser && !document.hidden);
    if (token && this.table.you === null && mayTake && !address().gaveWay) await this.comeBack();
    if (await this.follow()) await showLinkAndPicture(this.app, this.tournament);
  }

  /** @param {Message} table */
  takeStandings(table) {
    if (table.tournament !== this.tournament) return false;
    this.receive(table);
    return true;
  }

  /** @returns {Promise<boolean>} Whether this screen is still there, and up to date. */
  async follow() {
    if (!this.isShown()) return false;
    const request = { type: "standings", game: this.tournament, follow: true };
    const reply = await this.app.connection.request(request);
    if (!this.isShown() || reply.type !== "standings") return false;
    this.isSettled = true;
    this.receive(reply);
    return true;
  }

  /** Makes this connection the browser's entrant. A game that is running takes the screen. */
  async comeBack() {
    const { app, tournament: code } = this;
    const { token } = entryIn(code);
    const reply = await app.connection.request({ type: "resume", token });
    if (reply.code === "disconnected") return;
    // The server may have seated us, and a new stream is at no game.
    if (!this.isShown() || address().code !== code) return app.connection.open();
    replaceAddress(code, null);
    if (reply.code === "bad_token") {
      if (entryIn(code).token === token) keepEntry({ code, token: undefined, name: undefined });
    } else if (reply.type === "error") {
      this.showRefusal(reply);
    } else if (reply.type === "state") {
      if (reply.status === "over") await app.connection.request({ type: "leave" });
      else app.takeState(reply);
    }
  }

  join() {
    this.showRefusal(null);
    this.app.sit({ type: "join", game: this.tournament }, (error) => this.showRefusal(error));
  }

  /** @param {Message | null} error A lost connection has no sentence of the server's. */
  showRefusal(error) {
    const sentence = error ? (error.message ?? say("WEB_RECONNECTING")) : "";
    if (this.isShown()) setText(find("#refusal"), sentence);
  }

  languageChanged() {
    this.showRefusal(null);
    this.follow();
  }

  /** @param {Message} table The first table of a connection, which `load` has yet to make an entrant. */
  update(table) {
    this.isSettled = false;
    this.receive(table);
  }

  /** @param {Message} table */
  receive(table) {
    if (table.type !== "standings" || table.tournament !== this.tournament) return;
    this.table = table;
    this.arrivedAt = performance.now();
    if (this.isSettled) write("sessionStorage", "entrant", table.you !== null && this.tournament);
    // Someone who entered as a guest may have chosen a name since.
    const name = table.entrants[table.you]?.name;
    if (name && name !== entryIn(this.tournament).name) keepEntry({ code: this.tournament, name });
    this.showWords();
    this.tick();
  }

  /** @param {MouseEvent} event A click on a name, a result or a live board. */
  async open({ target, timeStamp }) {
    const element = /** @type {Element} */ (target);
    const game = element.closest("[data-game]")?.getAttribute("data-game");
    if (game) return this.app.go(game, "watch");
    const cell = element.closest("td, th");
    // The guard does not watch the table's many cells, so a tap that comes too soon is dropped here.
    if (!cell || timeStamp < this.shownAt + MOMENT_MS) return;
    const { row, opponent } = draw.whereIs(cell);
    const { name } = this.drawn.entrants[row];
    const other = cell.matches(".result") ? this.drawn.entrants[opponent].name : undefined;
    const table = await this.app.ask({ type: "standings", game: this.tournament, name });
    if (table && this.isShown()) this.showGames(table, name, other);
  }

  /**
   * @param {Message} table It lists that entrant's games.
   * @param {string} name
   * @param {string} [other] Only the games against this entrant are wanted. A single one just opens.
   */
  showGames(table, name, other) {
    /** @type {Entrant[]} */
    const entrants = table.entrants;
    const entrant = entrants.find((row) => row.name === name);
    if (!entrant) return;
    const results = entrant.against.map((pair) => [...pair]);
    /** @type {{game: string, opponent: number}[]} */
    const played = table.played;
    const games = played.filter(({ opponent }) => !other || entrants[opponent].name === other);
    if (other && games.length === 1) return this.app.go(games[0].game, "replay");
    const rows = games.map(({ game, opponent }) => {
      const result = /** @type {keyof typeof RESULTS} */ (results[opponent].shift());
      const row = html(
        "button",
        { type: "button", "data-action": "replay", "data-game": game },
        html("span", { class: "about" }, say(RESULTS[result], draw.nameOf(entrants[opponent]))),
        html("span", { class: "verb" }, say("BUTTON_REPLAY")),
      );
      row.addEventListener("click", () => this.app.go(game, "replay"));
      return html("li", {}, row);
    });
    this.chosen = name;
    setText(find("#entrant h2"), draw.nameOf(entrant));
    setText(find("#entrant p"), say("WEB_RECORD", entrant.won, entrant.drawn, entrant.lost));
    find("#entrant ul").replaceChildren(...rows);
    this.entrant.open();
  }

  /**
   * @param {{type: string, name?: string}} request
   * @param {string} question A phrase's name, as is `why`.
   * @param {string} why
   */
  propose(request, question, why) {
    this.closeDialogs();
    this.proposal = request;
    setText(find("#question h2"), say(question, request.name ?? ""));
    setText(find("#question p"), say(why));
    setText(button("confirm"), button(request.type).textContent ?? "");
    this.question.open();
  }

  async confirm() {
    this.closeDialogs();
    const token = entryIn(this.tournament).organiser;
    const reply = await this.app.connection.request({ ...this.proposal, token });
    if (reply.type === "error") this.showRefusal(reply);
    else if (this.isShown()) this.receive(reply);
  }

  closeDialogs() {
    this.entrant.close();
    this.question.close();
    this.shownAt = performance.now();
  }

  awaitedSentence() {
    /** @type {Entrant[]} */
    const owed = this.table.owed.map((/** @type {number} */ row) => this.table.entrants[row]);
    if (owed.length === 0) return say("WAITING_FOR_NEWCOMER");
    const names = draw.namesOf(owed.slice(0, MOST_NAMED));
    const hasMore = owed.length > MOST_NAMED;
    return say("WAITING_FOR", hasMore ? say("WEB_AND_MORE", names, owed.length) : names);
  }

  /** Shows one button at most: the next step for whoever is looking. */
  showOwnPart() {
    const { table } = this;
    const { name, token } = entryIn(this.tournament);
    const isIn = table.you !== null;
    const isWaiting = isIn && this.app.seat.state?.status === "waiting";
    const isListed = table.entrants.some((/** @type {Entrant} */ row) => row.name === name);
    const isNew = !isIn && !token;
    const isFull = isNew && !table.may_join && table.status === "open";
    const people = table.entrants.filter((/** @type {Entrant} */ row) => row.rank).length;
    find(".field").hidden = button("join").hidden = !isNew || !table.may_join;
    button("next-game").hidden = !isIn || isWaiting || !table.may_join;
    button("pause").hidden = !isWaiting;
    button("come-back").hidden = isIn || !isListed || !this.isSettled || table.status === "over";
    setText(button("come-back"), say("WEB_CONTINUE_AS", name ?? ""));
    const place = isIn || this.isSettled ? placeSentence(table) : "";
    setText(find("#status"), isFull ? say("TOURNAMENT_FULL", people) : place);
    setText(find("#awaited"), isWaiting ? this.awaitedSentence() : "");
    find(".own-part").classList.toggle("entered", isIn && table.status !== "over");
    setTitle(isWaiting ? say("WEB_WAITING") : find("h1").textContent);
  }

  showWords() {
    const { table } = this;
    const isOrganiser = entryIn(this.tournament).organiser !== undefined;
    const pair = table.games > 1 ? say("GAMES_A_PAIR", table.games) : "";
    setText(find("h1"), table.title ?? say("WEB_TOURNAMENT", this.tournament));
    setText(find("#terms"), termsInBrief(table) + pair);
    find("#qr").setAttribute("alt", say("WEB_QR"));
    find("main").classList.toggle("over", table.status === "over");
    button("finish").hidden = !isOrganiser || table.status !== "open";
    button("remove").hidden = !isOrganiser || table.status === "over";
    this.showOwnPart();
  }

  stageSentence() {
    const { status, closes_in_ms } = this.table;
    if (status !== "open") return say(status === "over" ? "TOURNAMENT_OVER" : "STAGE_CLOSING");
    const left = closes_in_ms - (performance.now() - this.arrivedAt);
    return closes_in_ms ? say("CLOSES_IN", duration(left)) : "";
  }

  tick() {
    setText(find("#stage"), this.stageSentence());
    if (this.drawn !== this.table && !this.isPressed) this.showTable();
  }

  showTable() {
    this.drawn = this.table;
    draw.showRanking(this.table);
    draw.showBoards(this.table);
    draw.showOutcome(this.table);
  }

  render() {
    this.showWords();
    this.showTable();
    this.tick();
  }
}
