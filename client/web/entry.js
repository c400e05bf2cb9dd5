// What this browser is in each tournament: an entrant, its organiser, or both.
/** @import {Message} from "./types.js" */
import { forgetSeat, read, write } from "./storage.js";

/** @typedef {{code: string, name?: string, token?: string, organiser?: string}} Entry */

const ENTRIES_KEPT = 50;

/** @returns {Entry[]} */
function entries() {
  return read("localStorage", "tournaments") ?? [];
}

/** @param {string} code */
export function entryIn(code) {
  return entries().find((entry) => entry.code === code) ?? { code };
}

/** @param {Entry} change Only an entrant's newest token works, so the one before it is forgotten. */
export function keepEntry(change) {
  const before = entryIn(change.code);
  const entry = { ...before, ...change };
  if (before.token && before.token !== entry.token) forgetSeat(before.token);
  const others = entries().filter(({ code }) => code !== entry.code);
  write("localStorage", "tournaments", [entry, ...others].slice(0, ENTRIES_KEPT));
}

/**
 * @param {Message} answer A state, or standings.
 * @returns {string} The code to show it at. An entrant with no opponent is at the tournament's.
 */
export function placeOf({ game, tournament, you, players }) {
  return !game || (tournament && you && !players.O) ? tournament : game;
}
