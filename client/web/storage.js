// What the browser remembers: preferences and seats' tokens. README.md explains the seats.
/** @import {Seat, State, Summary} from "./types.js" */

/** @typedef {{token: string, you: Seat, summary: Summary}} SavedSeat */

const SEATS_KEPT = 50;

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

/**
 * @param {string} key A key in `localStorage`.
 * @param {(value: any) => void} listener Called when another tab has changed its value.
 */
export function onChange(key, listener) {
  window.addEventListener("storage", (event) => {
    if (event.key === `inarow.${key}`) listener(JSON.parse(event.newValue ?? "null"));
  });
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

/** @returns {Record<string, string>} This tab's tokens, by the code of their game. */
export function tabTokens() {
  return read("sessionStorage", "tokens") ?? {};
}

/** @returns {SavedSeat[]} The seats of all this browser's tabs in unfinished games, newest first. */
export function browserSeats() {
  return read("localStorage", "seats") ?? [];
}

/**
 * Makes this tab take the seat whenever its address is that code.
 * @param {string} code
 * @param {string} token
 */
export function claimSeat(code, token) {
  write("sessionStorage", "tokens", { ...tabTokens(), [code]: token });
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
 * A token outlives its game's code, because a rematch has a new one. The tab keeps the old codes too.
 * @param {string} token
 * @param {State} state
 */
export function saveSeat(token, state) {
  claimSeat(state.game, token);
  const seats = browserSeats().filter((seat) => seat.token !== token);
  const seat = { token, you: state.you, summary: state };
  const kept = state.status === "over" ? seats : [seat, ...seats];
  write("localStorage", "seats", kept.slice(0, SEATS_KEPT));
}
