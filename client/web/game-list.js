// One of the home screen's lists of games.
/** @import {Summary} from "./types.js" */
import { playerNames, resultInBrief, SEATS, termsInBrief } from "./describe.js";
import { find, html } from "./dom.js";
import { language, say } from "./phrases.js";
import { strengthName, strengthOf } from "./strength.js";

const SHOWN_AT_FIRST = 5;
const SHOWN_MORE = 20;
const LABELS = {
  join: "WEB_JOIN",
  enter: "WEB_OPEN",
  result: "WEB_OPEN",
  watch: "WEB_WATCH",
  continue: "WEB_CONTINUE",
  replay: "BUTTON_REPLAY",
};

/** @typedef {{game: Summary & {title?: string, entered?: number}, action: keyof typeof LABELS, run: () => unknown, news?: string}} Entry */

/** @param {string} endedAt The time if it was today, or else the day. */
function shortDate(endedAt) {
  const date = new Date(endedAt);
  if (date.toDateString() === new Date().toDateString()) {
    return date.toLocaleTimeString(language(), { hour: "numeric", minute: "2-digit" });
  }
  return date.toLocaleDateString(language(), { month: "short", day: "numeric" });
}

/** @param {Entry} entry */
function drawEntry({ game, action, run, news }) {
  const details = [termsInBrief(game)];
  const isTournament = action === "enter";
  for (const seat of isTournament ? [] : SEATS) {
    const strength = strengthOf(game.players[seat]);
    if (strength !== null) details.push(strengthName(strength));
  }
  if (game.set_position) details.push(say("WEB_WAS_RETRY"));
  if (game.status === "over" && !isTournament) details.push(resultInBrief(game));
  if (game.adjourned) details.push(say("WEB_ADJOURNED"));
  if (game.ended_at) details.push(shortDate(game.ended_at));
  if (isTournament) details.push(say("WEB_ENTERED", game.entered ?? 0));
  const heading = isTournament
    ? (game.title ?? say("WEB_TOURNAMENT", game.game))
    : playerNames(game);
  const isUrgent = action === "join" || action === "continue";
  const row = html(
    "button",
    { type: "button", "data-action": action, "data-game": game.game },
    html(
      "span",
      { class: "about" },
      html("b", {}, heading),
      news ? html("small", { class: "news" }, news) : "",
      html("small", {}, details.join(" · ")),
    ),
    html("span", { class: isUrgent ? "verb urgent" : "verb" }, say(LABELS[action])),
  );
  row.addEventListener("click", run);
  return html("li", {}, row);
}

/**
 * @param {Element} row
 * @param {Element | null} other
 */
function isSame(row, other) {
  const code = (/** @type {Element} */ item) => find("button", item).dataset.game;
  return row.textContent === other?.textContent && code(row) === code(other);
}

export class GameList {
  /**
   * @param {string} selector Its section.
   * @param {number} [limit] How many entries to show, until more are asked for.
   * @param {() => unknown} [onMore] Called when more entries are wanted.
   */
  constructor(selector, limit = SHOWN_AT_FIRST, onMore = undefined) {
    this.section = find(selector);
    this.limit = limit;
    this.more = this.section.querySelector('[data-action="more"]');
    this.more?.addEventListener("click", () => {
      this.limit += SHOWN_MORE;
      onMore?.();
    });
  }

  /**
   * @param {Entry[]} entries
   * @param {number} total How many there are, with those not fetched yet.
   */
  show(entries, total) {
    const list = find("ul", this.section);
    this.section.classList.add("known");
    const rows = entries.slice(0, this.limit).map(drawEntry);
    // A row that is unchanged stays, so that it keeps the focus, or a finger that is on it.
    for (const old of [...list.children]) {
      if (!rows.some((row) => isSame(row, old))) old.remove();
    }
    for (const [index, row] of rows.entries()) {
      const old = list.children[index] ?? null;
      if (!isSame(row, old)) list.insertBefore(row, old);
    }
    while (list.children.length > rows.length) list.lastElementChild?.remove();
    this.more?.toggleAttribute("hidden", total <= this.limit);
  }
}
