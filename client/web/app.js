// Keeps the screen in step with the address bar. The address says where the person wants to be, and
// `route` gets there from wherever we are. So a reload, the back button and a new stream all do the
// same thing: they call `route`.
/** @import {Choice} from "./screens.js" */
/** @import {GameRecord, Message, Screen, State, Summary, View} from "./types.js" */
import { leavingSentence } from "./absence.js";
import { address, placeOf, replaceAddress } from "./address.js";
import { moveChat } from "./chat.js";
import { Connection } from "./connection.js";
import { errorSentence } from "./describe.js";
import { find, setText } from "./dom.js";
import { keyIn, ownKey } from "./key.js";
import { KeyScreen } from "./key-screen.js";
import { savePlace } from "./list-place.js";
import { Lookout } from "./lookout.js";
import { Name } from "./name.js";
import { toast } from "./notices.js";
import { language, say } from "./phrases.js";
import { OpeningScreen, ProblemScreen } from "./problem.js";
import { chooseScreen, showTemplate } from "./screens.js";
import { SeatKeeper, setTabSeat, tabSeat } from "./seat.js";
import { onChange } from "./storage.js";
import { claimOldPlaces } from "./upgrade.js";

/** How long a stream has to answer after the page wakes. A phone may have ended it unnoticed. */
const WAKING_PATIENCE_MS = 2000;

/** @param {Message} error A lost connection is left out, because the page already shows that. */
function tellError(error) {
  if (error.code !== "disconnected") toast(errorSentence(error));
}

export class App {
  constructor() {
    /** @type {Screen | null} */
    this.screen = null;
    /** @type {Choice | null} What that screen was made from. */
    this.shown = null;
    /** The code that was in the address when that screen was last chosen. */
    this.shownCode = "";
    this.isLive = false;
    this.isResting = true;
    /** Counts the calls of `route`, so that an older call can see that it should stop. */
    this.routes = 0;
    /** The key that this connection gave. */
    this.key = "";
    this.connection = new Connection({
      opened: () => this.greet(),
      closed: () => {
        this.seat.noteLoss();
        this.setLive(false);
        this.screen?.receive?.({ type: "closed" });
      },
      refused: (error) => this.showRefusal(error),
      event: (event) => this.receive(event),
    });
    /** @type {SeatKeeper} */
    this.seat = new SeatKeeper(this.connection);
    /** @type {Name} */
    this.name = new Name(this);
    /** @type {Lookout} */
    this.lookout = new Lookout(this);
    // The browser would scroll before the screen is there. The home screen keeps its own place.
    history.scrollRestoration = "manual";
    window.addEventListener("popstate", () => this.route());
    onChange("key", () => this.route());
  }

  /**
   * Sends a request, and tells the person if it is refused.
   * @param {object} request
   * @returns {Promise<Message | null>} The reply, or null after an error.
   */
  async ask(request) {
    const reply = await this.connection.request(request);
    // Someone who has left the board meanwhile is away, whatever this reply says.
    if (reply.type === "state" && this.seat.state) this.takeState(reply);
    if (reply.type !== "error") return reply;
    tellError(reply);
    return null;
  }

  /**
   * Asks for a seat, and goes to its game. See `SeatKeeper.sit`.
   * @param {object} request
   * @param {(error: Message) => void} refuse
   */
  async sit(request, refuse = (error) => toast(errorSentence(error))) {
    if (!(await this.name.takeField())) return;
    const from = address().code;
    const reply = await this.seat.sit(request);
    if (!reply) return;
    // Someone who has gone elsewhere meanwhile stays there, and keeps the new seat for later.
    if (reply.type === "state" && address().code !== from) return this.route();
    if (reply.type === "error") {
      refuse(reply);
      this.screen?.render();
      return;
    }
    // A tournament's waits and games share one entry in the history.
    if (reply.tournament || reply.game === address().code) replaceAddress(placeOf(reply), null);
    else history.pushState(null, "", `/${reply.game}`);
    this.route();
  }

  /** @param {Summary} waiting The seat is noted first, because the reply may be lost. */
  join({ game, players }) {
    setTabSeat({ game, seat: players.X ? "O" : "X" });
    return this.sit({ type: "join", game });
  }

  /** @param {string} code Takes our seat there, even from another tab or device. */
  takeOver(code) {
    return this.sit({ type: "resume", game: code, chat: true });
  }

  /** @param {string} code One of our games or tournaments. */
  async returnTo(code) {
    if (await this.name.takeField()) this.go(code);
  }

