// The buttons under a game's board. The server says which of them can be used.
/** @import {State} from "./types.js" */
import { hasComputer } from "./describe.js";
import { button, find, setText } from "./dom.js";
import { say } from "./phrases.js";
import { canAddStones } from "./swap2.js";

/** Each of these buttons sends the request of its name, and works only while `can` lists it. */
const REQUESTS = ["hint", "undo", "draw", "resign", "rematch", "review"];

/**
 * The buttons that stay in their places, greyed, while they cannot be used. Otherwise the row would
 * shift on every turn. This is only layout: whatever `can` lists is shown, even if it is not here.
 * @param {State} state
 */
function keptInPlace(state) {
  if (state.you === null) return [];
  if (state.status === "over") return ["rematch"];
  return [hasComputer(state) ? "hint" : "draw", "undo", "resign"];
}

/** @param {State} state */
function showRequests(state) {
  const kept = keptInPlace(state);
  for (const request of REQUESTS) {
    const isGranted = Boolean(state.can?.includes(request));
    button(request).disabled = !isGranted;
    button(request).hidden = !isGranted && !kept.includes(request);
  }
}

/** @param {State} state After a game, the server may suggest a retry or a stronger computer. */
function showSuggestion({ suggest }) {
  const isStronger = suggest?.kind === "stronger";
  button("retry").hidden = suggest?.kind !== "retry";
  button("stronger").hidden = !isStronger;
  button("rematch").classList.toggle("primary", !isStronger);
  if (!isStronger) return;
  const { strength } = suggest;
  setText(button("stronger"), say("NEXT_LEVEL", strength, say(`STRENGTH_${strength}`)));
}

/**
 * @param {State} state
 * @param {boolean} isAiming Whether a first tap has picked a cell.
 */
export function showButtons(state, isAiming) {
  const isMyTurn = state.you !== null && state.turn === state.you;
  const isOver = state.status === "over";
  showRequests(state);
  showSuggestion(state);
  button("place").hidden = !isAiming;
  button("replay").hidden = !isOver;
  button("leave").hidden = state.you !== null && !isOver;
  button("take-more").hidden = !canAddStones(state);
  find("#choice").hidden = !isMyTurn || state.swap2?.stage !== "choose";
  find(".actions").classList.toggle("ended", isOver);
}
