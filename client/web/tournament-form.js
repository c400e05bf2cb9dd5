// The form that opens a tournament, on the board that was chosen on the home screen.
/** @import {App} from "./app.js" */
/** @import {Message} from "./types.js" */

import { replaceAddress } from "./address.js";
import { clockInBrief, errorSentence, termsInBrief } from "./describe.js";
import { find, onActions, setText, setTitle } from "./dom.js";
import { say } from "./phrases.js";
import { clockFrom } from "./setup.js";

/** @param {string} id */
function control(id) {
  return /** @type {HTMLSelectElement} */ (find(`#${id}`));
}

export class HoldScreen {
  /**
   * @param {App} app
   * @param {Message} game The request for a game that the home screen's form would make.
   */
  constructor(app, { rows, cols, k, rule, swap2, clock, private: isPrivate }) {
    this.app = app;
    /** @type {Message} */
    this.board = { rows, cols, k, rule, swap2, private: isPrivate };
    this.isAsking = false;
    if (clock && !clock.per_move) control("clock").value = clockInBrief(clock);
    onActions({ open: () => this.open() });
  }

  /** A refusal may say that there is no connection, which is no longer so. */
  async load() {
    setText(find("#refusal"), "");
  }

  async open() {
    if (this.isAsking) return;
    this.isAsking = true;
    const reply = await this.app.connection.request({
      type: "tournament",
      ...this.board,
      clock: clockFrom(control("clock").value),
      title: control("title").value.trim() || undefined,
      games: Number(control("games").value),
      minutes: Number(control("minutes").value) || undefined,
    });
    this.isAsking = false;
    if (this.app.screen !== this) return;
    if (reply.type === "error") return setText(find("#refusal"), errorSentence(reply));
    // The form leaves the history, so that Back cannot lead to opening a second tournament.
    replaceAddress(reply.tournament, null);
    this.app.route();
  }

  render() {
    const privacy = this.board.private ? ` · ${say("WEB_PRIVATE_NAME")}` : "";
    setText(find("#terms"), termsInBrief(this.board) + privacy);
    for (const option of control("minutes").options) {
      setText(option, say(option.index ? "WEB_AFTER_MINUTES" : "WEB_UNTIL_FINISH", option.value));
    }
    setTitle(say("WEB_HOLD"));
  }
}
