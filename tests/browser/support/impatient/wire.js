// What passes between one browser and the server, as overheard at a relay.

import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE_MS } from "../timing.js";

/** A page sends these by the clock, so it never stops sending them. */
const ROUTINE = ["ping", "peek", "alive"];

/** A page that has had all its answers, and has asked nothing for this long, is taken to be done. */
const QUIET_MS = 40;

function onLines(socket, handler) {
  createInterface({ input: socket })
    .on("error", () => {})
    .on("line", handler);
}

export class Wire {
  constructor() {
    /** The requests since `forget`. Each has its `reply` once that has come. */
    this.requests = [];
    /** The token of every seat that this browser was given. A tournament has only its newest. */
    this.tokens = new Map();
    /** The code of every game and tournament that this browser was shown. */
    this.codes = new Set();
    /** The code of every game in which it had a seat, and of those in which it moved. */
    this.satIn = new Set();
    this.movedIn = new Set();
    /** The open event streams, by their keys. */
    this.streams = new Map();
    this.busyAt = 0;
  }

  overhear(browser, server) {
    const stream = { awaited: new Map(), state: null };
    let key;
    onLines(browser, (line) => {
      if (line.startsWith("GET ")) this.busyAt = performance.now();
      key = line.match(/^X-Inarow-Stream: (\S+)/i)?.[1] ?? key;
      if (line.startsWith("{")) this.#takeRequest(this.streams.get(key), JSON.parse(line));
    });
    onLines(server, (line) => {
      const json = line.match(/^data: ?(\{".*)/)?.[1];
      if (json) this.#takeMessage(stream, JSON.parse(json));
    });
    browser.on("close", () => this.streams.delete(stream.key));
  }

  #takeRequest(stream, request) {
    if (!stream || ROUTINE.includes(request.type)) return;
    this.busyAt = performance.now();
    if (request.type === "move" && stream.state?.you) this.movedIn.add(stream.state.game);
    request.wasSeated = Boolean(stream.state?.you) && stream.state.status !== "over";
    stream.awaited.set(request.id, request);
    this.requests.push(request);
  }

  #takeMessage(stream, message) {
    if (message.type === "probe") return;
    if (message.type === "stream") {
      stream.key = message.key;
      this.streams.set(message.key, stream);
    }
    if (message.type === "state") {
      stream.state = message;
      // An entrant's wait has a code too, but nobody is shown it.
      if (!message.tournament || message.players.O) this.codes.add(message.game);
      if (message.you) this.satIn.add(message.game);
      if (message.token) this.tokens.set(message.tournament ?? message.token, message.token);
    }
    if (message.type === "standings") this.codes.add(message.tournament);
    const request = stream.awaited.get(message.id);
    stream.awaited.delete(message.id);
    if (request) request.reply = message;
    if (request || message.id === undefined) this.busyAt = performance.now();
  }

  forget() {
    this.requests = [];
  }

  /** Waits until every request has its reply, and nothing more is being asked. */
  async quiet() {
    const deadline = performance.now() + PATIENCE_MS;
    do {
      await pause(QUIET_MS);
      if (performance.now() > deadline) throw new Error("The page never stops asking.");
    } while (
      performance.now() - this.busyAt < QUIET_MS ||
      [...this.streams.values()].some(({ awaited }) => awaited.size > 0)
    );
  }
}
