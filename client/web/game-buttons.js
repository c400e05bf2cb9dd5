// Which of a game's buttons are shown, and which can be pressed.
/** @import {State} from "./types.js" */
import { nextStrength, retryPly } from "./again.js";
import { hasComputer, otherSeat } from "./describe.js";
import { button, find, setText } from "./dom.js";
import { say } from "./phrases.js";
import { canAddStones } from "./swap2.js";

/**
 * @param {State} state
 * @param {boolean} isAiming Whether a first tap has picked a cell.
 */
export function showButtons(state, isAiming) {
  const isMyTurn = state.you !== null && state.turn === state.you;
  const isOver = state.status === "over";
  const isPlaying = state.you !== null && !isOver;
  const stronger = nextStrength(state);
  const shown = {
    place: isAiming,
    "take-more": canAddStones(state),
    hint: isPlaying && !state.swap2 && hasComputer(state),
    undo: isPlaying && !state.swap2,
    draw: isPlaying && !hasComputer(state),
    resign: isPlaying,
    rematch: isOver && state.you !== null,
    retry: retryPly(state) !== null,
    stronger: stronger !== null,
    review: isOver && state.ply > 0,
    replay: isOver,
    leave: !isPlaying,
  };
  for (const [action, isShown] of Object.entries(shown)) button(action).hidden = !isShown;
  find("#choice").hidden = !isMyTurn || state.swap2?.stage !== "choose";
  find(".actions").classList.toggle("ended", isOver);
  button("rematch").classList.toggle("primary", stronger === null);
  if (stronger)
    setText(button("stronger"), say("NEXT_LEVEL", stronger, say(`STRENGTH_${stronger}`)));
  const canOffer = state.you !== null && state.players[otherSeat(state.you)]?.connected;
  for (const offer of ["undo", "draw", "rematch"]) button(offer).disabled = !canOffer;
  button("undo").disabled ||= !state.board.some((row) => row.includes(state.you ?? ""));
  button("hint").disabled = !isMyTurn;
}
