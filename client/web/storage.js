// What the browser remembers: preferences, seats' tokens and past games. README.md explains the seats.
/** @import {Seat, State, Summary} from "./types.js" */

/** @typedef {{token: string, you: Seat, summary: Summary}} SavedSeat */

/** @typedef {{game: string, summary?: Summary}} OwnGame It has a summary once it is known to be over. */

const SEATS_KEPT = 50;
const GAMES_KEPT = 500;
const LISTED =
  "game status rows cols k rule players time_control clock opening_rule swap2 winner reason ended_at".split(
    " ",
  );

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
    unstored.delete(key);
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

/** @returns {OwnGame[]} The games in which this browser has played, newest first. */
export function ownGames() {
  return read("localStorage", "played") ?? [];
}

/** @param {string} code One that the server no longer has. */
export function forgetOwnGame(code) {
  const others = ownGames().filter(({ game }) => game !== code);
  write("localStorage", "played", others);
}

/** @param {Summary} over It keeps only what a list shows. */
export function keepResult(over) {
  const fields = Object.entries(over).filter(([key]) => LISTED.includes(key));
  const summary = Object.fromEntries(fields);
  const games = ownGames().map((own) => (own.game === over.game ? { summary, ...own } : own));
  write("localStorage", "played", games);
}

/** @param {State} state */
function keepOwnGame(state) {
  const { game, status } = state;
  const games = ownGames();
  if (!games.some((own) => own.game === game))
    write("localStorage", "played", [{ game }, ...games].slice(0, GAMES_KEPT));
  // A state that brings a token answers a `resume`, so its game may have ended long ago.
  if (status === "over" && !state.token)
    keepResult({ ...state, ended_at: new Date().toISOString() });
}

/**
 * A token outlives its game's code, because a rematch has a new one. The tab keeps the old codes too.
 * @param {string} token
 * @param {State} state
 */
export function saveSeat(token, state) {
  claimSeat(state.game, token);
  if (state.you && state.status !== "waiting") keepOwnGame(state);
  const seats = browserSeats().filter((seat) => seat.token !== token);
  const seat = { token, you: state.you, summary: state };
  const kept = state.status === "over" ? seats : [seat, ...seats];
  write("localStorage", "seats", kept.slice(0, SEATS_KEPT));
}
