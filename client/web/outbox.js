// What a player has asked for in a game, and the server has not answered. It is shown as on its way
// or as not sent, so that nothing vanishes without a word.
/** @import {App} from "./app.js" */
/** @import {Message, State} from "./types.js" */
import { say } from "./phrases.js";

/** An answer that comes sooner than this needs no word, which would only flicker. */
const PROMPT_MS = 200;

/**
 * @typedef {object} Item
 * @property {Message} request
 * @property {State} state The game as it was when the person asked.
 * @property {boolean} isSlow
 */

/** @type {Record<string, string>} */
const NOUNS = {
  move: "WEB_A_MOVE",
  choose: "WEB_A_CHOICE",
  draw: "WEB_AN_OFFER",
  undo: "WEB_AN_OFFER",
  rematch: "WEB_AN_OFFER",
  decline: "WEB_AN_ANSWER",
  resign: "WEB_A_RESIGNATION",
};

/**
 * @param {string} phrase
 * @param {Item} item
 */
function sayOf(phrase, { request }) {
  const noun = request.accept ? "WEB_AN_ANSWER" : NOUNS[request.type];
  return say(phrase, say(noun ?? "WEB_A_REQUEST"));
}

/**
 * Whether a later state shows that a request has arrived, or that it no longer matters.
 * @param {Item} item
 * @param {State} now
 */
function isSettled({ request, state }, now) {
  if (now.game !== state.game || now.status !== state.status) return true;
  if (request.type === "move") return now.ply !== state.ply;
  if (request.type === "choose") return now.swap2?.stage !== "choose";
  return request.type === "undo" && now.ply < state.ply;
}

export class Outbox {
  /**
   * @param {App} app
   * @param {() => void} onChange
   */
  constructor(app, onChange) {
    this.app = app;
    this.onChange = onChange;
    /** @type {Item[]} */
    this.pending = [];
    /** @type {{item: Item, isCertain: boolean} | null} The latest request that did not get through. */
    this.failure = null;
  }

  /** @param {string} type @returns {Message} The request of that type that is on its way, if any. */
  onItsWay(type) {
    return this.pending.find(({ request }) => request.type === type)?.request;
  }

  /**
   * @param {Message} request
   * @param {State} state
   * @returns {Promise<Message | null>} The reply, or null if it was refused or did not get through.
   */
  async send(request, state) {
    // Someone who tires of waiting presses again. A second Undo would take back another move.
    if (this.onItsWay(request.type)) return null;
    const item = { request, state, isSlow: false };
    this.failure = this.app.isLive ? null : { item, isCertain: true };
    const reply = this.failure ? null : await this.deliver(item);
    this.onChange();
    return reply;
  }

  /** @param {Item} item */
  async deliver(item) {
    this.pending.push(item);
    this.onChange();
    const timer = setTimeout(() => {
      item.isSlow = true;
      this.onChange();
    }, PROMPT_MS);
    const reply = await this.app.ask(item.request);
    clearTimeout(timer);
    this.pending = this.pending.filter((other) => other !== item);
    // The stream broke, and either the request or its reply was lost. The next state tells which.
    if (!reply && !this.app.connection.isUp) this.failure = { item, isCertain: false };
    return reply;
  }

  /** @param {State} state One that has just arrived. */
  update(state) {
    if (!this.failure) return;
    const { item } = this.failure;
    this.failure = isSettled(item, state) ? null : { item, isCertain: true };
  }

  progressSentence() {
    const slow = this.pending.find(({ isSlow }) => isSlow);
    return slow ? sayOf("WEB_SENDING", slow) : null;
  }

  failureSentence() {
    const { failure } = this;
    return failure && sayOf(failure.isCertain ? "WEB_NOT_SENT" : "WEB_MAYBE_SENT", failure.item);
  }
}
