// Steps through a finished or a loaded game, with its review if that is asked for.
/** @import {App} from "./app.js" */
/** @import {GameRecord, Message, Position, State} from "./types.js" */
import { address } from "./address.js";
import { cellName, playerNames, statusSentence } from "./describe.js";
import { button, find, onActions, setText, setTitle } from "./dom.js";
import { showLink } from "./link.js";
import { isOccupied } from "./lookout.js";
import { announce } from "./notices.js";
import { say } from "./phrases.js";
import { PlayOn } from "./play-on.js";
import { Review } from "./review.js";
import { Sharing } from "./sharing.js";
import { Table } from "./table.js";

export class ReplayScreen {
  /**
   * @param {App} app
   * @param {State} state
   * @param {GameRecord | null} record Given for a loaded game, which the server does not hold.
   */
  constructor(app, state, record = null) {
    this.app = app;
    this.state = state;
    this.record = record;
    this.sharing = new Sharing(state.game);
    if (record) this.sharing.offer(record);
    find("#remarks").textContent = record?.message ?? "";
    find("#remarks").hidden = !record?.message;
    find("main").classList.toggle("remarked", Boolean(record?.message));
    /** @type {Review | null} */
    this.review = null;
    this.isReviewing = false;
    this.ply = state.ply;
    this.table = new Table();
    /** @type {HTMLInputElement} */
    this.slider = find("#ply");
    this.slider.max = String(state.ply);
    this.slider.addEventListener("input", () => this.stepTo(this.slider.valueAsNumber));
    this.onKey = (/** @type {KeyboardEvent} */ event) => this.press(event);
    document.addEventListener("keydown", this.onKey);
    this.playOn = new PlayOn(state, (fields) =>
      app.sit({ type: "retry", ...this.subject(), star: record?.star, ...fields }),
    );
    // An entrant's way back is through the table, since they may have played other games since.
    const hasSeat = !state.tournament && app.lookout.seatsIn(state.game).length > 0;
    button("continue").hidden = !app.seat.isSeated() && !hasSeat;
    button("standings").hidden = !state.tournament;
    onActions({
      first: () => this.stepTo(0),
      back: () => this.stepTo(this.ply - 1),
      next: () => this.stepTo(this.ply + 1),
      last: () => this.stepTo(state.ply),
      review: () => this.askForReview(),
      retry: () => this.playOn.ask(this.retryPly(), this.review?.turningPoint === this.ply),
      continue: () => this.returnToGame(),
      standings: () => app.go(state.tournament ?? ""),
    });
  }

  async load() {
    if (this.state.game) await this.fetchRecord();
    if (this.app.screen !== this) return;
    // We do not wait for the review, so the person can step through the moves meanwhile.
    if (address().view === "review") this.askForReview();
    this.render();
  }

  async fetchRecord() {
    const { game } = this.state;
    await showLink(this.app, game);
    this.record ??= await this.app.ask({ type: "record", game, export: true });
    if (this.record && this.app.screen === this) this.sharing.offer(this.record);
  }

  /** The fields that name this game in a request. A game from a file is sent whole. */
  subject() {
    const { game, rows, cols, k, rule, winner } = this.state;
    if (game) return { game };
    const { moves, opening } = this.record ?? {};
    return { rows, cols, k, rule, moves, opening, winner: winner ?? undefined };
  }

  async askForReview() {
    if (this.review || this.isReviewing) return;
    history.replaceState({ ...history.state, view: "review" }, "");
    this.isReviewing = true;
    this.render();
    announce(say("WEB_REVIEWING"));
    const reply = await this.app.ask({ type: "review", ...this.subject() });
    this.isReviewing = false;
    if (this.app.screen !== this) return;
    if (reply) this.takeReview(reply);
    else this.render();
  }

  /** @param {Message} reply */
  takeReview(reply) {
    const hadFocus = document.activeElement === button("review");
    this.review = new Review(this.state, reply, (ply) => this.stepTo(ply));
    find("main").classList.add("reviewed");
    this.stepTo(this.review.firstPly());
    if (hadFocus) this.slider.focus({ preventScroll: true });
  }

  /** How many moves a retry keeps: all that are shown, but not a move that the review faults. */
  retryPly() {
    return this.review?.faultAt(this.ply) ? this.ply - 1 : this.ply;
  }

