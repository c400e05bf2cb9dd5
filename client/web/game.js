// The screen of a game that is being played or watched, and of its result.
/** @import {App} from "./app.js" */
/** @import {Cell, Message, State} from "./types.js" */
import { absenceSentence } from "./absence.js";
import { Chat } from "./chat.js";
import {
  cellName,
  hasComputer,
  playerName,
  rulesReminder,
  SEATS,
  seatAfter,
  statusSentence,
} from "./describe.js";
import { Dialog } from "./dialog.js";
import { button, find, onActions, setText, setTitle } from "./dom.js";
import { showButtons } from "./game-buttons.js";
import { announce } from "./notices.js";
import { Outbox } from "./outbox.js";
import { say } from "./phrases.js";
import { playSound } from "./sound.js";
import { read, write } from "./storage.js";
import { noteBeaten, preferStrength } from "./strength.js";
import { choiceBetween, openingWords } from "./swap2.js";
import { Table } from "./table.js";
import { duration, Ticker } from "./time.js";

export class GameScreen {
  /**
   * @param {App} app
   * @param {State} state
   */
  constructor(app, state) {
    this.app = app;
    this.state = state;
    /** @type {(() => string) | null} The latest news. A function can follow a change of language. */
    this.news = null;
    /** @type {Cell | null} */
    this.hint = null;
    /** @type {{sentence: () => string, ply: number} | null} Who took which colour, and when. */
    this.choice = null;
    this.isRetrying = false;
    /** @type {{sentence: string, isLast: boolean} | null} Our place, after a tournament game. */
    this.place = null;
    this.isOffline = false;
    /** The time that the clocks show. It stands still while there is no connection. */
    this.now = performance.now();
    this.outbox = new Outbox(app, () => this.render());
    this.table = new Table({ onPlay: (cell) => this.move(cell), onAim: () => this.render() });
    this.ticker = new Ticker(() => this.showTimes());
    this.dialog = new Dialog(find("#dialog"));
    find("#talk").hidden = state.you !== null && hasComputer(state);
    this.chat = new Chat(app, () =>
      this.state.you ? playerName(this.state, this.state.you) : say("WEB_YOU"),
    );
    this.connectButtons();
    if (state.ply === 0 && !hasComputer(state)) playSound("notice");
  }

  connectButtons() {
    onActions({
      place: () => this.table.board?.aimed && this.table.board.play(this.table.board.aimed),
      "take-x": () => this.send({ type: "choose", take: "X" }),
      "take-o": () => this.send({ type: "choose", take: "O" }),
      "take-more": () => this.send({ type: "choose", take: "more" }),
      hint: () => this.askForHint(),
      undo: () => this.offer("undo"),
      draw: () => this.offer("draw"),
      rematch: () => this.offer("rematch"),
      yes: () => this.send({ type: this.state.offer?.offer, accept: true }),
      no: () => this.decline(),
      resign: () => this.dialog.open(),
      cancel: () => this.dialog.close(),
      confirm: () => this.end("resign"),
      abort: () => this.end("abort"),
      "abort-instead": () => this.end("abort"),
      retry: () => this.retry(),
      again: () => this.app.sit({ type: "create", opponent: "computer", again: true }),
      "next-game": () => this.app.sit({ type: "join", game: this.state.tournament }),
      standings: () => this.app.go(this.state.tournament ?? ""),
      stronger: () => this.playStronger(),
      review: () => this.app.go(this.state.game, "review"),
      replay: () => this.app.go(this.state.game, "replay"),
      leave: () => this.app.leave(),
    });
  }

  close() {
    this.ticker.stop();
    this.chat.close();
    this.table.close();
  }

  /** @param {object} request */
  send(request) {
    return this.outbox.send(request, this.state);
  }

  /** @param {Cell} cell With `rev`, the server refuses a move that was meant for another position. */
  move(cell) {
    this.send({ type: "move", ...cell, rev: this.state.rev });
  }

  /** @param {"resign" | "abort"} type */
  end(type) {
    this.dialog.close();
    this.send({ type });
  }

  async askForHint() {
    const hint = await this.send({ type: "hint" });
    if (!hint) return;
    this.hint = hint;
    this.news = () => hint.message;
    this.render();
  }

  /** The server words a hint and a task. It can be asked for the hint again, but not for the task. */
  languageChanged() {
    write("sessionStorage", "task", null);
    if (this.hint) this.askForHint();
    if (this.place) this.askForPlace();
    this.render();
  }

  /** The server may have to review the game first, which takes a moment. */
  async retry() {
    if (this.isRetrying) return;
    this.isRetrying = true;
    this.render();
    await this.app.sit({ type: "retry" });
    this.isRetrying = false;
    this.render();
  }