  /** Gives up the game for good, and goes home. Going home with `go` keeps the seat. */
  async leave() {
    const reply = await this.seat.leave();
    if (reply.type === "error") tellError(reply);
    else this.go("");
  }

  /**
   * @param {string} code A code, or "" for home.
   * @param {View} [view]
   */
  go(code, view) {
    const here = address();
    // Going from a replay to its game leaves no entry, so that Back cannot lead out of a rematch.
    const isReturn = code !== "" && view === undefined;
    const isThere = code === here.code && (view === here.view || view === "watch" || isReturn);
    history[isThere ? "replaceState" : "pushState"]({ view }, "", `/${code}`);
    if (code === "" && view === undefined) savePlace(null);
    this.route();
  }

  /** @param {GameRecord} record A game from a file. */
  openLoaded(record) {
    history.pushState({ view: "replay", record }, "", "/");
    this.route();
  }

  async greet() {
    this.key = ownKey();
    this.connection.request({ type: "lang", lang: language() });
    this.connection.request({ type: "name", key: this.key });
    this.name.introduce();
    await claimOldPlaces(this.connection);
    this.route();
  }

  async route() {
    const route = ++this.routes;
    const isLatest = () => route === this.routes;
    this.setLive(false);
    const offeredKey = keyIn(location.hash);
    if (offeredKey !== null) replaceAddress("", { view: "key" });
    const { state } = this.seat;
    // An earlier game of the series that we are playing leads to where we are.
    const code = state && this.seat.isSeatedAt(address()) ? placeOf(state) : address().code;
    if (location.pathname !== `/${code}`) replaceAddress(code);
    this.seat.keepOnly(code);
    const parting = state && !this.seat.state && leavingSentence(state);
    if (parting) toast(parting);
    // A game goes on under the key that it began with. `greet` calls us when the new stream is up.
    if (this.connection.isUp && this.key !== ownKey() && !this.seat.isSeated())
      this.connection.open();
    const looked = this.lookout.refresh();
    // Someone who is only looking at a finished game may have a seat there to go back to.
    const here = this.seat.state;
    const isWorthAsking = here?.status === "over" && !here.you && !address().view;
    const known = here?.game === code && !isWorthAsking ? here : null;
    if (!this.showAddress(known)) await this.openCode(looked, isLatest);
    if (offeredKey !== null && this.screen instanceof KeyScreen) this.screen.propose(offeredKey);
    if (!isLatest()) return;
    // The home screen lists our games. A game does not wait for news of the others.
    await Promise.all([this.screen?.load?.(), code === "" && looked]);
    if (isLatest()) this.setLive(this.connection.isUp);
  }

  /**
   * Asks the server about the code in the address, and shows its answer.
   * @param {Promise<void>} looked Says that the lookout is up to date.
   * @param {() => boolean} isWanted Whether the person has stayed at that address.
   */
  async openCode(looked, isWanted) {
    const { code, view } = address();
    if (!this.connection.isUp && code !== this.shownCode) {
      this.show({ name: "opening", subject: code, make: () => new OpeningScreen(code) });
    }
    await looked;
    if (!isWanted()) return;
    const isOwnTournament = this.lookout.placesIn(code).length > 0;
    const reply = await this.seat.enter(address(), isOwnTournament, isWanted);
    // An entrant's game may have begun meanwhile.
    if (!reply || !isWanted() || address().code !== code) return;
    if (reply.tournament && placeOf(reply) === reply.tournament) {
      if (code === reply.tournament) this.showAddress(reply);
      else this.showTournament(reply.tournament);
    } else if (reply.type === "state") {
      if (reply.game !== code) this.followSeries(reply.game, { view, linked: code });
      this.showAddress(reply);
    } else if (reply.code === "no_such_game" || reply.code === "bad_request") {
      this.showProblem("WEB_NO_GAME_TITLE", () => say("WEB_NO_GAME", code));
    } else {
      this.showProblem("WEB_PROBLEM_TITLE", () => errorSentence(reply));
    }
  }

  /** @param {string} code */
  showTournament(code) {
    if (address().code === code) return this.screen?.render();
    replaceAddress(code, null);
    this.route();
  }

  /** @param {State} state */
  takeState(state) {
    this.seat.take(state);
    if (placeOf(state) === state.game) this.showGame(state);
    else this.showTournament(placeOf(state));
  }

