// What a host sees until a friend joins: the game's link, and its QR code.
/** @import {App} from "./app.js" */
/** @import {State} from "./types.js" */
import { terms } from "./describe.js";
import { find, onActions, setTitle } from "./dom.js";
import { copyLink, showLinkAndPicture } from "./link.js";
import { say } from "./phrases.js";
import { period } from "./time.js";

export class WaitingScreen {
  /**
   * @param {App} app
   * @param {State} state
   */
  constructor(app, state) {
    this.app = app;
    this.state = state;
    onActions({ copy: copyLink, leave: () => app.leave() });
  }

  load() {
    return showLinkAndPicture(this.app, this.state.game, (isShown) => {
      find("#scan").hidden = !isShown;
      find(".card").classList.toggle("stack", !isShown);
    });
  }

  render() {
    find("#qr").setAttribute("alt", say("WEB_QR"));
    const { game, if_away: away } = this.state;
    const stays = away?.keep ? [say("WEB_WAITS_ALONE", period(away.ms ?? 0))] : [];
    const lines = [terms(this.state), ...stays, say("WEB_IN_TERMINAL", game)];
    find("#terms").textContent = lines.join("\n");
    setTitle(say("WEB_WAITING"));
  }
}
