// Between two states, the server tells of players and offers only by events. They are applied here,
// whichever screen is showing, so that a screen that opens later finds the state up to date.
/** @import {Message, Player, Seat, State} from "./types.js" */
import { SEATS } from "./describe.js";

/** @param {Player | null} player */
function startGrace(player) {
  if (player?.grace_ms !== undefined) player.heldUntil = performance.now() + player.grace_ms;
}

/** @param {State} state One that has just arrived. Its times count down from now. */
export function noteArrival(state) {
  state.arrivedAt = performance.now();
  for (const seat of SEATS) startGrace(state.players[seat]);
}

/**
 * @param {State} state
 * @param {Message} event
 */
export function applyEvent(state, event) {
  if (event.type === "presence") {
    const player = { name: event.name, connected: event.connected, grace_ms: event.grace_ms };
    startGrace(player);
    state.players[/** @type {Seat} */ (event.seat)] = player;
  } else if (event.type === "offer") {
    state.offer = event.status === "open" ? { offer: event.offer, from: event.from } : undefined;
  }
}
