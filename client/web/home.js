// The first screen: start a game, or pick one from the lists.
/** @import {App} from "./app.js" */
/** @import {Entry} from "./game-list.js" */
/** @import {Message, OwnGame, Summary} from "./types.js" */
import { CODE_LENGTH, codeIn, hasLink } from "./address.js";
import { otherSeat, playerName } from "./describe.js";
import { find, onActions, onSubmit, setText } from "./dom.js";
import { GameList } from "./game-list.js";
import { placeNow, returnToPlace, savedPlace, savePlace } from "./list-place.js";
import { isOccupied } from "./lookout.js";
import { say } from "./phrases.js";
import { Setup } from "./setup.js";
import { pastGames, preference, setPreference } from "./storage.js";
import { duration, Ticker } from "./time.js";

/** @typedef {"list" | "history"} Listing The request that gives a list's games. */

/** @param {OwnGame} game */
function newsOf(game) {
  if (game.status !== "playing") return say(game.missed ? "WEB_MISSED" : "WEB_WAITING");
  if (game.turn === game.you) return say("PANEL_YOUR_MOVE");
  return say("PANEL_THEIR_MOVE", playerName(game, otherSeat(game.you)));
}

export class HomeScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.setup = new Setup();
    app.name.startField();
    /** Where the person was when they last left this screen. It is null once they are back there. */
    this.place = savedPlace();
    /** @type {Partial<Record<Listing, {games: Summary[], total: number, tournaments?: Message[]}>>} */
    this.fetched = {};
    this.yours = new GameList("#yours", Number.POSITIVE_INFINITY);
    this.tournaments = new GameList("#tournaments", Number.POSITIVE_INFINITY);
    this.lists = {
      list: new GameList("#live", this.place?.limits.list, () => this.fetchGames("list")),
      history: new GameList("#past", this.place?.limits.history, () => this.fetchGames("history")),
    };
    /** @type {HTMLInputElement} */
    this.onlyMine = find("#only-mine");
    this.onlyMine.checked = preference("only-mine") === true;
    this.onlyMine.addEventListener("change", () => {
      setPreference("only-mine", this.onlyMine.checked);
      this.fetchGames("history");
    });
    /** The name of the phrase that says what is wrong in the code field, or "". */
    this.codeFault = "";
    this.keepPlace = () => {
      const limits = { list: this.lists.list.limit, history: this.lists.history.limit };
      savePlace(this.place ?? { ...placeNow(), limits });
    };
    window.addEventListener("pagehide", this.keepPlace);
    this.ticker = new Ticker(() => this.showClocks());
    onActions({
      key: () => app.go("", "key"),
      play: () => this.create("computer"),
      invite: () => this.create("human"),
      hold: () => this.hold(),
      load: () => app.go("", "load"),
    });
    /** @type {HTMLInputElement} */
    const code = find("#code");
    onSubmit(find("#by-code"), () => this.open(code.value));
    code.addEventListener("input", () => this.showCodeFault(""));
  }

  /** @param {string} text What was typed or pasted into the code field. */
  open(text) {
    const code = codeIn(text);
    if (code.length === CODE_LENGTH) this.app.go(code);
    else this.showCodeFault(code === "" && hasLink(text) ? "WEB_LINK_NO_CODE" : "WEB_NOT_A_CODE");
  }

  /** @param {string} phrase */
  showCodeFault(phrase) {
    this.codeFault = phrase;
    setText(find("#code-fault"), phrase && say(phrase));
    find("#code").setAttribute("aria-invalid", String(phrase !== ""));
    if (phrase) find("#code-fault").scrollIntoView({ block: "nearest" });
  }

  async load() {
    await Promise.all([this.fetchGames("list"), this.fetchGames("history")]);
    if (this.app.screen !== this || !this.place || !this.fetched.history) return;
    returnToPlace(this.place);
    this.place = null;
  }

  close() {
    this.ticker.stop();
    this.keepPlace();
    window.removeEventListener("pagehide", this.keepPlace);
    this.app.connection.request({ type: "list", follow: false });
  }

  /** @param {Listing} type Fetches as many pages as that list wants to show. */
  async fetchGames(type) {
    const isOwn = () => type === "history" && this.onlyMine.checked;
    if (isOwn()) return this.showPastGames();
    const list = this.lists[type];
    /** @type {Summary[]} */
    const games = [];
    let page;
    do {
      const follow = type === "list" ? true : undefined;
      page = await this.app.connection.request({ type, follow, offset: games.length });
      if (page.type !== "games" || this.app.screen !== this || isOwn()) return;
      games.push(...page.games);
    } while (page.games.length > 0 && games.length < Math.min(list.limit, page.total));
    this.fetched[type] = { ...page, games };
    this.render();
  }

  showPastGames() {
    const games = pastGames();
    this.fetched.history = { games, total: games.length };
    this.render();
  }

  /** @param {Message} event */
  receive(event) {
    if (event.type === "mine") return this.onlyMine.checked ? this.showPastGames() : this.render();
    if (event.type !== "games") return;
    // The event holds only the first page.
    if (event.games.length < Math.min(this.lists.list.limit, event.total)) this.fetchGames("list");
    else this.fetched.list = event;
    this.render();
    this.fetchGames("history");
  }

  /** @param {"computer" | "human"} opponent */
  create(opponent) {
    const request = this.setup.request(opponent);
    if (request) this.app.sit(request);
  }

  hold() {
    const game = this.setup.request("human");
    if (!game || !this.app.connection.isUp) return;
    history.pushState({ hold: game }, "", "/");
    this.app.route();
  }

  /** @param {Message[]} open */
  showTournaments(open) {
    const entries = open.map((listed) => ({
      game: { ...listed, game: listed.tournament },
      action: /** @type {const} */ ("enter"),
      run: () => this.app.go(listed.tournament),
    }));
    this.tournaments.section.hidden = open.length === 0;
    this.tournaments.show(entries, open.length);
  }

  /** Our unfinished games, then those that ended while we were away, then our tournaments. */
  showYours() {
    const { games, tournaments } = this.app.lookout;
    /** @type {Entry[]} */
    const entries = [];
    for (const game of games.filter(({ status, missed }) => status !== "over" || missed)) {
      const run = () => this.app.returnTo(game.game);
      entries.push({ game, action: game.missed ? "result" : "continue", news: newsOf(game), run });
    }
    for (const code of new Set(tournaments.map(({ tournament }) => tournament))) {
      const places = this.app.lookout.placesIn(code);
      const roles = places.map(({ name }) => say(name ? "WEB_ENTERED_AS" : "WEB_ORGANISER", name));
      if (places[0].status === "over") roles.push(say("TOURNAMENT_OVER"));
      const run = () => this.app.returnTo(code);
      entries.push({
        game: { ...places[0], game: code },
        action: "enter",
        news: roles.join(" "),
        run,
      });
    }
    this.yours.section.hidden = entries.length === 0;
    this.yours.show(entries, entries.length);
    this.showClocks();
  }

  /** The time is no part of a row's text, because the guard would take each tick for a change. */
  showClocks() {
    const { lookout } = this.app;
    const rows = this.yours.section.querySelectorAll(".news");
    const running = [];
    for (const [index, { clock, turn, paused }] of lookout.unfinished().entries()) {
      if (!clock || !turn) continue;
      const left = clock[turn] - (paused ? 0 : performance.now() - lookout.arrivedAt);
      rows[index]?.setAttribute("data-left", say("WEB_TIME_LEFT", duration(left)));
      if (!paused) running.push(left);
    }
    this.ticker.follow(running);
  }

  /**
   * @param {Summary} game
   * @returns {Entry}
   */
  entry(game) {
    const own = this.app.lookout.seatsIn(game.game)[0];
    // A game that another tab is hosting can be joined, so that two tabs can play each other.
    if (game.status === "waiting" && (!own || isOccupied(own))) {
      return { game, action: "join", run: () => this.app.join(game) };
    }
    if (own && game.status !== "over")
      return { game, action: "continue", run: () => this.app.returnTo(game.game) };
    const action = game.status === "over" ? "replay" : "watch";
    return { game, action, run: () => this.app.go(game.game, action) };
  }

  render() {
    const place = placeNow();
    this.setup.render();
    setText(find("#code-fault"), this.codeFault && say(this.codeFault));
    this.showYours();
    this.showTournaments(this.fetched.list?.tournaments ?? []);
    for (const [type, { games, total }] of Object.entries(this.fetched)) {
      const entries = games.map((game) => this.entry(game));
      this.lists[/** @type {Listing} */ (type)].show(entries, total);
    }
    if (place.row) returnToPlace(place);
  }
}
