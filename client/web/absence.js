// What happens when people are away, in words. The server decides it, and says so in the state.
/** @import {Seat, State} from "./types.js" */
import { playerName } from "./describe.js";
import { say } from "./phrases.js";
import { period } from "./time.js";

/** @param {State} state What becomes of a running game if we leave its board now. */
export function leavingSentence({ if_away: away, status, clock, paused }) {
  if (!away || status !== "playing") return "";
  const sentence = say(`WEB_GONE_${away.kind.toUpperCase()}`, period(away.ms ?? 0));
  return clock && !paused && away.kind === "grace" ? say("WEB_CLOCKS_RUN", sentence) : sentence;
}

/**
 * What to say of a player who is not here, and what can be done about it.
 * @param {State} state
 * @param {Seat} seat
 */
export function absenceSentence(state, seat) {
  const name = playerName(state, seat);
  if (state.status === "over") return say("HAS_LEFT", name);
  if (state.adjourned) return say("WEB_ADJOURNED_UNTIL", name);
  if (state.if_away?.keep) return say("WEB_COME_AND_GO", name);
  if (state.if_away?.kind === "adjourned") return say("WEB_KEEP_FOR_LATER", name);
  if (state.tournament || state.players[seat]?.grace_ms === undefined)
    return say(state.paused ? "WEB_CLOCKS_AWAIT" : "WEB_CLOCK_DECIDES", name);
  const wayOut = state.can?.includes("abort") ? "WEB_AWAY_MAY_ABORT" : "WEB_AWAY_FOR_NOW";
  const sentence = say(state.you ? wayOut : "WEB_IS_AWAY", name);
  return state.paused && state.clock ? say("WEB_CLOCKS_WAIT", sentence) : sentence;
}
