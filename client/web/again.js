// Games against the computer that grow out of a finished one: a retry, and the next strength.
/** @import {App} from "./app.js" */
/** @import {GameRecord, State} from "./types.js" */
import { hasSwap2, seatAfter } from "./describe.js";
import {
  computerAt,
  computerStrength,
  FAIR_STRENGTH,
  preferStrength,
  STRONGEST,
} from "./strength.js";

/** @param {GameRecord} record */
function sameBoard(record) {
  const { rows, cols, k, rule } = record;
  return { type: "create", rows, cols, k, rule, private: record.private };
}

/**
 * Takes the side that is to move after that many of a game's moves.
 * @param {App} app
 * @param {GameRecord} record
 * @param {number} ply
 */
export function playFrom(app, record, ply) {
  return app.sit({
    ...sameBoard(record),
    ...computerAt(computerStrength(record) ?? FAIR_STRENGTH),
    moves: record.moves.slice(0, ply),
    seat: seatAfter(ply),
  });
}

/** @param {State} state @returns {number | null} The moves before the loser's last, for the loser. */
export function retryPly({ you, winner, ply }) {
  if (!you || !winner || winner === you) return null;
  const before = seatAfter(ply) === you ? ply - 2 : ply - 1;
  return before >= 0 ? before : null;
}

/**
 * @param {App} app
 * @param {State} state
 */
export async function retryLastMove(app, state) {
  const record = await app.ask({ type: "record", game: state.game });
  if (record) await playFrom(app, record, retryPly(state) ?? 0);
}

/** @param {State} state @returns {number | null} What to offer one who has beaten the computer. */
export function nextStrength(state) {
  const beaten = state.you && state.winner === state.you ? computerStrength(state) : null;
  return beaten === null || beaten === STRONGEST ? null : beaten + 1;
}

/**
 * @param {App} app
 * @param {State} state
 */
export async function playNextStrength(app, state) {
  const strength = nextStrength(state);
  const record = await app.ask({ type: "record", game: state.game });
  if (!record || strength === null) return;
  preferStrength(state, strength);
  const sameTerms = {
    seat: state.you,
    clock: state.time_control,
    swap2: hasSwap2(state) || undefined,
  };
  await app.sit({ ...sameBoard(record), ...computerAt(strength), ...sameTerms });
}
