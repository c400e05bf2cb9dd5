// The game that this connection plays or watches, and the token of its seat there. This file knows
// nothing of the address bar or the screens. README.md explains how a seat survives a reload.
/** @import {Connection} from "./connection.js" */
/** @import {Message, Player, Seat, State, View} from "./types.js" */
import { keepChat } from "./chat.js";
import { hasComputer, otherSeat, SEATS } from "./describe.js";
import { keepEntry, placeOf } from "./entry.js";
import {
  browserSeats,
  forgetGame,
  forgetSeat,
  releaseSeat,
  saveSeat,
  tabTokens,
  write,
} from "./storage.js";

/** @param {Player | null} player One who is away has a grace time, which counts down from now. */
function startGrace(player) {
  if (player?.grace_ms !== undefined) player.heldUntil = performance.now() + player.grace_ms;
}

/**
 * @param {{code: string, view?: View}} address
 * @returns {string | undefined} The token with which this tab sits down there. A replay needs none.
 */
function tokenFor({ code, view }) {
  return view === "replay" || view === "review" ? undefined : tabTokens()[code];
}

/**
 * @param {State} state
 * @returns This browser's seat there. If two of its tabs played each other, an empty one comes first.
 */
export function ownSeat(state) {
  const seats = browserSeats().filter((seat) => seat.summary.game === state.game);
  return seats.find((seat) => !state.players[seat.you]?.connected) ?? seats[0];
}

export class SeatKeeper {
  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {State | null} The game's latest state, or null if we are at no game. */
    this.state = null;
    /** The token of our seat, or "" if we have none. */
    this.token = "";
    this.isSitting = false;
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
    if (reply.type === "state") this.take(reply);
    else if (reply.code === "bad_token" && "token" in request) forgetSeat(String(request.token));
    return reply;
  }

  /** @param {{code: string, view?: View}} address Whether it leads to the seat that we are in. */
  isSeatedAt(address) {
    return tokenFor(address) === this.token;
  }

  /** @param {{code: string, view?: View}} address Whether we must leave our game to get there. */
  isElsewhere(address) {
    if (!this.state) return false;
    const isOtherSeat = (tokenFor(address) ?? this.token) !== this.token;
    return placeOf(this.state) !== address.code || isOtherSeat;
  }

  /**
   * Goes to where a code leads now. That is a later game of its series if one is running, and it is
   * this browser's seat there if nobody is in it.
   * @param {{code: string, view?: View, gaveWay?: boolean}} address
   * @param {() => boolean} isWanted Whether the person still wants to see this game.
   * @returns {Promise<Message | null>} The reply, or null if a new stream must start afresh.
   */
  async enter({ code, view, gaveWay }, isWanted) {
    let reply = await this.visit(code, tokenFor({ code, view }), isWanted);
    if (reply?.latest && (!view || view === "watch")) {
      reply = await this.visit(reply.latest, tabTokens()[reply.latest], isWanted);
      // When nothing is running, a link to a finished game still means that game.
      const isIdle = reply?.status === "over" && !reply.you && !view;
      if (isIdle || reply?.type === "error") reply = await this.visit(code, undefined, isWanted);
    }
    if (reply?.status === "playing" && !reply.you && !view && !gaveWay && !document.hidden) {
      const own = ownSeat(reply);
      const isEmpty = own && !reply.players[own.you].connected;
      if (isEmpty) reply = await this.visit(reply.game, own.token, isWanted);
    }
    if (reply?.type === "state") this.take(reply);
    return reply;
  }

  /**
   * Takes a seat again, or watches its game if there is no token that works.
   * @param {string} code
   * @param {string | undefined} token
   * @param {() => boolean} isWanted
   * @returns {Promise<Message | null>} As from `enter`.
   */
  async visit(code, token, isWanted) {
    const request = token ? { type: "resume", token } : { type: "watch", game: code };
    const reply = await this.connection.request(request);
    if (reply.code === "disconnected") return null;
    if (!isWanted()) {
      // The server may have put us at the game. A new stream is at no game.
      this.connection.open();
      return null;
    }
    if (!token || reply.code !== "bad_token") return reply;
    forgetSeat(token);
    return this.visit(code, undefined, isWanted);
  }

  /**
   * Gives up the game for good. A running game is aborted if it can be, and else resigned.
   * @returns {Promise<Message>} The reply.
   */
  async leave() {
    const { token } = this;
    const reply = await this.connection.request({ type: "leave", abort: true });
    if (reply.type === "error") return reply;
    forgetSeat(token);
    this.clear();
    return reply;
  }

  /**
   * Goes away from the game, but keeps a seat in it if it is unfinished. `leave` would resign, so in
   * that case we start a new stream, and the server holds the seat as it does after any drop.
   */
  stepAway() {
    if (this.token && this.state?.status !== "over") return this.connection.open();
    this.connection.request({ type: "leave" });
    this.clear();
  }

  /** Another tab has taken the seat. If this one resumed too, they would take turns for ever. */
  giveWay() {
    releaseSeat(this.token);
    this.clear();
  }

  /** Notes that the connection is at no game. The stored token stays, so we can resume later. */
  clear() {
    this.state = null;
    this.token = "";
  }

  /** @param {State} state One that has just arrived. Its clocks count down from now. */
  take(state) {
    state.arrivedAt = performance.now();
    for (const seat of SEATS) startGrace(state.players[seat]);
    this.state = state;
    this.token = state.token ?? this.token;
    const { tournament: code, token, you } = state;
    if (code && token && you) {
      keepEntry({ code, token, name: state.players[you]?.name });
      write("sessionStorage", "entrant", code);
    }
    // A wait that ends with no opponent is no game, and the server does not keep it.
    if (this.token && (state.status !== "over" || placeOf(state) === state.game))
      saveSeat(this.token, state);
    if (state.status === "over") forgetGame(state.game);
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
      const player = { name: event.name, connected: event.connected, grace_ms: event.grace_ms };
      startGrace(player);
      state.players[/** @type {Seat} */ (event.seat)] = player;
      if (state.paused && !event.paused) state.arrivedAt = performance.now();
      state.paused = event.paused;
    } else if (event.type === "offer") {
      state.offer = event.status === "open" ? { offer: event.offer, from: event.from } : undefined;
    } else if (event.type === "can") {
      state.can = event.can;
    } else if (event.type === "watchers") {
      state.watchers = event.watchers;
    } else if (event.type === "chat") {
      keepChat(state.game, event);
    }
  }

  /** Whether another person would see us drop, if the stream closed now. */
  isWithSomeone() {
    const { state } = this;
    if (!state?.you || hasComputer(state)) return false;
    return state.status !== "over" || Boolean(state.players[otherSeat(state.you)]?.connected);
  }
}
