// The line to the server. Messages come down an event stream, and requests go up as POSTs. When
// the stream fails it is opened again, but a request is never sent again: it may have arrived.
/** @import {Message} from "./types.js" */

/** The server sends a probe when we have asked nothing for this long. */
const PROBE_EVERY_MS = 4000;
/** A stream that owes us a message, and is silent for this long, is taken for dead. */
const PATIENCE_MS = 7000;
const RETRY_FIRST_MS = 250;
const RETRY_LONGEST_MS = 3000;

/** The reply to every request that the server can no longer answer. */
const DISCONNECTED = { type: "error", code: "disconnected" };

/**
 * @typedef {object} Listener
 * @property {() => void} opened The server has said hello.
 * @property {() => void} closed
 * @property {(error: Message) => void} refused The server will not have this connection.
 * @property {(event: Message) => void} event A message that is no reply.
 */

export class Connection {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {EventSource | null} */
    this.stream = null;
    this.streamKey = "";
    this.isUp = false;
    this.lastId = 0;
    /** @type {Map<number, (reply: Message) => void>} */
    this.awaited = new Map();
    this.posting = Promise.resolve();
    this.retryMs = RETRY_FIRST_MS;
    /** Either the wait before the next try, or the wait for an owed message. */
    this.timer = 0;
    /** The date of the latest message. */
    this.heardAt = 0;
  }

  /** Starts a new stream. To the server, the end of the old one is a dropped connection. */
  open() {
    this.close();
    this.stream = new EventSource("/events");
    this.stream.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.stream.onerror = () => this.retry();
    this.expectWithin(PATIENCE_MS);
  }

  close() {
    clearTimeout(this.timer);
    this.stream?.close();
    this.stream = null;
    this.isUp = false;
    this.posting = Promise.resolve();
    for (const resolve of this.awaited.values()) resolve(DISCONNECTED);
    this.awaited.clear();
    this.listener.closed();
  }

  retry() {
    this.close();
    this.timer = window.setTimeout(() => this.open(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, RETRY_LONGEST_MS);
  }

  /** @param {number} ms */
  expectWithin(ms) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.retry(), ms);
  }

  /**
   * @param {object} request
   * @returns {Promise<Message>} The reply, which may be an error. It never rejects.
   */
  request(request) {
    if (!this.isUp) return Promise.resolve(DISCONNECTED);
    if (this.awaited.size === 0) this.expectWithin(PATIENCE_MS);
    const id = ++this.lastId;
    const key = this.streamKey;
    // POSTs can overtake one another, so each waits for the one before it.
    this.posting = this.posting.then(() => this.post(key, JSON.stringify({ ...request, id })));
    return new Promise((resolve) => this.awaited.set(id, resolve));
  }

  /**
   * @param {string} key The stream that the request was made on.
   * @param {string} line
   */
  async post(key, line) {
    const isCurrent = () => this.isUp && key === this.streamKey;
    if (!isCurrent()) return;
    const options = { method: "POST", headers: { "X-Inarow-Stream": key }, body: `${line}\n` };
    const response = await fetch("/requests", options).catch(() => null);
    if (!response?.ok && isCurrent()) this.retry();
  }

  /** @param {Message} message */
  receive(message) {
    const resolve = this.awaited.get(message.id);
    this.awaited.delete(message.id);
    this.heardAt = Date.now();
    const isOwed = this.awaited.size > 0 || message.type === "stream";
    this.expectWithin(PATIENCE_MS + (isOwed ? 0 : PROBE_EVERY_MS));

    if (resolve) {
      resolve(message);
    } else if (message.type === "stream") {
      this.streamKey = message.key;
    } else if (message.type === "hello") {
      this.isUp = true;
      this.retryMs = RETRY_FIRST_MS;
      this.request({ type: "alive" });
      this.listener.opened();
    } else if (message.type === "probe") {
      // A hidden tab's timers are slowed, but this handler runs unless the page is frozen.
      this.request({ type: "alive", probe: message.probe });
    } else if (this.isUp) {
      this.listener.event(message);
    } else {
      this.retryMs = RETRY_LONGEST_MS;
      this.retry();
      this.listener.refused(message);
    }
  }
}
