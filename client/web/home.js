// The first screen: start a game, or pick one from the lists.
/** @import {App} from "./app.js" */
/** @import {Entry} from "./game-list.js" */
/** @import {Message, Summary} from "./types.js" */
import { find, onActions, onSubmit } from "./dom.js";
import { GameList } from "./game-list.js";
import { startNameField } from "./name.js";
import { Setup } from "./setup.js";
import { browserSeats } from "./storage.js";

export class HomeScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.setup = new Setup();
    this.sendName = startNameField(app);
    /** @type {Record<"list" | "history", {games: Summary[], total: number}>} */
    this.fetched = { list: { games: [], total: 0 }, history: { games: [], total: 0 } };
    this.yours = new GameList("#yours");
    this.live = new GameList("#live", () => this.fetchGames("list", this.live));
    this.past = new GameList("#past", () => this.fetchGames("history", this.past));
    onActions({
      play: () => this.create("computer"),
      invite: () => this.create("human"),
      load: () => app.go("", "load"),
    });
    /** @type {HTMLInputElement} */
    const code = find("#code");
    onSubmit(find("#by-code"), () => {
      // A pasted link works too, and so do the wide letters of a Chinese keyboard.
      const pasted = code.value.normalize("NFKC").trim();
      const path = pasted.includes("/") ? pasted.split(/[?#]/)[0] : pasted;
      const typed = path.split("/").filter(Boolean).pop() ?? "";
      app.go(typed.replace(/[^a-z0-9]/gi, "").toUpperCase());
    });
  }

  async load() {
    await Promise.all([this.fetchGames("list", this.live), this.fetchGames("history", this.past)]);
  }

  close() {
    this.app.connection.request({ type: "list", follow: false });
  }

  /**
   * Fetches as many pages as the list wants to show.
   * @param {"list" | "history"} type
   * @param {GameList} list
   */
  async fetchGames(type, list) {
    /** @type {Summary[]} */
    const games = [];
    let page;
    do {
      const follow = type === "list" ? true : undefined;
      page = await this.app.connection.request({ type, follow, offset: games.length });
      if (page.type !== "games" || this.app.screen !== this) return;
      games.push(...page.games);
    } while (page.games.length > 0 && games.length < Math.min(list.limit, page.total));
    this.fetched[type] = { games, total: page.total };
    this.render();
  }

  /** @param {Message} event */
  receive(event) {
    if (event.type !== "games") return;
    this.fetched.list = event;
    this.render();
    this.fetchGames("history", this.past);
  }

  /** @param {"computer" | "human"} opponent */
  create(opponent) {
    const request = this.setup.request(opponent);
    if (request) this.sit(request);
  }

  /** @param {object} request */
  async sit(request) {
    if (await this.sendName()) this.app.sit(request);
  }

  /**
   * @param {Summary} game
   * @returns {Entry}
   */
  entry(game) {
    if (game.status === "waiting") {
      return { game, action: "join", run: () => this.sit({ type: "join", game: game.game }) };
    }
    const action = game.status === "over" ? "replay" : "watch";
    return { game, action, run: () => this.app.go(game.game, action) };
  }

  render() {
    const { list, history } = this.fetched;
    /** @type {Entry[]} */
    const yours = browserSeats()
      .filter(({ summary }) => !history.games.some((past) => past.game === summary.game))
      .map(({ summary, token }) => ({
        game: summary,
        action: "continue",
        run: () => this.app.sit({ type: "resume", token }),
      }));
    this.setup.render();
    this.yours.section.hidden = yours.length === 0;
    this.yours.show(yours, yours.length);
    this.live.show(
      list.games.map((game) => this.entry(game)),
      list.total,
    );
    this.past.show(
      history.games.map((game) => this.entry(game)),
      history.total,
    );
  }
}
