// The computer's strengths: their names, and the one that was last chosen. Here 0 stands for the
// level `random`, which in the protocol has no strength.
/** @import {Player, Size} from "./types.js" */
import { isWooden } from "./board-art.js";
import { say } from "./phrases.js";
import { preference, setPreference } from "./storage.js";

export const STRONGEST = 10;
/** The weakest that makes a game of gomoku. */
const FAIR_STRENGTH = 3;
const MEDIUM = 2;

/** @type {Record<number, string>} */
const NAMED = { 0: "LEVEL_RANDOM", 1: "LEVEL_EASY", 2: "LEVEL_MEDIUM", 10: "LEVEL_HARD" };

/** @param {number} strength */
export function strengthName(strength) {
  return say(NAMED[strength] ?? "LEVEL_NUMBER", strength);
}

/** @param {number} strength Its number, any name, and how it plays. */
export function strengthInFull(strength) {
  const isNamedStep = strength > 0 && strength in NAMED;
  const phrase = isNamedStep ? "WEB_NAMED_STRENGTH" : "WEB_NAMED";
  return say(phrase, strengthName(strength), say(`STRENGTH_${strength}`), strength);
}

/** @param {Player | null} player @returns {number | null} Null for a person. */
export function strengthOf(player) {
  return player?.level ? (player.strength ?? 0) : null;
}

/** @param {number} strength The fields of `create` that ask for it. */
export function computerAt(strength) {
  return { opponent: "computer", strength: strength > 0 ? strength : undefined };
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
  return preference(preferenceKey(size)) ?? (isWooden(size) ? FAIR_STRENGTH : MEDIUM);
}

/**
 * @param {Size} size
 * @param {number} strength
 */
export function preferStrength(size, strength) {
  setPreference(preferenceKey(size), strength);
}
