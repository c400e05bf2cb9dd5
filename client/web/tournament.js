// Joins the tournament's screens to the page. This module, its style and the modules that it imports
// are fetched only when they are needed, so someone who wants a single game does not wait for them.
/** @import {App} from "./app.js" */
/** @import {Message, State} from "./types.js" */

import { html } from "./dom.js";
import { GameScreen } from "./game.js";
import { HomeScreen } from "./home.js";
import { say } from "./phrases.js";
import { SCREENS } from "./screens.js";
import { HoldScreen } from "./tournament-form.js";
import { placeSentence, TournamentScreen } from "./tournament-screen.js";

export const styled = new Promise((resolve, reject) => {
  const link = html("link", { rel: "stylesheet", href: "/static/tournament.css" });
  link.addEventListener("load", resolve);
  link.addEventListener("error", reject);
  document.head.append(link);
});

SCREENS.unshift(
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
);

/**
 * Goes to the form for a new tournament, unless the person has left the home screen meanwhile.
 * @param {App} app
 * @param {object} game The request for a game on the board that it is to have.
 */
export function hold(app, game) {
  if (!(app.screen instanceof HomeScreen)) return;
  history.pushState({ hold: game }, "", "/");
  app.route();
}

/**
 * @param {App} app
 * @param {State} state A tournament game that we have finished.
 */
export async function askForPlace(app, state) {
  if (app.seat.state !== state) return;
  const request = { type: "standings", game: state.tournament, follow: true };
  const reply = await app.connection.request(request);
  if (reply.type === "standings") takeStandings(app, reply);
}

/**
 * Gives standings to the screen that shows them. If there is none, it asks for no more.
 * @param {App} app
 * @param {Message} table
 */
export function takeStandings(app, table) {
  const { screen } = app;
  const game = table.tournament;
  if (screen instanceof TournamentScreen && screen.tournament === game) {
    screen.receive(table);
  } else if (screen instanceof GameScreen && screen.state.tournament === game && screen.state.you) {
    if (screen.state.suggest?.kind !== "join") return;
    const isOver = table.status === "over" && table.you !== null;
    const sentence = () => placeSentence(table) + (isOver ? ` ${say("TOURNAMENT_OVER")}` : "");
    screen.place = { sentence, isLast: !table.may_join };
    screen.render();
  } else if (app.isLive) {
    app.connection.request({ type: "standings", game, follow: false });
  }
}
