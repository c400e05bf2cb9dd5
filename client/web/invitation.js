// Where a game's link leads: a card that offers to join, watch or continue. It takes no seat by
// itself. The connection watches the game meanwhile, so the card changes when the game does.
/** @import {App} from "./app.js" */
/** @import {State} from "./types.js" */
import { address } from "./address.js";
import { drawPicture } from "./board-art.js";
import { hasSwap2, playerNames, terms } from "./describe.js";
import { button, find, onActions, setText, setTitle } from "./dom.js";
import { isOccupied } from "./lookout.js";
import { say } from "./phrases.js";

export class InvitationScreen {
  /**
   * @param {App} app
   * @param {State} state
   */
  constructor(app, state) {
    this.app = app;
    this.state = state;
    /** The earlier game of this series that the link named, if it did. */
    this.linked = address().linked ?? "";
    const join = () => app.join(this.state);
    app.name.startField(() => this.state.status === "waiting" && join());
    onActions({
      join,
      watch: () => app.go(state.game, "watch"),
      continue: () => app.takeOver(state.game),
      earlier: () => app.go(this.linked, "replay"),
    });
  }

  /** @param {State} state */
  update(state) {
    this.state = state;
    this.render();
  }

  receive() {
    this.render();
  }

  render() {
    const { state } = this;
    const isOpen = state.status === "waiting";
    const seats = this.app.lookout.seatsIn(state.game);
    const hasSeat = seats.length > 0;
    const heading = isOpen ? say("WEB_INVITES_YOU", playerNames(state)) : playerNames(state);
    const orders = hasSwap2(state)
      ? ["WEB_YOU_SET", "WEB_YOU_PICK"]
      : ["WEB_YOU_FIRST", "WEB_YOU_SECOND"];
    const order = orders[state.players.X ? 1 : 0];
    const standing = isOpen ? order : "WEB_FULL";
    setText(find("h1"), heading);
    setText(find("#terms"), terms(state));
    const use = hasSeat && seats.every(isOccupied) ? ` ${say("WEB_SEAT_IN_USE")}` : "";
    setText(find("#status"), say(hasSeat ? "WEB_YOUR_SEAT" : standing) + use);
    find("#picture").replaceChildren(drawPicture(state, state.board));
    find(".field").hidden = !isOpen;
    button("continue").hidden = !hasSeat;
    button("earlier").hidden = this.linked === "";
    button("join").hidden = !isOpen;
    button("watch").hidden = isOpen;
    for (const action of ["join", "watch"]) button(action).classList.toggle("primary", !hasSeat);
    setTitle(heading);
  }
}
