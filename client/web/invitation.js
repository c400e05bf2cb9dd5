// Where a game's link leads: a card that offers to join, watch or continue. It takes no seat by
// itself. The connection watches the game meanwhile, so the card changes when the game does.
/** @import {App} from "./app.js" */
/** @import {State} from "./types.js" */
import { drawPicture } from "./board-art.js";
import { hasSwap2, playerNames, terms } from "./describe.js";
import { button, find, onActions, setText } from "./dom.js";
import { startNameField } from "./name.js";
import { say } from "./phrases.js";
import { browserSeats } from "./storage.js";

export class InvitationScreen {
  /**
   * @param {App} app
   * @param {State} state
   */
  constructor(app, state) {
    this.state = state;
    const sendName = startNameField(app);
    const join = async () => (await sendName()) && app.sit({ type: "join", game: state.game });
    find("#name").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) join();
    });
    onActions({
      join,
      watch: () => app.go(state.game, "watch"),
      continue: () => app.sit({ type: "resume", token: this.ownSeat()?.token }),
    });
  }

  /** This browser's seat here. If two of its tabs played each other, the empty one comes first. */
  ownSeat() {
    const seats = browserSeats().filter((seat) => seat.summary.game === this.state.game);
    return seats.find((seat) => !this.state.players[seat.you]?.connected) ?? seats[0];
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
    const hasSeat = this.ownSeat() !== undefined;
    const heading = isOpen ? say("WEB_INVITES_YOU", playerNames(state)) : playerNames(state);
    const orders = hasSwap2(state)
      ? ["WEB_YOU_SET", "WEB_YOU_PICK"]
      : ["WEB_YOU_FIRST", "WEB_YOU_SECOND"];
    const order = orders[state.players.X ? 1 : 0];
    const standing = isOpen ? order : "WEB_FULL";
    setText(find("h1"), heading);
    setText(find("#terms"), terms(state));
    setText(find("#status"), say(hasSeat ? "WEB_YOUR_SEAT" : standing));
    find("#picture").replaceChildren(drawPicture(state, state.board));
    find(".field").hidden = !isOpen;
    button("continue").hidden = !hasSeat;
    button("join").hidden = !isOpen;
    button("watch").hidden = isOpen;
    for (const action of ["join", "watch"]) button(action).classList.toggle("primary", !hasSeat);
    document.title = `${heading} · inarow`;
  }
}
