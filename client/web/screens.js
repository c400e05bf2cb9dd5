// Which screen the page shows, as a table.
/** @import {App} from "./app.js" */
/** @import {Address, GameRecord, Message, Screen} from "./types.js" */
import { hasComputer } from "./describe.js";
import { find } from "./dom.js";
import { GameScreen } from "./game.js";
import { HomeScreen } from "./home.js";
import { InvitationScreen } from "./invitation.js";
import { KeyScreen } from "./key-screen.js";
import { LoadScreen } from "./load.js";
import { lastStateOf } from "./loaded.js";
import { translate } from "./phrases.js";
import { ReplayScreen } from "./replay.js";
import { HoldScreen } from "./tournament-form.js";
import { TournamentScreen } from "./tournament-screen.js";
import { WaitingScreen } from "./waiting.js";

/**
 * What a screen is chosen by. A code does not show what kind of thing it names, so the page asks the
 * server. `answer` is what the server last said of the code, or null if we have not asked.
 * @typedef {Address & {answer: Message}} Place
 */

/**
 * @typedef {object} Row
 * @property {string} name The screen's template in index.html is `#NAME-screen`.
 * @property {string} [needs] The type of answer that it shows. Left out if the address is enough.
 * @property {(place: Place) => boolean} fits
 * @property {(place: Place) => string} [subject] When this changes, the screen is made anew.
 * @property {(app: App, place: Place) => Screen} make
 */

/**
 * A screen that has been chosen. It is only made if the page is not showing it already.
 * @typedef {{name: string, subject: string, make: (app: App) => Screen}} Choice
 */

/** @param {Place} place Someone who has only followed a link is neither playing nor watching. */
function isPlayingOrWatching({ answer, view }) {
  return answer.you !== null || view === "watch";
}

/** @param {Place} place */
function wantsReplay(place) {
  return place.view === "replay" || place.view === "review" || !isPlayingOrWatching(place);
}

/** @type {Row[]} The first row that fits is used. */
const SCREENS = [
  {
    name: "hold",
    fits: ({ code }) => code === "" && history.state?.hold !== undefined,
    make: (app) => new HoldScreen(app, history.state.hold),
  },
  {
    name: "tournament",
    needs: "standings",
    fits: () => true,
    subject: ({ code }) => code,
    make: (app, { answer }) => new TournamentScreen(app, answer),
  },
  {
    name: "replay",
    fits: ({ code, record }) => code === "" && record !== undefined,
    subject: ({ record }) => JSON.stringify(record),
    make: (app, { record }) =>
      new ReplayScreen(app, lastStateOf(/** @type {GameRecord} */ (record)), record),
  },
  {
    name: "load",
    fits: ({ code, view }) => code === "" && view === "load",
    make: (app) => new LoadScreen(app),
  },
  {
    name: "key",
    fits: ({ code, view }) => code === "" && view === "key",
    make: (app) => new KeyScreen(app),
  },
  {
    name: "home",
    fits: ({ code }) => code === "",
    make: (app) => new HomeScreen(app),
  },
  {
    name: "replay",
    needs: "state",
    fits: (place) => place.answer.status === "over" && wantsReplay(place),
    subject: ({ code }) => code,
    make: (app, { answer }) => new ReplayScreen(app, answer),
  },
  {
    name: "invitation",
    needs: "state",
    fits: (place) => !isPlayingOrWatching(place),
    subject: ({ code }) => code,
    make: (app, { answer }) => new InvitationScreen(app, answer),
  },
  {
    name: "waiting",
    needs: "state",
    fits: ({ answer }) => answer.status === "waiting" && answer.you !== null,
    subject: ({ code }) => code,
    make: (app, { answer }) => new WaitingScreen(app, answer),
  },
  {
    name: "game",
    needs: "state",
    fits: () => true,
    // A rematch has a new code. The subject leaves the code out, so the screen and its chat stay.
    subject: ({ answer }) => (hasComputer(answer) ? "computer" : "people"),
    make: (app, { answer }) => new GameScreen(app, answer),
  },
];

/**
 * @param {Place} place
 * @returns {Choice | null} Null if no row fits, as when we have yet to ask about the code.
 */
export function chooseScreen(place) {
  const row = SCREENS.find(({ needs, fits }) => needs === place.answer?.type && fits(place));
  if (!row) return null;
  const subject = row.subject?.(place) ?? "";
  return { name: row.name, subject, make: (app) => row.make(app, place) };
}

/** @param {string} name Replaces what is on the page by a fresh copy of this screen's template. */
export function showTemplate(name) {
  /** @type {HTMLTemplateElement} */
  const template = find(`#${name}-screen`);
  const main = find("main");
  main.replaceChildren(template.content.cloneNode(true));
  main.className = `${name}-screen`;
  document.body.dataset.screen = name === "waiting" ? "game" : name;
  document.title = "inarow";
  translate(main);
}
