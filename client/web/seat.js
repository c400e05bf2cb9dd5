// The game that this connection plays or watches. This file knows nothing of the screens.
// README.md explains how a code leads to a seat.
/** @import {Connection} from "./connection.js" */
/** @import {Message, Player, Seat, State, View} from "./types.js" */
import { placeOf } from "./address.js";
import { expectChatAgain, keepChat } from "./chat.js";
import { hasComputer, otherSeat, SEATS } from "./describe.js";
import { read, write } from "./storage.js";

/** By this time the server has dropped a connection that we lost, and anyone in its place is another. */
const LINGERS_MS = 30000;

/** Whether a connection that this tab has lost may still be in its place. */
export function mayLinger() {
  return Date.now() < read("sessionStorage", "lost-at") + LINGERS_MS;
}

/** @param {Player | null} player One who is away has a grace time, which counts down from now. */
function startGrace(player) {
  if (player?.grace_ms !== undefined) player.heldUntil = performance.now() + player.grace_ms;
}

/** @returns {{game?: string, seat?: Seat}} Where this tab sits, or sat when it lost its connection. */
export function tabSeat() {
  return read("sessionStorage", "seat") ?? {};
}

/** @param {{game?: string, seat?: Seat}} seat */
export function setTabSeat(seat) {
  write("sessionStorage", "seat", seat);
}

