// What the address bar says. Its path is a code, and the entry in the history holds the rest.
/** @import {Address, Message} from "./types.js" */

export const CODE_LENGTH = 6;
/** Something that is no code is quoted back to the person, up to this length. */
const LONGEST_QUOTED = 12;
const LINK = /(?:https?:\/\/[^\s/]*|[\w.-]+[.:][\w-]+(?=\/))([^\s?#]*)/i;

/** @param {string} text */
export function hasLink(text) {
  return LINK.test(text);
}

/**
 * Finds the code in a link, a command or a whole message. Chat programs often take the next
 * punctuation mark for a part of a link, and a Chinese keyboard types wide letters.
 * @param {string} text
 * @returns {string} If nothing looks like a code, then the letters and digits that there are.
 */
export function codeIn(text) {
  const plain = text.normalize("NFKC");
  const path = (plain.match(LINK)?.[1] ?? plain).replace(/%[0-9a-f]{2}/gi, " ");
  const words = path.match(/[a-z0-9]+/gi) ?? [];
  const fitting = words.filter((word) => word.length === CODE_LENGTH);
  // An ordinary word can have six letters too, but it has no digit and is seldom in capitals.
  const code = fitting.find((word) => /\d|^[A-Z]+$/.test(word)) ?? fitting[0] ?? words.join("");
  return code.slice(0, LONGEST_QUOTED).toUpperCase();
}

/** @returns {Address & {linked?: string, gaveWay?: boolean}} README.md explains the last two. */
export function address() {
  return { ...history.state, code: codeIn(location.pathname) };
}

/**
 * Corrects the address, without a new entry in the history.
 * @param {string} code
 * @param {object | null} entry
 */
export function replaceAddress(code, entry = history.state) {
  history.replaceState(entry, "", `/${code}`);
}

/**
 * @param {Message} answer A state, or standings.
 * @returns {string} The code to show it at. An entrant with no opponent is at the tournament's.
 */
export function placeOf({ game, tournament, you, players }) {
  return !game || (tournament && you && !players.O) ? tournament : game;
}
