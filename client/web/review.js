// The server's review of a game, as a part of the replay: a button for each moment, the graph of
// the chances, and a moment in words.
/** @import {Message, Moment, Seat, State} from "./types.js" */
import { drawPiece, piecesOf } from "./board-art.js";
import { ChancesGraph } from "./chances.js";
import { cellName, pieceName, playerName } from "./describe.js";
import { find, html, setText, svg } from "./dom.js";
import { say, sayAround } from "./phrases.js";

export class Review {
  /**
   * @param {State} state
   * @param {Message} reply
   * @param {(ply: number) => void} stepTo
   */
  constructor(state, reply, stepTo) {
    this.state = state;
    /** @type {number | null} */
    this.turningPoint = reply.turning_point;
    this.hadNoWayOut = !this.turningPoint && reply.no_way_out;
    const isLater = (/** @type {Moment} */ { ply }) => Number(ply !== this.turningPoint);
    /** @type {Moment[]} The turning point comes first. */
    this.moments = [...reply.moments].sort((a, b) => isLater(a) - isLater(b));
    /** @type {number | undefined} It is stepped to like a moment, but has no cells to mark. */
    this.threat = reply.threat;
    if (this.threat)
      this.moments.push(/** @type {Moment} */ ({ ply: this.threat, seat: state.winner }));
    this.room = html("div", { class: "room", "aria-hidden": "true" });
    find(".status-bar").append(this.room);
    /** @type {number[]} */
    this.chances = reply.chances;
    /** @type {{ply: number}[]} Here the better move is proven too. */
    this.mistakes = reply.mistakes;
    this.isComplete = reply.complete;
    this.buttons = this.moments.map((moment) => this.makeButton(moment, stepTo));
    find("#moments").replaceChildren(...this.buttons);
    find("#moments").classList.toggle("many", this.buttons.length >= 3);
    if (this.chances.length === 0) return;
    const plies = this.moments.map(({ ply }) => ply);
    this.graph = new ChancesGraph(this.chances, plies, piecesOf(state), stepTo);
    find("#ply").after(this.graph.element);
    find("#ply").classList.add("unseen");
  }

  /**
   * @param {Moment} moment
   * @param {(ply: number) => void} stepTo
   */
  makeButton({ ply, seat }, stepTo) {
    const piece = drawPiece(piecesOf(this.state)[seat]);
    const picture = svg("svg", { viewBox: "-52 -52 104 104", "aria-hidden": "true" }, piece);
    const button = html("button", { type: "button", "data-moment": ply }, picture, String(ply));
    button.classList.toggle("turning-point", ply === this.turningPoint);
    button.addEventListener("click", () => stepTo(ply));
    return button;
  }

  /** Where to begin. With no turning point, the reader's own moment comes before the loser's. */
  firstPly() {
    const { you, winner, ply } = this.state;
    // The verdict stands wherever there is no moment, so that is where it can be read.
    if (this.hadNoWayOut) return this.momentAt(ply) ? 0 : ply;
    const own = this.moments.find(({ seat }) => (you ? seat === you : seat !== winner));
    return this.turningPoint ?? (own ?? this.moments[0])?.ply ?? ply;
  }

  /** @param {number} ply */
  momentAt(ply) {
    return this.moments.find((moment) => moment.ply === ply);
  }

  /** @param {number} ply That move's moment, if there was a better move. */
  faultAt(ply) {
    return ply === this.threat ? undefined : this.momentAt(ply);
  }

  /** @param {Moment} moment Its two cells have the colours of their marks on the board. */
  sentence(moment) {
    const { state } = this;
    const name = moment.seat === state.you ? say("WEB_YOU") : playerName(state, moment.seat);
    if (moment.ply === this.threat) return [say("DECISIVE_THREAT", moment.ply, name)];
    const kind = moment.kind.toUpperCase();
    const phrase = moment.proven && moment.kind !== "weak" ? `PROVEN_${kind}` : `LIKELY_${kind}`;
    const losesDraw =
      moment.kind === "allowed_win" && this.mistakes.some(({ ply }) => ply === moment.ply);
    const words = sayAround(
      losesDraw ? "PROVEN_LOST_DRAW" : phrase,
      String(moment.ply),
      name,
      html("mark", { class: "played" }, cellName(state, moment.played)),
      html("mark", { class: "better" }, cellName(state, moment)),
    );
    if (moment.ply !== this.turningPoint) return words;
    return [html("strong", {}, say("TURNING_POINT")), " ", ...words];
  }

  /**
   * @param {Seat} seat
   * @param {number} ply
   */
  shareAfter(seat, ply) {
    return seat === "X" ? this.chances[ply - 1] : 100 - this.chances[ply - 1];
  }

  /** @param {Moment} moment What the move cost, if the server says. */
  cost({ cost }) {
    return cost ? say("REVIEW_CHANCES", cost.before, cost.after) : "";
  }

  /** What to say of the whole game, if its moments do not say it. */
  verdict() {
    if (this.hadNoWayOut) return say("NO_WAY_OUT");
    if (this.moments.length > 0) return "";
    return say(this.isComplete ? "REVIEW_CLEAN" : "REVIEW_NOTHING");
  }

  /** @param {number} ply The graph's caption, which says that it is an estimate. */
  estimate(ply) {
    if (!this.graph) return "";
    if (ply === 0) return say("WEB_CHANCES");
    const share = (/** @type {Seat} */ seat) =>
      `${pieceName(this.state, seat)} ${this.shareAfter(seat, ply)}%`;
    return say("WEB_CHANCES_NOW", share("X"), share("O"));
  }

  /** Unseen copies make the bar as tall as its longest sentence, so the buttons below stay still. */
  keepRoom() {
    const copies = this.moments.map((moment) => {
      const sentence = html("p", { class: "moment" }, ...this.sentence(moment));
      return html("div", {}, sentence, html("p", {}, this.cost(moment)));
    });
    this.room.replaceChildren(...copies);
  }

  /** @param {number} ply */
  render(ply) {
    this.keepRoom();
    for (const [index, moment] of this.moments.entries()) {
      const place = say("WEB_MOMENT", index + 1, this.moments.length, moment.ply);
      const isTurn = moment.ply === this.turningPoint;
      const label = isTurn ? say("WEB_NAMED", place, say("TURNING_POINT")) : place;
      this.buttons[index].title = label;
      this.buttons[index].setAttribute("aria-label", label);
      this.buttons[index].setAttribute("aria-current", String(moment.ply === ply));
    }
    this.graph?.show(ply);
    setText(find("#estimate"), this.estimate(ply));
  }
}
