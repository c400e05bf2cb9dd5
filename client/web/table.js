// What a game and a replay have in common: a board, and the two players beside it.
/** @import {Position, Seat, State} from "./types.js" */
/** @import {BoardOptions} from "./board.js" */
import { Board } from "./board.js";
import { drawPiece, piecesOf } from "./board-art.js";
import { cellName, playerName, playerNames, SEATS } from "./describe.js";
import { find, html, setText, svg } from "./dom.js";
import { language, say } from "./phrases.js";
import { strengthName, strengthOf } from "./strength.js";
import { duration } from "./time.js";

const LOW_CLOCK_MS = 10000;

/**
 * @param {State} state
 * @param {Seat} seat
 */
function drawPlayer(state, seat) {
  // Until a swap2 opening ends, nobody has a colour.
  const piece = state.swap2 ? "undecided" : piecesOf(state)[seat];
  const { X, O, drawn } = state.score;
  const isSeries = X + O + drawn > 0;
  const picture = { viewBox: "-52 -52 104 104", role: "img" };
  const card = html(
    "div",
    { class: "player", "data-seat": seat },
    svg("svg", { ...picture, "aria-label": say(`WEB_${piece.toUpperCase()}`) }, drawPiece(piece)),
    html("bdi", { class: "name" }, playerName(state, seat) || "…"),
    html(
      "span",
      { class: "score", title: say("WEB_WINS") },
      isSeries ? String(state.score[seat] + drawn / 2) : "",
    ),
    html("span", { class: "detail" }),
    html("span", { class: "clock" }),
  );
  card.classList.toggle("to-move", state.turn === seat);
  card.classList.toggle("winner", state.winner === seat);
  return card;
}

export class Table {
  /** @param {Pick<BoardOptions, "onPlay" | "onAim">} handlers */
  constructor(handlers = {}) {
    this.handlers = handlers;
    /** @type {Board | null} */
    this.board = null;
    this.boardKey = "";
    // The header lines up with a board.
    document.body.classList.add("with-board");
  }

  close() {
    document.body.classList.remove("with-board");
  }

  /**
   * @param {State} state
   * @param {Position} position
   * @param {Seat | null} mover
   */
  showBoard(state, position, mover) {
    const pieces = piecesOf(state);
    const key = [state.game, pieces.X, language()].join();
    if (!this.board || key !== this.boardKey) {
      this.boardKey = key;
      this.board = new Board({
        size: state,
        pieces,
        label: say(this.handlers.onPlay ? "WEB_BOARD_KEYS" : "COLUMN_BOARD"),
        describe: (cell, content) =>
          say("WEB_CELL", cellName(state, cell), say(`WEB_${content.toUpperCase()}`)),
        ...this.handlers,
      });
      find("#board").replaceChildren(this.board.element);
    }
    this.board.show(position, mover);
  }

  /** @param {State} state */
  showPlayers(state) {
    setText(find("h1"), playerNames(state));
    find("#players").replaceChildren(...SEATS.map((seat) => drawPlayer(state, seat)));
    for (const seat of SEATS) this.showTimes(state, seat, state.clock?.[seat]);
  }

  /**
   * The parts of a player's card that change by the second.
   * @param {State} state
   * @param {Seat} seat
   * @param {number} [clockMs]
   * @param {string} [absence] What to say of a player who is not here.
   */
  showTimes(state, seat, clockMs, absence = "") {
    const card = find(`.player[data-seat="${seat}"]`);
    const strength = strengthOf(state.players[seat]);
    const role = state.you === seat ? say("WEB_YOU") : strength !== null && strengthName(strength);
    setText(
      find(".detail", card),
      absence || role || say(seat === "X" ? "WEB_FIRST" : "WEB_SECOND"),
    );
    setText(find(".clock", card), clockMs === undefined ? "" : duration(clockMs));
    card.classList.toggle("away", absence !== "");
    card.classList.toggle("hurried", clockMs !== undefined && clockMs < LOW_CLOCK_MS);
  }
}
