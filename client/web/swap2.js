// The swap2 opening in words, for someone who has never heard of it. The server says which stage
// the opening is at, and who must act.
/** @import {Seat, State} from "./types.js" */
import { otherSeat, pieceName, playerName, seatAfter } from "./describe.js";
import { say } from "./phrases.js";

const FIRST_STONES = 3;
const FURTHER_STONES = 2;

/**
 * @param {State} state
 * @returns {{step: string, reason: string} | null} What is to be done now, and why; or null
 * outside the opening.
 */
export function openingWords(state) {
  const { swap2, turn, ply } = state;
  if (!swap2 || !turn) return null;
  const isMine = turn === state.you;
  const actor = playerName(state, turn);
  if (swap2.stage === "choose") {
    const step = isMine ? say("WEB_PICK") : say("WEB_PICKING", actor);
    return {
      step,
      reason: say(isMine && swap2.more ? "WEB_PICK_OR_ADD" : "WEB_PICK_WHY"),
    };
  }
  const isFirst = ply < FIRST_STONES;
  const total = isFirst ? FIRST_STONES : FURTHER_STONES;
  const number = total - swap2.left + 1;
  if (isMine) {
    const step = say("WEB_SET_STONE", pieceName(state, seatAfter(ply)), number, total);
    return { step, reason: say(isFirst ? "WEB_SET_FIRST_WHY" : "WEB_SET_FURTHER_WHY") };
  }
  const step = say("WEB_SETTING", actor, number, total);
  return { step, reason: isFirst ? say("WEB_SWAP2") : say("WEB_SETTING_FURTHER_WHY", actor) };
}

/**
 * Who took which colour, if that is what happened between two states of a game.
 * @param {State} before
 * @param {State} state
 * @returns {(() => string) | null}
 */
export function choiceBetween(before, state) {
  const chooser = before.swap2?.stage === "choose" ? before.turn : null;
  // After a lost connection the states may be further apart than one choice and one move.
  if (!chooser || state.swap2 || state.status === "over" || state.ply > before.ply + 1) return null;
  const wasSwapped = state.you
    ? state.you !== before.you
    : state.players.X?.name !== before.players.X?.name;
  const taken = wasSwapped ? otherSeat(chooser) : chooser;
  return () => choiceSentence(state, taken);
}

/**
 * @param {State} state
 * @param {Seat} taken The seat that the chooser now has.
 */
function choiceSentence(state, taken) {
  const left = otherSeat(taken);
  const [takenPiece, leftPiece] = [pieceName(state, taken), pieceName(state, left)];
  if (state.you === taken) return say("WEB_YOU_TOOK", takenPiece);
  const phrase = state.you ? "WEB_THEY_TOOK" : "WEB_ONE_TOOK";
  return say(phrase, playerName(state, taken), takenPiece, leftPiece, playerName(state, left));
}
