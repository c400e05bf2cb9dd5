// The buttons under a game's board. The server says which of them can be used.
/** @import {State} from "./types.js" */
import { hasComputer } from "./describe.js";
import { button, find, setText } from "./dom.js";
import { say } from "./phrases.js";

/** Each of these buttons sends the request of its name, and works only while `can` lists it. */
const REQUESTS = ["hint", "undo", "draw", "resign", "abort", "rematch", "review"];

/**
 * The buttons that stay in their places, greyed, while they cannot be used. Otherwise the row would
 * shift on every turn. This is only layout: whatever `can` lists is shown, even if it is not here.
 * @param {State} state
 */
function keptInPlace(state) {
  if (state.you === null) return [];
  if (state.tournament) return state.status === "over" ? [] : ["draw", "resign"];
  if (state.status === "over") return ["rematch"];
  return [hasComputer(state) ? "hint" : "draw", "undo", "resign", "abort"];
}

/** @param {State} state */
function showRequests(state) {
  const kept = keptInPlace(state);
  // To ask for what the opponent has offered would accept it, and only Accept may do that.
  const offered = state.offer?.from === state.you ? undefined : state.offer?.offer;
  for (const request of REQUESTS) {
    const isGranted = Boolean(state.can?.includes(request));
    button(request).disabled = !isGranted || request === offered;
    button(request).hidden = !isGranted && !kept.includes(request);
  }
  button("abort-instead").hidden = button("abort").disabled;
}

/** @param {State} state After a game, the server may suggest what to play next. */
function showSuggestion(state) {
  const { suggest } = state;
  const isStronger = suggest?.kind === "stronger";
  // After a set position, a rematch would hand over the other side's stones.
  const isRepeat = suggest?.kind === "repeat";
  if (isRepeat) button("rematch").hidden = true;
  button("again").hidden = !isRepeat;
  button("retry").hidden = !isRepeat && suggest?.kind !== "retry";
  button("retry").classList.toggle("primary", isRepeat);
  // After a game with a friend, a retry leaves that friend. So it says so, on a line of its own.
  const isSameOpponent = hasComputer(state);
  button("retry").classList.toggle("apart", !isSameOpponent);
  const label = isSameOpponent ? "BUTTON_RETRY" : "WEB_RETRY_COMPUTER";
  setText(find("span", button("retry")), say(isRepeat ? "WEB_SAME_POSITION" : label));
  button("next-game").hidden = suggest?.kind !== "join";
  button("stronger").hidden = !isStronger;
  button("rematch").classList.toggle("primary", !isStronger);
  if (!isStronger) return;
  const { strength } = suggest;
  setText(button("stronger"), say("NEXT_LEVEL", strength, say(`STRENGTH_${strength}`)));
}

/**
 * @param {State} state
 * @param {boolean} isAiming Whether a first tap has picked a cell.
 * @param {boolean} isOrganiser An organiser may need the table in the middle of their own game.
 */
export function showButtons(state, isAiming, isOrganiser) {
  const isMyTurn = state.you !== null && state.turn === state.you;
  const isOver = state.status === "over";
  showRequests(state);
  showSuggestion(state);
  button("place").hidden = !isAiming;
  button("replay").hidden = !isOver;
  const isFree = state.you === null || isOver;
  button("leave").hidden = !isFree || Boolean(state.tournament);
  button("standings").hidden = !(isFree || isOrganiser) || !state.tournament;
  button("take-more").hidden = !(state.swap2?.stage === "choose" && state.swap2.more);
  find("#choice").hidden = !isMyTurn || state.swap2?.stage !== "choose";
  const { classList } = find(".actions");
  classList.toggle("ended", isOver);
  classList.toggle("in-threes", !button("retry").hidden && hasComputer(state));
  classList.toggle("repeat", !button("again").hidden);
}
