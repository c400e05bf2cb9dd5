// What the browser remembers: preferences, chat and seats' tokens. README.md explains the seats.
/** @import {Seat, State, Summary} from "./types.js" */

/** @typedef {{token: string, you: Seat, summary: Summary, savedAt: number}} SavedSeat */
/** @typedef {{name: string, text: string}} ChatLine */

/** No seat is held for longer than a day, unless the server's owner says otherwise. */
const SEAT_LIFE_MS = 24 * 60 * 60 * 1000;
const SEATS_KEPT = 8;

/** Holds the values that the browser refused to store, for as long as the page is open. */
const unstored = new Map();

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @returns {any} The value, or null.
 */
export function read(area, key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(window[area].getItem(`inarow.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {unknown} value
 */
export function write(area, key, value) {
  try {
    window[area].setItem(`inarow.${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}

/** @param {string} key */
export function preference(key) {
  return read("localStorage", key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function setPreference(key, value) {
  write("localStorage", key, value);
}

/**
 * @param {string} code
 * @returns {ChatLine[]} What this tab has heard in that game.
 */
export function savedChat(code) {
  const chat = read("sessionStorage", "chat");
  return chat?.code === code ? chat.lines : [];
}

/**
 * Only the latest game's chat is kept.
 * @param {string} code
 * @param {ChatLine[]} lines
 */
export function saveChat(code, lines) {
  write("sessionStorage", "chat", { code, lines });
}

/**
 * A rematch has a new code, and the talk goes on there.
 * @param {string} from
 * @param {string} to
 */
export function moveChat(from, to) {
  const lines = savedChat(from);
  if (lines.length > 0) saveChat(to, lines);
}

/** @returns {Record<string, string>} This tab's tokens, by the code of their game. */
export function tabTokens() {
  return read("sessionStorage", "tokens") ?? {};
}

/** @returns {SavedSeat[]} The seats of all this browser's tabs in unfinished games, newest first. */
export function browserSeats() {
  /** @type {SavedSeat[]} */
  const seats = read("localStorage", "seats") ?? [];
  return seats.filter((seat) => Date.now() - seat.savedAt < SEAT_LIFE_MS);
}

/**
 * Stops this tab from taking the seat by itself. The browser can still offer it.
 * @param {string} token
 */
export function releaseSeat(token) {
  const others = Object.entries(tabTokens()).filter(([, held]) => held !== token);
  write("sessionStorage", "tokens", Object.fromEntries(others));
}

/** @param {string} token */
export function forgetSeat(token) {
  releaseSeat(token);
  const others = browserSeats().filter((seat) => seat.token !== token);
  write("localStorage", "seats", others);
}

/** @param {string} code A game that is over, and so no longer worth offering. */
export function forgetGame(code) {
  const others = browserSeats().filter((seat) => seat.summary.game !== code);
  write("localStorage", "seats", others);
}

/**
 * A token outlives its game's code, because a rematch has a new one.
 * @param {string} token
 * @param {State} state
 */
export function saveSeat(token, state) {
  forgetSeat(token);
  write("sessionStorage", "tokens", { ...tabTokens(), [state.game]: token });
  if (state.status === "over") return;
  const seat = { token, you: state.you, summary: state, savedAt: Date.now() };
  write("localStorage", "seats", [seat, ...browserSeats()].slice(0, SEATS_KEPT));
}
