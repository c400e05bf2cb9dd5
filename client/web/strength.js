// The computer's strengths: their names, the one that was last chosen, and the best that was beaten.
// Here 0 stands for the level `random`, which in the protocol has no strength.
/** @import {Player, Rules, Size} from "./types.js" */
import { isWooden, upTo } from "./board-art.js";
import { find, html, setText } from "./dom.js";
import { boardFacts, say } from "./phrases.js";
import { preference, setPreference } from "./storage.js";

const STRONGEST = 10;

/** @type {Record<number, string>} */
const NAMED = { 0: "LEVEL_RANDOM", 1: "LEVEL_EASY", 2: "LEVEL_MEDIUM", 10: "LEVEL_HARD" };

/** @param {number} strength */
export function strengthName(strength) {
  return say(NAMED[strength] ?? "LEVEL_NUMBER", strength);
}

/** @param {number} strength Its number, any name, and how it plays. */
function strengthInFull(strength) {
  const isNamedStep = strength > 0 && strength in NAMED;
  const phrase = isNamedStep ? "WEB_NAMED_STRENGTH" : "WEB_NAMED";
  return say(phrase, strengthName(strength), say(`STRENGTH_${strength}`), strength);
}

/** @param {Player | null} player @returns {number | null} Null for a person. */
export function strengthOf(player) {
  return player?.level ? (player.strength ?? 0) : null;
}

/** @param {number} strength The fields of `create` or `retry` that ask for it. */
export function computerAt(strength) {
  return strength > 0 ? { strength } : { level: "random" };
}

/** @param {Size} size Being good at tic-tac-toe says little about gomoku, so each has its own. */
function preferenceKey(size) {
  return isWooden(size) ? "strength-large" : "strength-small";
}

/** Whether the person has ever chosen a strength, on any board. */
export function hasChosenStrength() {
  return ["strength-large", "strength-small"].some((key) => preference(key) !== null);
}

/** @param {Size} size @returns {number} */
export function preferredStrength(size) {
  const first = boardFacts().first_strength[Math.max(size.rows, size.cols)];
  return preference(preferenceKey(size)) ?? first ?? 0;
}

/**
 * @param {Size} size
 * @param {number} strength
 */
export function preferStrength(size, strength) {
  setPreference(preferenceKey(size), strength);
}

/** @param {Rules} board */
function beatenKey({ rows, cols, k, rule }) {
  return `beaten-${rows}-${cols}-${k}-${rule}`;
}

/**
 * @param {Rules} board
 * @param {number} strength One that the server says was beaten there.
 */
export function noteBeaten(board, strength) {
  if (strength > preference(beatenKey(board))) setPreference(beatenKey(board), strength);
}

/** The field in which a level is chosen. An option's index is its strength. */
export function levelField() {
  /** @type {HTMLSelectElement} */
  const select = find("#strength");
  select.append(...[0, ...upTo(STRONGEST)].map((value) => html("option", { value })));
  return select;
}

/**
 * Words that field, with the best level that was beaten on the board.
 * @param {Rules} board
 * @param {string} [news] It takes the place of the label.
 */
export function showLevels(board, news) {
  /** @type {HTMLSelectElement} */
  const select = find("#strength");
  const best = preference(beatenKey(board));
  for (const option of select.options) {
    const mark = option.index === best ? say("BEST_BEATEN") : "";
    setText(option, strengthInFull(option.index) + mark);
  }
  const label = news ?? say(best ? "WEB_LEVEL_AND_BEST" : "WEB_LEVEL", best);
  setText(/** @type {Element} */ (select.previousElementSibling), label);
}
