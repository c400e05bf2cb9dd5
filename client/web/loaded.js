// A replay begins with a game's last state. The server has no state for a game from a file, so this
// builds one from the game's record.
/** @import {GameRecord, State} from "./types.js" */
import { upTo } from "./board-art.js";
import { seatAfter } from "./describe.js";

const NAMELESS = { name: "", connected: false };

/** @param {GameRecord} record @returns {State} */
export function lastStateOf(record) {
  const { moves, players } = record;
  const rows = upTo(record.rows).map(() => Array(record.cols).fill("."));
  for (const [ply, [row, col]] of moves.entries()) rows[row - 1][col - 1] = seatAfter(ply);
  const last = moves[moves.length - 1];
  return {
    ...record,
    game: "",
    // In a state, this would mean that the colours have yet to be chosen.
    swap2: undefined,
    players: { X: players.X ?? NAMELESS, O: players.O ?? NAMELESS },
    board: rows.map((row) => row.join("")),
    last: last ? { row: last[0], col: last[1] } : null,
    can: last ? ["review"] : [],
    rev: 0,
    turn: null,
    you: null,
    score: { X: 0, O: 0, drawn: 0 },
  };
}