  close() {
    this.sharing.close();
    this.table.close();
    document.removeEventListener("keydown", this.onKey);
  }

  /** Whether another tab or device is at this game's result. The button then says so. */
  isInUse() {
    const seats = this.app.lookout.seatsIn(this.state.game);
    return !this.app.seat.isSeated() && seats.length > 0 && seats.every(isOccupied);
  }

  returnToGame() {
    if (this.isInUse()) this.app.takeOver(this.state.game);
    else this.app.go(this.state.game);
  }

  /** @param {Message} event A player is brought back to answer the offer of a rematch. */
  receive(event) {
    if (this.app.seat.isSeated() && event.type === "offer" && event.status === "open")
      this.returnToGame();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!this.playOn.element.hidden) return;
    // The board and the slider have their own uses for these keys.
    if (event.defaultPrevented || event.target === this.slider || event.altKey || event.metaKey)
      return;
    const targets = {
      ArrowLeft: this.ply - 1,
      ArrowRight: this.ply + 1,
      Home: 0,
      End: this.state.ply,
    };
    const ply = /** @type {Record<string, number>} */ (targets)[event.key];
    if (ply === undefined) return;
    event.preventDefault();
    this.stepTo(ply);
  }

  /** @param {number} ply */
  stepTo(ply) {
    if (this.record) this.ply = Math.min(Math.max(ply, 0), this.state.ply);
    this.render();
    announce(this.spoken());
  }

  /** @returns {Position} The last board, with the later stones taken off. */
  position() {
    if (!this.record || this.ply === this.state.ply) return this.state;
    const { moves } = this.record;
    const rows = this.state.board.map((row) => [...row]);
    for (const [row, col] of moves.slice(this.ply)) rows[row - 1][col - 1] = ".";
    const last = moves[this.ply - 1];
    return {
      board: rows.map((row) => row.join("")),
      last: last ? { row: last[0], col: last[1] } : null,
    };
  }

  progress() {
    const { last } = this.position();
    const count = say("PANEL_REPLAY", this.ply, this.state.ply);
    if (!last) return count;
    const cell = cellName(this.state, last);
    const isSetUp = this.ply <= (this.record?.opening ?? 0);
    return `${count} · ${isSetUp ? say("WEB_OPENING_STONE", cell) : cell}`;
  }

  /** What a screen reader says after a step. */
  spoken() {
    const isMoment = this.review?.momentAt(this.ply);
    return `${isMoment ? find("#status").textContent : ""} ${find("#note").textContent}`;
  }

  showWords() {
    const { review } = this;
    const moment = review?.momentAt(this.ply);
    find("#status").classList.toggle("moment", Boolean(moment));
    if (review && moment) {
      find("#status").replaceChildren(...review.sentence(moment));
      setText(find("#note"), review.cost(moment));
      return;
    }
    const isOver = this.state.status === "over";
    setText(find("#status"), isOver ? statusSentence(this.state) : say("WEB_UNFINISHED"));
    const news = this.isReviewing
      ? say("WEB_REVIEWING")
      : (review?.verdict() ?? this.state.cause?.message);
    setText(find("#note"), news ? `${this.progress()}\n${news}` : this.progress());
  }

  showButtons() {
    const { state } = this;
    const isMoment = this.retryPly() !== this.ply;
    const isPlayedOut = state.reason === "line" || state.reason === "full";
    button("review").hidden = this.review !== null || !state.can?.includes("review");
    button("review").setAttribute("aria-busy", String(this.isReviewing));
    button("retry").disabled = isPlayedOut && this.retryPly() === state.ply;
    button("retry").classList.toggle("primary", isMoment);
    setText(find("span", button("retry")), say(isMoment ? "WEB_RETRY_MOVE" : "WEB_PLAY_ON"));
  }

  render() {
    setText(button("continue"), say(this.isInUse() ? "WEB_MOVE_HERE" : "WEB_BACK_TO_GAME"));
    this.table.showPlayers(this.state);
    this.table.showBoard(this.state, this.position(), null);
    this.table.board?.markMoment(this.review?.faultAt(this.ply));
    this.review?.render(this.ply);
    this.showWords();
    this.showButtons();
    this.slider.value = String(this.ply);
    const estimate = this.review?.estimate(this.ply) ?? "";
    this.slider.setAttribute("aria-valuetext", `${this.progress()} ${estimate}`);
    setTitle(playerNames(this.state));
  }
}
