// What the browser remembers. README.md lists it.
/** @import {Summary} from "./types.js" */

const GAMES_KEPT = 500;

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

/** @returns {Summary[]} This browser's finished games, newest first. The server lists only 20. */
export function pastGames() {
  /** @type {{summary?: Summary}[]} */
  const played = preference("played") ?? [];
  const games = played.flatMap(({ summary }) => summary ?? []);
  return games.sort((a, b) => Date.parse(b.ended_at ?? "") - Date.parse(a.ended_at ?? ""));
}

/** @param {Summary[]} finished A game comes twice if our tabs played each other. */
export function keepResults(finished) {
  const known = new Set(pastGames().map(({ game }) => game));
  const added = [];
  for (const summary of finished) {
    if (!known.has(summary.game)) added.push({ game: summary.game, summary });
    known.add(summary.game);
  }
  if (added.length > 0)
    setPreference("played", [...added, ...(preference("played") ?? [])].slice(0, GAMES_KEPT));
}
