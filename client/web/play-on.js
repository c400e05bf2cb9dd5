// The question before a replay's position is played: it names the side, and offers the levels.
/** @import {State} from "./types.js" */
import { isWooden } from "./board-art.js";
import { pieceName, playerName, SEATS, seatAfter } from "./describe.js";
import { Dialog } from "./dialog.js";
import { find, onActions, setText } from "./dom.js";
import { say } from "./phrases.js";
import { computerAt, levelField, preferredStrength, showLevels, strengthOf } from "./strength.js";

export class PlayOn extends Dialog {
  /**
   * @param {State} state
   * @param {(fields: object) => void} start Takes the move and the level, as fields of `retry`.
   */
  constructor(state, start) {
    super(find("#dialog"));
    this.state = state;
    this.move = 1;
    this.level = levelField();
    const [x, o] = SEATS.map((seat) => strengthOf(state.players[seat]));
    this.level.selectedIndex = x ?? o ?? preferredStrength(state);
    onActions({
      cancel: () => this.close(),
      start: () => {
        this.close();
        start({ move: this.move, ...computerAt(this.level.selectedIndex) });
      },
    });
  }

  /** Tab stops at the level too. */
  buttons() {
    return [...super.buttons(), /** @type {any} */ (this.level)];
  }

  /**
   * @param {number} ply How many moves stay on the board.
   * @param {boolean} isTurningPoint Whether the next one lost the game.
   */
  ask(ply, isTurningPoint) {
    this.move = ply + 1;
    const { state } = this;
    const seat = seatAfter(ply);
    // On paper either side may have the star, so there the piece would not say who moves first.
    const order = say(seat === "X" ? "SIDE_FIRST" : "SIDE_SECOND");
    const side = isWooden(state) ? pieceName(state, seat) : order;
    const task = say(isTurningPoint ? "WEB_FIND_BETTER" : "WEB_FROM_MOVE", this.move);
    const isOthers = seat !== state.you && state.players[seat]?.name;
    setText(find("#question"), say("WEB_YOU_WILL_BE", side));
    setText(find("#task"), isOthers ? say("WEB_IN_PLACE_OF", playerName(state, seat), task) : task);
    showLevels(state);
    this.open();
  }
}
