// The form that opens a tournament, on the board that was chosen on the home screen.
/** @import {App} from "./app.js" */
/** @import {Message} from "./types.js" */

import { replaceAddress } from "./address.js";
import { errorSentence, termsInBrief } from "./describe.js";
import { find, html, onActions, setText, setTitle } from "./dom.js";
import { keepEntry } from "./entry.js";
import { say } from "./phrases.js";
import { clockFrom } from "./setup.js";
import { actionButton, addTemplate, field } from "./tournament-parts.js";

/**
 * @param {string} id
 * @param {(string | number)[]} values
 */
function choice(id, values) {
  return html("select", { id }, ...values.map((value) => html("option", { value }, `${value}`)));
}

/** @param {string} id */
function control(id) {
  return /** @type {HTMLSelectElement} */ (find(`#${id}`));
}

addTemplate(
  "hold",
  html(
    "div",
    { class: "card stack" },
    html("h1", { "data-say": "WEB_HOLD" }),
    html("p", { class: "quiet", "data-say": "WEB_HOLD_WHY" }),
    html("b", { id: "terms" }),
    field("WEB_TITLE", html("input", { id: "title", maxlength: 40, autocomplete: "off" })),
    field("WEB_CLOCK", choice("clock", ["3+2", "1+2", "5+3", "15+10"])),
    field("WEB_PAIR_GAMES", choice("games", [1, 2, 4, 6, 10])),
    field("WEB_LASTS", choice("minutes", [0, 10, 20, 30, 45, 60, 90, 120])),
    actionButton("open", "WEB_START", "primary large"),
    html("p", { id: "refusal", class: "refusal", role: "alert" }),
  ),
);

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
    if (clock) control("clock").value = `${clock.initial_ms / 60000}+${clock.increment_ms / 1000}`;
    onActions({ open: () => this.open() });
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
    if (reply.token) keepEntry({ code: reply.tournament, organiser: reply.token });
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