export class SeatKeeper {
  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {State | null} The game's latest state, or null if we are at no game. */
    this.state = null;
    /** @type {Set<string>} The codes that we know to lead to our seat, as each rematch has a new one. */
    this.series = new Set();
    /** The tournament in which we were waiting for a game when we went elsewhere, or "". */
    this.leftWait = "";
    this.isSitting = false;
    /** How many requests to resume or to watch are under way. */
    this.visits = 0;
  }

  isSeated() {
    return Boolean(this.state?.you);
  }

  /**
   * Asks for a seat. Only one such request is under way at a time.
   * @param {object} request A `create`, `join`, `resume` or `retry`.
   * @returns {Promise<Message | null>} The reply, or null if the request was not sent.
   */
  async sit(request) {
    if (this.isSitting) return null;
    this.isSitting = true;
    const reply = await this.connection.request(request);
    this.isSitting = false;
    if (reply.type !== "state") return reply;
    this.series.clear();
    expectChatAgain();
    this.take(reply);
    return reply;
  }

  /** @param {{code: string, view?: View}} address Whether it leads to the seat that we are in. */
  isSeatedAt({ code, view }) {
    return this.series.has(code) && view !== "replay" && view !== "review";
  }

  /**
   * Goes to where a code leads now: to our seat in its series, or else to watch.
   * @param {{code: string, view?: View, gaveWay?: boolean}} address
   * @param {boolean} isOwnTournament Its screen decides whether to take the entry.
   * @param {() => boolean} isWanted Whether the person still wants to see this game.
   * @returns {Promise<Message | null>} The reply, or null if it no longer matters.
   */
  async enter({ code, view, gaveWay }, isOwnTournament, isWanted) {
    const { game, seat } = tabSeat();
    const wasHere = game === code;
    const wantsSeat = !view && !isOwnTournament && (wasHere || !(gaveWay || document.hidden));
    let reply = null;
    if (wantsSeat) {
      const isOwn = wasHere && mayLinger();
      reply = await this.resume({ game: code, seat: wasHere ? seat : undefined }, isOwn, isWanted);
      // The sides have changed, if a rematch began just as the connection was lost.
      if (wasHere && reply?.code === "not_allowed")
        reply = await this.resume({ game: code }, isOwn, isWanted);
      if (!reply || reply.code === "no_such_game") return reply;
    }
    // In a tournament, any code leads to the entrant's latest game, which may be another and over.
    const isOtherGame = reply?.tournament && reply.status === "over" && reply.game !== code;
    if (!reply || reply.type === "error" || isOtherGame)
      reply = await this.watch(code, view, isWanted);
    if (reply?.type === "state") this.take(reply);
    if (reply?.you && !reply.tournament) this.series.add(code);
    return reply;
  }

  /**
   * Takes a place of our key's.
   * @param {object} place
   * @param {boolean} displaces Whether to take it even if a connection is in it.
   * @param {() => boolean} isWanted
   */
  async resume(place, displaces, isWanted) {
    const request = { type: "resume", ...place, if_free: !displaces, chat: true };
    const reply = await this.visit(request, isWanted);
    expectChatAgain();
    return reply;
  }

  /**
   * Watches a game, or a later one of its series if that is running.
   * @param {string} code
   * @param {View | undefined} view
   * @param {() => boolean} isWanted
   */
  async watch(code, view, isWanted) {
    const ask = (/** @type {string} */ game) => this.visit({ type: "watch", game }, isWanted);
    const named = await ask(code);
    if (!named?.latest || (view && view !== "watch")) return named;
    const latest = await ask(named.latest);
    // When nothing is running, a link to a finished game still means that game.
    const isIdle = latest?.status === "over" && !view;
    return isIdle || latest?.type === "error" ? ask(code) : latest;
  }

  /**
   * @param {object} request
   * @param {() => boolean} isWanted
   * @returns {Promise<Message | null>} As from `enter`.
   */
  async visit(request, isWanted) {
    this.visits++;
    const reply = await this.connection.request(request);
    this.visits--;
    return reply.code !== "disconnected" && isWanted() ? reply : null;
  }

  /**
   * Gives up the game for good. A running game is aborted if it can be, and else resigned,
   * unless it is slow or adjourned.
   * @returns {Promise<Message>} The reply.
   */
  async leave() {
    const reply = await this.connection.request({ type: "leave", abort: true, keep: true });
    if (reply.type !== "error") this.giveWay();
    return reply;
  }

  /** @param {string} code Leaves the board unless it is at that code. The seat stays ours. */
  keepOnly(code) {
    const { state } = this;
    if (tabSeat().game !== code) setTabSeat({});
    // A request that is under way may yet seat us, and the server takes this one after it.
    if (this.visits === 0 && (!state || placeOf(state) === code)) return;
    if (state?.tournament && state.status === "waiting") this.leftWait = state.tournament;
    this.connection.request({ type: "away" });
    this.clear();
  }

  /** This tab is no longer in its seat, and will not take it from whoever is. */
  giveWay() {
    setTabSeat({});
    this.clear();
  }

  /** The server may not know yet that the connection has ended. */
  noteLoss() {
    if (this.connection.heardAt) write("sessionStorage", "lost-at", this.connection.heardAt);
    this.clear();
  }

  /** Notes that the connection is at no game. */
  clear() {
    this.state = null;
    this.series.clear();
  }

  /** @param {State} state One that has just arrived. Its clocks count down from now. */
  take(state) {
    state.arrivedAt = performance.now();
    for (const seat of SEATS) startGrace(state.players[seat]);
    this.state = state;
    if (!state.you) return;
    this.series.add(state.game);
    setTabSeat({ game: placeOf(state), seat: state.you });
    if (!state.tournament) return;
    write("sessionStorage", "entrant", state.tournament);
    this.leftWait = "";
  }

  /**
   * Some changes come as events, with no new state. They are applied here, whichever screen is
   * showing, so that a screen that opens later finds the state up to date.
   * @param {Message} event
   */
  apply(event) {
    const { state } = this;
    if (!state) return;
    if (event.type === "presence") {
      const { name, connected, grace_ms } = event;
      const seat = /** @type {Seat} */ (event.seat);
      const { level, strength, name: formerName } = state.players[seat] ?? {};
      Object.assign(event, { formerName, wasPaused: state.paused, wasAdjourned: state.adjourned });
      state.players[seat] = { name, connected, grace_ms, level, strength };
      startGrace(state.players[seat]);
      state.adjourned = event.adjourned;
      if (state.paused && !event.paused) state.arrivedAt = performance.now();
      state.paused = event.paused;
    } else if (event.type === "offer") {
      state.offer = event.status === "open" ? { offer: event.offer, from: event.from } : undefined;
    } else if (event.type === "can") {
      state.can = event.can;
      state.if_away = event.if_away;
    } else if (event.type === "watchers") {
      state.watchers = event.watchers;
    } else if (event.type === "chat") {
      keepChat(state, event);
    }
  }

  /** Whether another person would see us drop, if the stream closed now. */
  isWithSomeone() {
    const { state } = this;
    if (!state?.you || hasComputer(state)) return false;
    return state.status !== "over" || Boolean(state.players[otherSeat(state.you)]?.connected);
  }
}
