// Joins the address bar, the connection and the screens. The address says where we want to be, and
// `route` gets there from nothing. So a reload, the back button and a reconnection are one case.
/** @import {GameRecord, Message, Screen, State, View} from "./types.js" */
import { addressedCode, addressedRecord, addressedView } from "./address.js";
import { keepChat } from "./chat.js";
import { Connection } from "./connection.js";
import { errorSentence, hasComputer, otherSeat } from "./describe.js";
import { find, setText } from "./dom.js";
import { GameScreen } from "./game.js";
import { applyEvent, noteArrival } from "./game-events.js";
import { HomeScreen } from "./home.js";
import { InvitationScreen } from "./invitation.js";
import { LoadScreen } from "./load.js";
import { lastStateOf } from "./loaded.js";
import { toast } from "./notices.js";
import { language, say, translate } from "./phrases.js";
import { ProblemScreen } from "./problem.js";
import { ReplayScreen } from "./replay.js";
import {
  forgetGame,
  forgetSeat,
  moveChat,
  preference,
  releaseSeat,
  saveSeat,
  tabTokens,
} from "./storage.js";
import { WaitingScreen } from "./waiting.js";

/** How long a stream has to answer after the page wakes. A phone ends streams in silence. */
const WAKING_PATIENCE_MS = 2000;

export class App {
  constructor() {
    /** @type {Screen | null} */
    this.screen = null;
    this.screenKey = "";
    /** @type {State | null} The game that this connection plays or watches. */
    this.state = null;
    /** The token of the seat that this connection holds, or "". */
    this.token = "";
    this.isLive = false;
    this.isResting = true;
    this.isSitting = false;
    /** Counts the calls of `route`, so that one that was overtaken can stop. */
    this.routes = 0;
    this.connection = new Connection({
      opened: () => this.greet(),
      closed: () => this.loseGame(),
      refused: (error) => this.showRefusal(error),
      event: (event) => this.receive(event),
    });
    window.addEventListener("popstate", () => this.route());
  }

  /**
   * Sends a request, and tells the person if it is refused.
   * @param {object} request
   * @returns {Promise<Message | null>} The reply, or null after an error.
   */
  async ask(request) {
    const reply = await this.connection.request(request);
    if (reply.type === "state") this.takeState(reply);
    if (reply.type !== "error") return reply;
    if (reply.code !== "disconnected") toast(errorSentence(reply));
    return null;
  }

  /** @param {object} request A `create`, `join` or `resume`, which leads to its game. */
  async sit(request) {
    if (this.isSitting) return;
    this.isSitting = true;
    const reply = await this.connection.request(request);
    this.isSitting = false;
    if (reply.type === "error") {
      if (reply.code === "bad_token" && "token" in request) forgetSeat(String(request.token));
      toast(errorSentence(reply));
      this.screen?.render();
      return;
    }
    if (reply.game !== addressedCode()) history.pushState(null, "", `/${reply.game}`);
    else history.replaceState(null, "");
    this.takeState(reply);
    this.route();
  }

  /** Gives up the game for good, unlike going home, which keeps the seat. */
  async leave() {
    const token = this.token;
    if (!(await this.ask({ type: "leave" }))) return;
    forgetSeat(token);
    this.loseGame();
    this.go("");
  }

  /**
   * @param {string} code A game, or "" for home.
   * @param {View} [view]
   */
  go(code, view) {
    const isThere = code === addressedCode() && (view === addressedView() || view === "watch");
    history[isThere ? "replaceState" : "pushState"]({ view }, "", `/${code}`);
    this.route();
  }

  /** @param {GameRecord} record */
  openLoaded(record) {
    history.pushState({ view: "replay", record }, "", "/");
    this.route();
  }

  greet() {
    this.connection.request({ type: "lang", lang: language() });
    if (preference("name")) this.connection.request({ type: "name", name: preference("name") });
    this.route();
  }

  async route() {
    const route = ++this.routes;
    const code = addressedCode();
    this.setLive(false);
    if (this.state && this.state.game !== code) {
      // `leave` would resign. A dropped connection has its seat held instead.
      if (this.token && this.state.status !== "over") return this.connection.open();
      this.connection.request({ type: "leave" });
      this.loseGame();
    }
    if (code === "") this.showWithoutGame();
    else if (this.state) this.showGame(this.state);
    else await this.enter(code, route);
    if (route === this.routes) await this.screen?.load?.();
    if (route === this.routes) this.setLive(this.connection.isUp);
  }

  /**
   * Takes this tab's seat in a game again, or else looks on.
   * @param {string} code
   * @param {number} route
   */
  async enter(code, route) {
    const token = addressedView() ? undefined : tabTokens()[code];
    const request = token ? { type: "resume", token } : { type: "watch", game: code };
    const reply = await this.connection.request(request);
    if (reply.code === "disconnected") return;
    if (route !== this.routes) {
      // The person has gone elsewhere meanwhile, and a new stream is at no game.
      this.connection.open();
    } else if (reply.type === "state") {
      this.takeState(reply);
    } else if (token && reply.code === "bad_token") {
      forgetSeat(token);
      await this.enter(code, route);
    } else if (reply.code === "no_such_game" || reply.code === "bad_request") {
      forgetGame(code);
      this.showProblem("WEB_NO_GAME_TITLE", () => say("WEB_NO_GAME", code));
    } else {
      this.showProblem("WEB_PROBLEM_TITLE", () => errorSentence(reply));
    }
  }

