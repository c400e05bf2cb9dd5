// What a host sees until a friend joins: the game's link, and its QR code.
/** @import {App} from "./app.js" */
/** @import {State} from "./types.js" */
import { terms } from "./describe.js";
import { find, onActions } from "./dom.js";
import { copyLink, showLink } from "./link.js";
import { say } from "./phrases.js";

export class WaitingScreen {
  /**
   * @param {App} app
   * @param {State} state
   */
  constructor(app, state) {
    this.app = app;
    this.state = state;
    find("#qr").addEventListener("error", () => this.showPicture(false));
    onActions({ copy: copyLink, leave: () => app.leave() });
  }

  async load() {
    const source = await showLink(this.app, this.state.game);
    if (!source) return;
    // The server draws a QR code only of an address that it knows.
    if (source === "server") find("#qr").setAttribute("src", `/${this.state.game}.svg`);
    this.showPicture(source === "server");
  }

  /** @param {boolean} isShown */
  showPicture(isShown) {
    if (this.app.screen !== this) return;
    find("#qr").hidden = find("#scan").hidden = !isShown;
    find(".card").classList.toggle("stack", !isShown);
  }

  render() {
    find("#qr").setAttribute("alt", say("WEB_QR"));
    find("#terms").textContent = `${terms(this.state)}\n${say("WEB_IN_TERMINAL", this.state.game)}`;
    document.title = `${say("WEB_WAITING")} · inarow`;
  }
}
