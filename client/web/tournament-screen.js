// A tournament's page. It is the way in for a player, their place between games, and the table for
// a room.
/** @import {App} from "./app.js" */
/** @import {Cell, Message} from "./types.js" */
import { address, replaceAddress } from "./address.js";
import { termsInBrief } from "./describe.js";
import { Dialog } from "./dialog.js";
import { button, find, html, onActions, setText, setTitle } from "./dom.js";
import { MOMENT_MS } from "./guard.js";
import { copyLink, showLinkAndPicture } from "./link.js";
import { toast } from "./notices.js";
import { say } from "./phrases.js";
import { mayLinger } from "./seat.js";
import { read, write } from "./storage.js";
import { duration, Ticker } from "./time.js";
import * as draw from "./tournament-table.js";

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {number | null} rank
 * @property {number} points
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {number} left
 * @property {boolean} [awaited] Someone is waiting for them to come back.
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
const RESULTS = { 1: "WEB_BEAT", "=": "WEB_DREW", 0: "WEB_LOST_TO" };
const QUESTIONS = {
  finish: ["WEB_FINISH_ASK", "WEB_FINISH_WHY"],
  remove: ["WEB_REMOVE_ASK", "WEB_REMOVE_WHY"],
  reset: ["WEB_RESET_ASK", "WEB_RESET_WHY"],
  release: ["WEB_RELEASE_ASK", "WEB_RELEASE_WHY"],
};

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
    /** @type {Message} The organiser's request that the question is about. */
    this.proposal = {};
    this.ticker = new Ticker(() => this.tick());
    app.name.startField(() => this.table.you === null && this.join());
    button("csv").setAttribute("href", `/${this.tournament}.csv`);
    this.connectControls();
  }

  connectControls() {
    onActions({
      join: () => this.join(),
      "next-game": () => this.join(),
      "come-back": () => this.comeBack(true).then(() => this.follow()),
      pause: () => this.pause(),
      copy: copyLink,
      finish: () => this.propose("finish"),
      remove: () => this.propose("remove", this.chosen),
      reset: () => this.propose("reset", this.chosen),
      release: () => this.propose("release", this.chosen),
      close: () => this.closeDialogs(),
      cancel: () => this.closeDialogs(),
      confirm: () => this.confirm(),
    });
    find("#name").addEventListener("input", () => this.showRefusal(null));
    for (const area of [find("tbody"), find("#running")]) {
      for (const type of ["pointerdown", "pointerup", "pointercancel", "pointerleave"]) {
        area.addEventListener(type, () => {
          this.isPressed = type === "pointerdown";
          // The click comes after the finger has lifted, and must still find the old rows.
          setTimeout(() => this.isShown() && this.tick(), MOMENT_MS);
        });
      }
      area.addEventListener("click", (event) => this.open(event));
    }
  }

  close() {
    this.ticker.stop();
  }

  isShown() {
    return this.app.screen === this;
  }

  /** @returns {string | undefined} What our entry is called. People who share a key may have several. */
  ownName() {
    const names = this.app.lookout.placesIn(this.tournament).flatMap(({ name }) => name ?? []);
    return names.find((name) => name === this.app.name.wanted()) ?? names[0];
  }

  wasEntrant() {
    return read("sessionStorage", "entrant") === this.tournament;
  }

  /** A tab that was the entrant is so again. Another tab takes an entry only if nobody is using it. */
  async load() {
    const { table, app } = this;
    // An organiser's other tab may be on a projector, where no game should appear.
    const mayTake = this.wasEntrant() || !(table.organiser || document.hidden);
    if (this.ownName() && table.you === null && mayTake && !address().gaveWay)
      await this.comeBack();
    if (!(await this.follow())) return;
    if (app.seat.leftWait === this.tournament && this.table.you !== null && this.table.may_join) {
      app.seat.leftWait = "";
      this.join();
    }
    await showLinkAndPicture(app, this.tournament);
  }

  /** @returns {Promise<boolean>} Whether this screen is still there, and up to date. */
  async follow() {
    if (!this.isShown()) return false;
    const request = { type: "standings", game: this.tournament, follow: true };
    const reply = await this.app.connection.request(request);
    if (!this.isShown() || reply.type !== "standings") return false;
    this.isSettled = true;
    return this.takeStandings(reply);
  }

  /**
   * Makes this connection our entrant. A game that is running takes the screen.
   * @param {boolean} [isAsked] Whether the person wants the entry even if it is in use.
   */
  async comeBack(isAsked) {
    const { app, tournament: code } = this;
    const place = { game: code, name: this.ownName() };
    const isWanted = () => this.isShown() && address().code === code;
    const displaces = isAsked || (this.wasEntrant() && mayLinger());
    const reply = await app.seat.resume(place, displaces, isWanted);
    if (!reply || reply.code === "game_full") return;
    replaceAddress(code, null);
    if (reply.type === "error") {
      this.showRefusal(reply);
    } else if (reply.type === "state") {
      if (reply.status === "over") await app.connection.request({ type: "away" });
      else app.takeState(reply);
    }
  }

  join() {
    this.showRefusal(null);
    // If the reply is lost, the next connection takes the entry.
    write("sessionStorage", "entrant", this.tournament);
    this.app.sit({ type: "join", game: this.tournament }, (error) => this.showRefusal(error));
  }

  /** A game that begins at this very moment is never shown, and so the server does not count it. */
  pause() {
    this.app.seat.giveWay();
    this.app.connection.request({ type: "away" });
    this.follow();
  }

  /** @param {Message | null} error A lost connection will mend, so it gets only a passing remark. */
  showRefusal(error) {
    if (error?.code === "disconnected") toast(say("WEB_MAYBE_SENT", say("WEB_A_REQUEST")));
    if (this.isShown()) setText(find("#refusal"), error?.message ?? "");
  }

  languageChanged() {
    this.showRefusal(null);
    this.follow();
  }

  /** @param {Message} table The first table of a connection, which `load` has yet to make an entrant. */
  update(table) {
    this.isSettled = false;
    this.takeStandings(table);
  }

  /** @param {Message} event */
  receive(event) {
    if (event.type === "mine") this.showOwnPart();
  }

  /** @param {Message} table */
  takeStandings(table) {
    if (table.type !== "standings" || table.tournament !== this.tournament) return false;
    this.table = table;
    this.arrivedAt = performance.now();
    if (this.isSettled) write("sessionStorage", "entrant", table.you !== null && this.tournament);
    this.showWords();
    this.tick();
    return true;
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
    button("remove").hidden = !table.organiser || table.status === "over";
    button("reset").hidden = !table.organiser || table.status !== "open";
    button("release").hidden = button("remove").hidden || Boolean(entrant.level);
    find("#entrant ul").replaceChildren(...rows);
    this.entrant.open();
  }

  /**
   * @param {keyof typeof QUESTIONS} type
   * @param {string} [name] The entrant whom it concerns.
   */
  propose(type, name) {
    const [question, why] = QUESTIONS[type];
    this.closeDialogs();
    this.proposal = { type, name };
    setText(find("#question h2"), say(question, name ?? ""));
    setText(find("#question p"), say(why));
    setText(button("confirm"), button(type).textContent ?? "");
    this.question.open();
  }

  async confirm() {
    this.closeDialogs();
    const reply = await this.app.connection.request(this.proposal);
    if (reply.type === "error") return this.showRefusal(reply);
    // The table does not show that an entry is unlocked.
    if (this.proposal.type === "release") toast(say("WEB_RELEASED", this.chosen));
    if (this.isShown()) this.takeStandings(reply);
  }

  closeDialogs() {
    this.entrant.close();
    this.question.close();
    this.shownAt = performance.now();
  }

  /** @param {boolean} isWaiting Whom we wait for; or, to the organiser, whom the others wait for. */
  awaitedSentence(isWaiting) {
    /** @type {Standings & {owed: number[], organiser?: boolean}} */
    const { entrants, owed, organiser } = this.table;
    const awaited = isWaiting
      ? owed.map((row) => entrants[row])
      : entrants.filter((entrant) => organiser && entrant.awaited);
    if (awaited.length === 0) return isWaiting ? say("WAITING_FOR_NEWCOMER") : "";
    const first = draw.namesOf(awaited.slice(0, MOST_NAMED));
    const names = awaited.length > MOST_NAMED ? say("WEB_AND_MORE", first, awaited.length) : first;
    return say(isWaiting ? "WAITING_FOR" : "WEB_MUST_RETURN", names);
  }

  /** Shows one button at most: the next step for whoever is looking. */
  showOwnPart() {
    const { table } = this;
    const name = this.ownName();
    const isIn = table.you !== null;
    const isWaiting = isIn && this.app.seat.state?.status === "waiting";
    const isPlaying = table.running.some((/** @type {Message} */ { X, O }) =>
      [X, O].includes(table.you),
    );
    const isNew = !isIn && (!name || table.removed);
    const isFull = isNew && !table.may_join && !table.removed && table.status === "open";
    const people = table.entrants.filter((/** @type {Entrant} */ row) => row.rank).length;
    // Someone who was removed may enter under another name, and a guest may still choose one.
    button("join").hidden = !isNew || !(table.removed ? table.status === "open" : table.may_join);
    const mayRename = isIn && !table.name_fixed && table.status !== "over";
    find(".field").hidden = button("join").hidden && !mayRename;
    button("next-game").hidden = !isIn || isWaiting || isPlaying || !table.may_join;
    button("pause").hidden = !isWaiting;
    button("come-back").hidden = isIn
      ? isWaiting || !isPlaying
      : isNew || !this.isSettled || table.status === "over";
    setText(button("come-back"), say(isIn ? "WEB_BACK_TO_GAME" : "WEB_CONTINUE_AS", name ?? ""));
    setText(find("#status"), isFull ? say("TOURNAMENT_FULL", people) : (table.message ?? ""));
    setText(find("#awaited"), this.awaitedSentence(isWaiting));
    const hasNews = (isIn || Boolean(table.organiser)) && table.status !== "over";
    find(".own-part").classList.toggle("entered", hasNews);
    setTitle(isWaiting ? say("WEB_WAITING") : find("h1").textContent);
  }

  showWords() {
    const { table } = this;
    const pair = table.games > 1 ? say("GAMES_A_PAIR", table.games) : "";
    setText(find("h1"), table.title ?? say("WEB_TOURNAMENT", this.tournament));
    setText(find("#terms"), termsInBrief(table) + pair);
    find("#qr").setAttribute("alt", say("WEB_QR"));
    find("main").classList.toggle("over", table.status === "over");
    button("finish").hidden = !table.organiser || table.status !== "open";
    this.showOwnPart();
  }

  tick() {
    const { status, closes_in_ms = 0, games_played, games_in_all } = this.table;
    const left = closes_in_ms - (performance.now() - this.arrivedAt);
    const closing = closes_in_ms ? say("CLOSES_IN", duration(left)) : "";
    const stage = say(status === "over" ? "TOURNAMENT_OVER" : "STAGE_CLOSING");
    setText(find("#stage"), status === "open" ? closing : stage);
    setText(find("#progress"), say("WEB_PROGRESS", games_played, games_in_all));
    this.ticker.follow([left]);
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