  /** @param {State} state */
  takeState(state) {
    noteArrival(state);
    this.state = state;
    this.token = state.token ?? this.token;
    if (this.token) saveSeat(this.token, state);
    if (state.status === "over") forgetGame(state.game);
    if (state.game !== addressedCode()) {
      // A rematch has a new code. Someone who is studying the old game is left in peace.
      if (!this.token && this.screenKey.startsWith("replay")) return;
      moveChat(addressedCode(), state.game);
      history.replaceState(this.token ? null : history.state, "", `/${state.game}`);
    }
    this.showGame(state);
  }

  loseGame() {
    this.state = null;
    this.token = "";
    this.setLive(false);
  }

  showWithoutGame() {
    const record = addressedRecord();
    if (record) {
      const subject = JSON.stringify(record);
      this.show("replay", subject, () => new ReplayScreen(this, lastStateOf(record), record));
    } else if (addressedView() === "load") {
      this.show("load", "load", () => new LoadScreen(this));
    } else {
      this.show("home", "home", () => new HomeScreen(this));
    }
  }

  /** @param {State} state */
  showGame(state) {
    const view = addressedView();
    const isAtTable = state.you !== null || view === "watch";
    if (state.status === "over" && (view === "replay" || view === "review" || !isAtTable)) {
      this.show("replay", state.game, () => new ReplayScreen(this, state));
    } else if (!isAtTable) {
      this.show("invitation", state.game, () => new InvitationScreen(this, state));
    } else if (state.status === "waiting" && state.you) {
      this.show("waiting", state.game, () => new WaitingScreen(this, state));
    } else {
      // One screen lasts through rematches, and so does its chat.
      this.show(
        "game",
        hasComputer(state) ? "computer" : "people",
        () => new GameScreen(this, state),
      );
    }
    this.screen?.update?.(state);
  }

  /**
   * @param {string} title A phrase's name.
   * @param {() => string} sentence
   */
  showProblem(title, sentence) {
    this.show("problem", sentence(), () => new ProblemScreen(this, title, sentence));
  }

  /** @param {Message} error It comes before we could ask for our language. */
  showRefusal(error) {
    const phrase = error.code === "server_full" ? "WEB_SERVER_FULL" : "NOT_LOCAL";
    this.showProblem("WEB_PROBLEM_TITLE", () => say(phrase));
  }

  /**
   * Puts a screen on the page, unless it is there already.
   * @param {string} name Its template.
   * @param {string} subject What tells two screens of that name apart.
   * @param {() => Screen} make
   */
  show(name, subject, make) {
    if (this.screenKey === `${name} ${subject}`) return;
    const isFirst = this.screen === null;
    this.screen?.close?.();
    this.screenKey = `${name} ${subject}`;
    /** @type {HTMLTemplateElement} */
    const template = find(`#${name}-screen`);
    const main = find("main");
    main.replaceChildren(template.content.cloneNode(true));
    main.className = `${name}-screen`;
    document.body.dataset.screen = name === "waiting" ? "game" : name;
    document.title = "inarow";
    translate(main);
    this.screen = make();
    this.screen.render();
    window.scrollTo(0, 0);
    // A screen reader follows the focus, and so learns that the page has changed.
    find("h1").tabIndex = -1;
    if (!isFirst) find("h1").focus({ preventScroll: true });
  }

  /** @param {Message} event */
  receive(event) {
    if (event.type === "state") {
      const screen = this.screen;
      if (this.state) this.takeState(event);
      if (this.screen !== screen) this.screen?.load?.();
    } else if (event.type === "notice") {
      this.takeNotice(event);
    } else {
      if (this.state) applyEvent(this.state, event);
      if (this.state && event.type === "chat") keepChat(this.state.game, event);
      this.screen?.receive?.(event);
    }
  }

  /** @param {Message} notice */
  takeNotice(notice) {
    if (notice.code === "closed") {
      this.state = null;
      this.showProblem("WEB_NO_GAME_TITLE", () => say("NOTICE_CLOSED"));
      return;
    }
    // The page comes back from a shutdown by itself, and says that it is trying.
    if (notice.code !== "shutdown") toast(notice.message);
    if (notice.code === "replaced") {
      // Were we to resume unasked, two tabs would take the seat from each other for ever.
      releaseSeat(this.token);
      this.loseGame();
      this.route();
    }
  }

  /** @param {boolean} isLive Whether the stream is up, and the screen current. */
  setLive(isLive) {
    this.isLive = isLive;
    document.body.dataset.live = String(isLive);
    const isExplained = this.connection?.isUp || this.screen instanceof ProblemScreen;
    const sentence = say(this.isResting ? "WEB_RESTING" : "WEB_RECONNECTING");
    setText(find("#connection"), isExplained ? "" : sentence);
  }

  /** Whether another person would see us drop, if this tab closed its stream. */
  isNeeded() {
    const state = this.state;
    if (!state) return !this.isResting && addressedCode() in tabTokens();
    if (!state.you || hasComputer(state)) return false;
    return state.status !== "over" || Boolean(state.players[otherSeat(state.you)]?.connected);
  }

  /** Makes sure of a working stream, and trusts the screen only once it has answered. */
  async wake() {
    this.isResting = false;
    if (!this.connection.isUp) return this.connection.open();
    const route = this.routes;
    const wasLive = this.isLive;
    this.setLive(false);
    const pong = this.connection.request({ type: "ping" });
    this.connection.expectWithin(WAKING_PATIENCE_MS);
    if ((await pong).type === "pong" && wasLive && route === this.routes) this.setLive(true);
  }

  rest() {
    this.isResting = true;
    this.connection.close();
  }
}