  playStronger() {
    const { suggest } = this.state;
    if (suggest?.kind !== "stronger") return;
    const { strength } = suggest;
    preferStrength(this.state, strength);
    this.app.sit({ type: "create", opponent: "computer", again: true, strength });
  }

  /** @param {string} offer */
  async offer(offer) {
    const reply = await this.send({ type: offer });
    if (reply?.type === "ok" && this.state.you) this.state.offer = { offer, from: this.state.you };
    this.render();
  }

  async decline() {
    if (await this.send({ type: "decline" })) delete this.state.offer;
    this.render();
  }

  /** @param {State} state */
  update(state) {
    const before = this.state;
    this.state = state;
    this.outbox.update(state);
    if (state.message) write("sessionStorage", "task", state);
    if (state.beaten) noteBeaten(state, state.beaten);
    if (state.rev !== before.rev || state.game !== before.game) this.tellChange(before, state);
    this.place = null;
    if (state.suggest?.kind === "join") this.askForPlace();
    this.render();
  }

  async askForPlace() {
    const request = { type: "standings", game: this.state.tournament, follow: true };
    const reply = await this.app.connection.request(request);
    if (reply.type === "standings") this.app.takeStandings(reply);
  }

  /** @param {Message} table After a game in a tournament, the note says where we now stand. */
  takeStandings(table) {
    const { state } = this;
    if (state.tournament !== table.tournament || !state.you) return false;
    if (state.suggest?.kind === "join") {
      const isOver = table.status === "over" && table.you !== null;
      const sentence = `${table.message ?? ""} ${isOver ? say("TOURNAMENT_OVER") : ""}`;
      this.place = { sentence, isLast: !table.may_join };
      this.render();
    }
    return true;
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  tellChange(before, state) {
    const isSameGame = state.game === before.game;
    this.hint = null;
    this.news = isSameGame && state.ply < before.ply ? () => say("TAKEN_BACK") : null;
    const sentence = isSameGame && choiceBetween(before, state);
    if (sentence) this.choice = { sentence, ply: before.ply };
    if (!isSameGame) this.dialog.close();
    // Who took which colour stays on the screen for two moves, so that both players can read it.
    if (!isSameGame || state.ply > (this.choice?.ply ?? 0) + 1) this.choice = null;
    if (isSameGame && state.ply > before.ply && state.last) {
      // In a swap2 opening, one player places stones of both colours.
      const mover =
        before.swap2 && before.turn
          ? playerName(before, before.turn)
          : playerName(state, seatAfter(state.ply - 1));
      announce(say("WEB_PLAYED", mover, cellName(state, state.last)));
      playSound("move");
    }
    if (state.status === "over" && before.status !== "over") {
      this.dialog.close();
      playSound(state.you && state.winner === state.you ? "win" : "end");
    }
  }

  /** @param {Message} event */
  receive(event) {
    // Drawing anew would take the ghost stone from under the mouse.
    if (event.type === "mine") return;
    if (event.type === "chat") {
      this.chat.receive(event);
    } else if (event.type === "presence") {
      this.tellPresence(event);
    } else if (event.type === "offer") {
      this.tellOffer(event);
    }
    this.render();
    if (event.type === "offer" && event.status === "open") this.revealOffer();
  }

  /** @param {Message} event What was so before it has been added by seat.js. */
  tellPresence({ seat, name, connected, paused, adjourned, formerName, wasPaused, wasAdjourned }) {
    // After the server's machine has slept, only the server knows where the clocks were stopped.
    if (paused && !wasPaused && this.state.clock) this.app.ask({ type: "state" });
    if (formerName && formerName !== name) {
      this.chat.tell(say("RENAMED", formerName, name));
    } else if (!connected) {
      this.news = null;
      announce(absenceSentence(this.state, seat));
    } else if (wasAdjourned && !adjourned) {
      this.news = () => say("WEB_GOES_ON", name);
      playSound("notice");
    } else {
      announce(say("IS_HERE", name));
    }
  }

  /** @param {Message} event */
  tellOffer({ offer, status }) {
    if (status === "open") {
      announce(this.offerSentence());
      playSound("notice");
      return;
    }
    const phrase = status === "declined" ? "OFFER_DECLINED" : "OFFER_CANCELLED";
    this.news = () => say(phrase, say(`OFFER_${offer.toUpperCase()}`));
  }

  /** An offer must not wait behind a question, or beyond the edge of the window. */
  revealOffer() {
    this.dialog.close();
    find("#offer").scrollIntoView({ block: "nearest" });
  }

  offerSentence() {
    const offer = this.state.offer;
    return offer
      ? say(`OFFERS_${offer.offer.toUpperCase()}`, playerName(this.state, offer.from))
      : "";
  }

  /** The task stands until the player has moved, and comes back if that move is undone. */
  taskSentence() {
    const { state } = this;
    /** @type {State | null} The reply to a retry, which alone says what the task is. */
    const task = read("sessionStorage", "task");
    if (task?.game !== state.game || state.status === "over") return undefined;
    return state.ply <= task.ply + Number(task.turn !== task.you) ? task.message : undefined;
  }

  /** The line under the status: the most pressing thing that there is to say. */
  note() {
    const { state } = this;
    const aimed = this.table.board?.aimed;
    if (aimed) return say("WEB_TAP_AGAIN", cellName(state, aimed));
    if (this.isOffline) return "";
    const cause = state.cause?.message;
    if (this.place) return `${cause ?? ""} ${this.place.sentence}`.trim();
    if (this.isRetrying) return say("WEB_REVIEWING");
    if (state.offer && state.offer.from === state.you) return say("PANEL_ASKED");
    if (state.offer && !state.you) return this.offerSentence();
    if (cause) return cause;
    const gone = SEATS.find((seat) => state.players[seat]?.connected === false);
    // In a slow game the opponent is usually away, so that gives way to any news.
    const isUsual = state.if_away?.keep && !state.adjourned;
    if (gone) return (isUsual && this.news?.()) || absenceSentence(state, gone);
    const news = this.news?.() ?? openingWords(state)?.reason ?? this.choice?.sentence();
    return news ?? this.taskSentence() ?? rulesReminder(state);
  }

  /** @param {boolean} isMyTurn */
  showWords(isMyTurn) {
    const { state, isOffline } = this;
    // Without a connection we cannot know whose turn it is, and the server has dropped any offer.
    const unsure = isOffline ? say("WEB_OFFLINE") : this.outbox.progressSentence();
    const status = unsure ?? openingWords(state)?.step ?? statusSentence(state);
    const isAsked = !isOffline && state.offer && state.you && state.offer.from !== state.you;
    const failure = this.outbox.failureSentence();
    setText(find("#status"), status);
    setText(find("#note"), failure ?? this.note());
    find("#note").classList.toggle("refusal", failure !== null);
    find("#note").hidden = Boolean(isAsked) && failure === null;
    find("#offer").hidden = !isAsked;
    setText(find("#offer p"), this.offerSentence());
    for (const answer of ["yes", "no"]) button(answer).dataset.meaning = state.offer?.offer ?? "";
    find(".status-bar").classList.toggle("my-turn", isMyTurn && !unsure);
    setTitle(isMyTurn && !unsure ? `● ${status}` : status);
  }

  render() {
    // A reply can arrive after this screen has closed, and must then draw nothing.
    if (this.app.screen !== this) return;
    const { state } = this;
    const isMyTurn = state.you !== null && state.turn === state.you;
    const focused = document.activeElement;
    this.isOffline = !this.app.seat.state;
    this.table.showPlayers(state);
    const canPlace = isMyTurn && state.swap2?.stage !== "choose";
    this.table.showBoard(state, state, canPlace ? seatAfter(state.ply) : null);
    this.table.board?.markHint(this.hint);
    this.table.board?.markUnanswered(this.outbox.onItsWay("move"));
    this.showWords(isMyTurn);
    const places = this.app.lookout.placesIn(state.tournament ?? "");
    const isOrganiser = places.some(({ organiser }) => organiser);
    showButtons(state, Boolean(this.table.board?.aimed), isOrganiser);
    button("next-game").disabled = Boolean(this.place?.isLast);
    this.chat.showGame(state.game);
    this.chat.showWatchers(state.watchers ?? 0);
    this.chat.render();
    this.showTimes();
    // If the focused button can no longer be used, a keyboard carries on from the board. The focus
    // goes to the board as a whole, because Enter on a cell would play it.
    const isLost = focused && (!focused.isConnected || focused.closest("[hidden], :disabled"));
    if (isLost) this.table.board?.element.focus({ preventScroll: true });
  }

  /** Counts the times down between two states. Only the server decides that one has run out. */
  showTimes() {
    if (!this.isOffline) this.now = performance.now();
    const { state, now } = this;
    const running = [];
    for (const seat of SEATS) {
      const isRunning = state.turn === seat && !state.paused;
      const spent = isRunning ? now - (state.arrivedAt ?? now) : 0;
      const clockMs = state.clock && state.clock[seat] - spent;
      let absence = "";
      const heldUntil = state.players[seat]?.heldUntil;
      const isGone = state.players[seat]?.connected === false;
      if (heldUntil) absence = say("WEB_AWAY", duration(heldUntil - now));
      else if (isGone) absence = state.status === "over" ? say("WEB_LEFT") : say("WEB_AWAY", "");
      this.table.showTimes(state, seat, clockMs, absence);
      running.push((isRunning && clockMs) || 0, (heldUntil ?? now) - now);
    }
    this.ticker.follow(this.isOffline ? [] : running);
  }
}
