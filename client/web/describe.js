// Puts games, players and errors into words.
/** @import {Cell, Message, Seat, Size, State, Summary, TimeControl} from "./types.js" */
import { columnLetter, isWooden, piecesOf } from "./board-art.js";
import { say } from "./phrases.js";
import { HOUR, period } from "./time.js";

/** @type {Seat[]} */
export const SEATS = ["X", "O"];

/**
 * @param {Seat} seat
 * @returns {Seat}
 */
export function otherSeat(seat) {
  return seat === "X" ? "O" : "X";
}

/** @param {Summary} game */
export function hasComputer(game) {
  return SEATS.some((seat) => game.players[seat]?.level);
}

/**
 * @param {number} ply
 * @returns {Seat} Whose stone comes after that many.
 */
export function seatAfter(ply) {
  return SEATS[ply % 2];
}

/**
 * @param {Summary} game
 * @param {Seat} seat
 */
export function pieceName(game, seat) {
  return say(`WEB_${piecesOf(game)[seat].toUpperCase()}`);
}

/**
 * @param {Summary} game
 * @param {Seat} seat
 */
export function playerName(game, seat) {
  const player = game.players[seat];
  if (!player) return "";
  if (player.level) return say("WEB_COMPUTER");
  // A file need not name its players.
  return player.name || pieceName(game, seat).replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {Summary} game */
export function playerNames(game) {
  const seated = SEATS.filter((seat) => game.players[seat]);
  return seated.map((seat) => playerName(game, seat)).join(say("VERSUS"));
}

/**
 * A cell as its board labels it.
 * @param {Size} size
 * @param {Cell} cell
 */
export function cellName(size, { row, col }) {
  return isWooden(size) ? `${columnLetter(col)}${row}` : say("WEB_ROW_COL", row, col);
}

/** @param {Summary} game */
function rulesSentence(game) {
  const phrase = game.rule === "freestyle" ? "RULES" : `RULES_${game.rule.toUpperCase()}`;
  return say(phrase, game.rows, game.cols, game.k);
}

/** @param {State} state The rules, short enough to stand under the board. */
export function rulesReminder(state) {
  if (state.rule !== "renju") return rulesSentence(state);
  return say(state.forbidden?.length ? "WEB_CROSSES" : "WEB_RENJU_REMINDER");
}

/** @param {Summary} game A state says so in `opening_rule`, and a list says `swap2: true`. */
export function hasSwap2(game) {
  return game.opening_rule === "swap2" || /** @type {Message} */ (game).swap2 === true;
}

/** @param {Summary} game The rules, the opening and the clock, in whole sentences. */
export function terms(game) {
  const time = game.time_control;
  const lines = [rulesSentence(game)];
  if (hasSwap2(game)) lines.push(say("WEB_NAMED", say("WEB_SWAP2_NAME"), say("WEB_SWAP2")));
  if (time) {
    const phrase = time.per_move ? "WEB_EACH_MOVE_HAS" : "TIME_CONTROL";
    lines.push(say(phrase, period(time.initial_ms), time.increment_ms / 1000));
  }
  return lines.join("\n");
}

/** @param {TimeControl} time Such as "5+3", or "3 days a move". */
export function clockInBrief({ initial_ms, increment_ms, per_move }) {
  if (per_move) return say("WEB_PER_MOVE", period(initial_ms));
  const seconds = initial_ms / 1000;
  const short = seconds % 60 ? seconds + say("SECONDS_MARK") : seconds / 60;
  return `${initial_ms > 2 * HOUR ? period(initial_ms) : short}+${increment_ms / 1000}`;
}

/** @param {Summary} game The terms, short enough for a list. */
export function termsInBrief(game) {
  const parts = [say("WEB_SIZE", game.rows, game.cols), say("WEB_IN_A_ROW", game.k)];
  if (game.rule !== "freestyle") parts.push(say(`RULE_${game.rule.toUpperCase()}`));
  if (hasSwap2(game)) parts.push(say("WEB_SWAP2_NAME"));
  // A state has the time control in `time_control`, and a list has it in `clock`.
  const time = game.time_control ?? /** @type {Message} */ (game).clock;
  if (time) parts.push(clockInBrief(time));
  return parts.join(" · ");
}

/** @param {Summary} game */
export function resultInBrief(game) {
  if (game.winner) return say("STATUS_WON", playerName(game, game.winner));
  return say(game.reason === "abandoned" ? "STATUS_ABANDONED" : "STATUS_DRAWN");
}

/** @param {State} state */
function result(state) {
  if (!state.winner) {
    if (state.reason === "abandoned") return say("ABANDONED");
    if (state.reason === "agreed") return say("DRAW_AGREED");
    return say(state.board.join("").includes(".") ? "DRAW_NO_MOVE" : "DRAW_FULL");
  }
  const loser = otherSeat(state.winner);
  const loserName = playerName(state, loser);
  /** @type {Record<string, string>} */
  const reasons = {
    line: say("BY_LINE", state.k),
    resign: loser === state.you ? say("BY_YOUR_RESIGN") : say("BY_RESIGN", loserName),
    timeout: say("BY_TIMEOUT", loserName),
    abandoned: say("BY_ABANDONED", loserName),
  };
  const how = reasons[state.reason ?? ""] ?? "";
  if (state.winner === state.you) return say("YOU_WIN", how);
  return say("OTHER_WINS", playerName(state, state.winner), how);
}

/** @param {State} state Whose turn it is, or the result. */
export function statusSentence(state) {
  if (state.status === "over") return result(state);
  if (state.turn === null) return say("WEB_WAITING");
  if (state.turn === state.you) return say("PANEL_YOUR_MOVE");
  if (state.players[state.turn]?.level) return say("PANEL_THINKING");
  return say("PANEL_THEIR_MOVE", playerName(state, state.turn));
}

/**
 * The page words these errors itself. The server's sentences speak of commands or of JSON fields.
 * @type {Record<string, string>}
 */
const OWN_SENTENCES = {
  in_game: "WEB_IN_GAME",
  game_full: "WEB_FULL",
  no_such_game: "NOTICE_CLOSED",
  stale: "WEB_STALE",
  disconnected: "WEB_RECONNECTING",
};

/** @param {Message} error */
export function errorSentence(error) {
  return error.code in OWN_SENTENCES ? say(OWN_SENTENCES[error.code]) : error.message;
}