  /** @param {State} state After a rematch it has a new code, and the address changes to that. */
  showGame(state) {
    const { code } = address();
    if (state.game !== code) {
      // A watcher who is studying the old game stays with it.
      if (!this.seat.isSeated() && this.shown?.name === "replay") return;
      this.followSeries(state.game, history.state);
    }
    this.showAddress(state);
  }

  /**
   * @param {string} code A later game of the series that the address names.
   * @param {object | null} entry What the history holds for it, unless we have a seat there.
   */
  followSeries(code, entry) {
    moveChat(address().code, code);
    replaceAddress(code, this.seat.isSeated() ? null : entry);
  }

  /**
   * Shows the screen that the table in screens.js gives for the address.
   * @param {Message} answer What the server last said of the address's code, or null.
   * @returns {boolean} Whether there is such a screen.
   */
  showAddress(answer) {
    const choice = chooseScreen({ ...address(), answer });
    if (!choice) return false;
    this.show(choice);
    if (answer) this.screen?.update?.(answer);
    this.name.checkSeat();
    this.lookout.render();
    return true;
  }

  /**
   * @param {string} title A phrase's name.
   * @param {() => string} sentence
   */
  showProblem(title, sentence) {
    const make = () => new ProblemScreen(this, title, sentence);
    this.show({ name: "problem", subject: sentence(), make });
  }

  /** @param {Message} error It comes before the server knows our language, so we word it here. */
  showRefusal(error) {
    const phrase = error.code === "server_full" ? "WEB_SERVER_FULL" : "NOT_LOCAL";
    this.showProblem("WEB_PROBLEM_TITLE", () => say(phrase));
  }

  /** @param {Choice} choice Puts this screen on the page, unless it is there already. */
  show(choice) {
    this.shownCode = address().code;
    if (choice.name === this.shown?.name && choice.subject === this.shown.subject) return;
    const isFirst = this.screen === null;
    this.screen?.close?.();
    this.shown = choice;
    showTemplate(choice.name);
    this.screen = choice.make(this);
    window.scrollTo(0, 0);
    this.screen.render();
    // A screen reader follows the focus, and so learns that the page has changed.
    find("h1").tabIndex = -1;
    if (!isFirst) find("h1").focus({ preventScroll: true });
  }

  /** @param {Message} event */
  receive(event) {
    if (event.type === "state") {
      const screen = this.screen;
      if (this.seat.state) this.takeState(event);
      if (this.screen !== screen) this.screen?.load?.();
    } else if (event.type === "notice") {
      this.takeNotice(event);
    } else if (event.type === "mine") {
      this.lookout.take(event);
    } else if (event.type === "standings") {
      this.takeStandings(event);
    } else {
      this.seat.apply(event);
      this.screen?.receive?.(event);
    }
  }

  /** @param {Message} table If no screen wants these standings, the server is asked for no more. */
  takeStandings(table) {
    if (this.screen?.takeStandings?.(table) || !this.isLive) return;
    this.connection.request({ type: "standings", game: table.tournament, follow: false });
  }

  /** @param {Message} notice */
  takeNotice(notice) {
    if (notice.code === "closed") {
      this.seat.clear();
      this.showProblem("WEB_NO_GAME_TITLE", () => say("NOTICE_CLOSED"));
      return;
    }
    // A shutdown needs no notice: the page says that it is reconnecting.
    if (notice.code !== "shutdown") toast(notice.message);
    const tournament = this.seat.state?.tournament;
    if (notice.code === "unplayed" && tournament) this.sit({ type: "join", game: tournament });
    if (notice.code === "replaced") {
      this.seat.giveWay();
      replaceAddress(address().code, { ...history.state, gaveWay: true });
      this.route();
    }
  }

  /** @param {boolean} isLive Whether the stream is up, and the screen is up to date. */
  setLive(isLive) {
    this.isLive = isLive;
    document.body.dataset.live = String(isLive);
    const isExplained = this.connection.isUp || this.screen instanceof ProblemScreen;
    const sentence = say(this.isResting ? "WEB_RESTING" : "WEB_RECONNECTING");
    setText(find("#connection"), isExplained ? "" : sentence);
    this.lookout.render();
  }

  /** Whether this tab should keep its stream while it is hidden. */
  isNeeded() {
    if (this.lookout.awaitsSomeone()) return true;
    if (this.seat.state) return this.seat.isWithSomeone();
    // A tab that is on its way back to a seat must keep trying.
    return !this.isResting && address().code === tabSeat().game;
  }

  /** Makes sure that the stream works. The screen is not live until the server has answered. */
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
