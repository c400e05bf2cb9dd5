// A board to look at and to play on, by mouse, touch, keyboard or screen reader. It knows nothing of
// the network or the rules, and it redraws only the cells that changed.
/** @import {Cell, Piece, Position, Seat, Size} from "./types.js" */
import { at, drawBoard, drawPiece, isWooden, UNIT, upTo } from "./board-art.js";
import { setAttributes, svg } from "./dom.js";
import { MOMENT_MS } from "./guard.js";

/** A finger can miss a cell narrower than this many pixels, so there a tap only aims. */
const SAFE_TAP_PX = 44;
/** No board is counted on to be wider than this. A tablet on its side has little more height. */
const WIDEST_BOARD_PX = 640;
/** In a small window, such as half of a tablet's screen, a cell may be too small after all. */
const TINY_CELL_PX = 30;
const SQUARE = { x: -UNIT / 2, y: -UNIT / 2, width: UNIT, height: UNIT, rx: 12 };

/** @type {Record<string, [number, number]>} The rows and columns by which each key moves. */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/**
 * @typedef {object} BoardOptions
 * @property {Size} size
 * @property {Record<Seat, Piece>} pieces
 * @property {string} label
 * @property {(cell: Cell, content: Piece | "empty" | "forbidden") => string} describe A cell, for a
 * screen reader.
 * @property {(cell: Cell) => void} [onPlay]
 * @property {() => void} [onAim] A first tap has changed `aimed`.
 */

export class Board {
  /** @param {BoardOptions} options */
  constructor(options) {
    this.options = options;
    const { rows, cols } = options.size;
    /** @type {Cell | null} Where a first tap has put the ghost stone. */
    this.aimed = null;
    this.aimedAt = 0;
    /** @type {Seat | null} */
    this.mover = null;
    /** @type {Cell[]} */
    this.forbidden = [];
    this.pointerType = "";
    this.cells = upTo(rows).map((row) => upTo(cols).map((col) => this.makeCell({ row, col })));
    /** The one cell that Tab stops at. */
    this.cursor = this.elementAt({ row: Math.ceil(rows / 2), col: Math.ceil(cols / 2) });
    this.cursor.tabIndex = 0;

    const layer = () => svg("g", { class: "layer", "aria-hidden": "true" });
    this.layers = {
      forbidden: layer(),
      last: layer(),
      line: layer(),
      hint: layer(),
      ghost: layer(),
      unanswered: layer(),
    };
    this.element = drawBoard(options.size, true);
    setAttributes(this.element, { role: "grid", tabindex: -1, "aria-label": options.label });
    this.element.append(...this.cells.map((row) => svg("g", { role: "row" }, ...row)));
    this.element.append(...Object.values(this.layers));
    this.element.addEventListener("pointerdown", (event) => {
      this.pointerType = event.pointerType;
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.target !== this.element || !(event.key in STEPS)) return;
      event.preventDefault();
      this.cursor.focus();
    });
  }

  /** @param {Cell} cell */
  makeCell(cell) {
    const element = svg("g", { role: "gridcell", tabindex: -1, ...at(cell) }, svg("rect", SQUARE));
    setAttributes(element, { "data-row": cell.row, "data-col": cell.col });
    element.setAttribute("aria-label", this.options.describe(cell, "empty"));
    element.addEventListener("click", (event) => this.click(event, cell));
    element.addEventListener("keydown", (event) => this.press(event, cell));
    element.addEventListener("pointerenter", (event) => this.hover(event, cell));
    element.addEventListener("pointerleave", (event) => this.hover(event, null));
    return element;
  }

  /** @param {Cell} cell */
  elementAt({ row, col }) {
    return this.cells[row - 1][col - 1];
  }

  /**
   * @param {Position} position
   * @param {Seat | null} mover Whose stone a click places, or null if the board is only to be seen.
   */
  show({ board, last, line, forbidden }, mover) {
    for (const [index, stones] of board.entries()) {
      for (const [offset, stone] of [...stones].entries()) {
        this.setStone(
          { row: index + 1, col: offset + 1 },
          stone === "X" || stone === "O" ? stone : null,
        );
      }
    }
    this.markForbidden((forbidden ?? []).map(([row, col]) => ({ row, col })));
    this.markLast(line ? null : last);
    this.markLine(line ?? []);
    this.mover = mover;
    this.element.classList.toggle("playable", mover !== null);
    if (!this.aimed || !this.canPlay(this.aimed)) this.aim(null);
  }

  /**
   * @param {Cell} cell
   * @param {Seat | null} seat
   */
  setStone(cell, seat) {
    const element = this.elementAt(cell);
    if ((element.dataset.stone ?? null) === seat) return;
    const piece = seat && this.options.pieces[seat];
    element.querySelector("use")?.remove();
    if (piece) element.append(drawPiece(piece));
    if (seat) element.dataset.stone = seat;
    else delete element.dataset.stone;
    element.setAttribute("aria-label", this.options.describe(cell, piece ?? "empty"));
  }

  /** @param {Cell[]} cells They can still be played, so that the server says why not. */
  markForbidden(cells) {
    const { describe } = this.options;
    for (const cell of this.forbidden) {
      const element = this.elementAt(cell);
      if (!element.dataset.stone) element.setAttribute("aria-label", describe(cell, "empty"));
    }
    for (const cell of cells)
      this.elementAt(cell).setAttribute("aria-label", describe(cell, "forbidden"));
    this.forbidden = cells;
    const cross = { class: "forbidden", d: "M-22-22l44 44M22-22l-44 44" };
    this.layers.forbidden.replaceChildren(
      ...cells.map((cell) => svg("path", { ...cross, ...at(cell) })),
    );
  }

  /** @param {Cell | null} cell */
  markLast(cell) {
    this.layers.last.replaceChildren();
    if (!cell) return;
    const mark = isWooden(this.options.size)
      ? svg("circle", { r: 15 })
      : svg("rect", { x: -44, y: -44, width: 88, height: 88, rx: 10 });
    setAttributes(mark, { class: "last-move", ...at(cell) });
    this.layers.last.append(mark);
  }

  /** @param {number[][]} line */
  markLine(line) {
    const points = line.map(([row, col]) => `${col * UNIT},${row * UNIT}`).join(" ");
    if (points === this.layers.line.firstElementChild?.getAttribute("points")) return;
    this.layers.line.replaceChildren();
    if (points)
      this.layers.line.append(svg("polyline", { class: "winning-line", points, pathLength: 1 }));
  }

  /** @param {Cell | null} cell */
  markHint(cell) {
    this.layers.hint.replaceChildren();
    if (cell) this.layers.hint.append(svg("circle", { class: "hint", r: 38, ...at(cell) }));
  }

  /** @param {(Cell & {played: Cell}) | undefined} better The move played gets a ring, and this a "!". */
  markMoment(better) {
    this.layers.hint.replaceChildren();
    if (!better) return;
    const ring = svg("circle", { class: "played", r: 46, ...at(better.played) });
    const disc = svg("circle", { class: "better", r: 44 });
    this.layers.hint.append(ring, svg("g", at(better), disc, svg("text", { y: 23 }, "!")));
  }

  /** @param {Cell | null} cell A move that is on its way to the server. */
  markUnanswered(cell) {
    this.drawGhost(cell && this.canPlay(cell) ? cell : null, this.layers.unanswered);
  }

  /** @param {Cell | null} cell */
  drawGhost(cell, layer = this.layers.ghost) {
    layer.replaceChildren();
    if (!cell || !this.mover) return;
    const piece = drawPiece(this.options.pieces[this.mover]);
    layer.append(svg("g", { class: "ghost", ...at(cell) }, piece));
  }

  /** @param {Cell | null} cell It gets the ghost, and a crosshair that shows around the finger. */
  aim(cell) {
    this.aimed = cell;
    this.drawGhost(cell);
    if (!cell) return;
    const { rows, cols } = this.options.size;
    const across = `M${UNIT / 2} ${cell.row * UNIT}h${cols * UNIT}`;
    const down = `M${cell.col * UNIT} ${UNIT / 2}v${rows * UNIT}`;
    this.layers.ghost.prepend(svg("path", { class: "crosshair", d: across + down }));
    this.layers.ghost.append(svg("circle", { class: "crosshair", r: 52, ...at(cell) }));
  }

  /** @param {Cell} cell */
  canPlay(cell) {
    return this.mover !== null && !this.elementAt(cell).dataset.stone;
  }

  /** @param {Cell} cell */
  play(cell) {
    if (!this.canPlay(cell)) return;
    this.aim(null);
    this.options.onPlay?.(cell);
  }

  /**
   * @param {PointerEvent} event
   * @param {Cell | null} cell
   */
  hover(event, cell) {
    if (event.pointerType !== "mouse" || this.aimed) return;
    this.drawGhost(cell && this.canPlay(cell) ? cell : null);
  }

  /** This goes by the screen's shorter side, so that a tap does the same however it is held. */
  hasSmallCells() {
    const { rows, cols } = this.options.size;
    const boardPx = Math.min(screen.width, screen.height, WIDEST_BOARD_PX);
    const drawnPx = this.cursor.firstElementChild?.getBoundingClientRect().width ?? 0;
    return boardPx / (Math.max(rows, cols) + 1) < SAFE_TAP_PX || drawnPx < TINY_CELL_PX;
  }

  /**
   * @param {Event} event
   * @param {Cell} cell
   */
  click({ timeStamp }, cell) {
    const element = this.elementAt(cell);
    const byFinger = this.pointerType === "touch" || this.pointerType === "pen";
    const isAimedAt = this.aimed !== null && this.elementAt(this.aimed) === element;
    this.pointerType = "";
    this.moveCursor(element);
    // The server will refuse a forbidden cell and say why, so there is nothing to confirm.
    const isForbidden = this.forbidden.some((other) => this.elementAt(other) === element);
    if (byFinger && this.hasSmallCells() && !isAimedAt && !isForbidden) {
      this.aim(this.canPlay(cell) ? cell : null);
      this.aimedAt = performance.now();
      this.options.onAim?.();
    } else if (!byFinger || !isAimedAt || timeStamp >= this.aimedAt + MOMENT_MS) {
      // The second half of a double tap comes before the aim can have been seen, and only aims.
      this.play(cell);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Cell} cell
   */
  press(event, cell) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      this.play(cell);
    } else if (event.key in STEPS) {
      event.preventDefault();
      const [down, right] = STEPS[event.key];
      const row = Math.min(Math.max(cell.row + down, 1), this.options.size.rows);
      const col = Math.min(Math.max(cell.col + right, 1), this.options.size.cols);
      this.moveCursor(this.elementAt({ row, col }));
      this.cursor.focus();
    }
  }

  /** @param {SVGElement} element */
  moveCursor(element) {
    this.cursor.tabIndex = -1;
    this.cursor = element;
    this.cursor.tabIndex = 0;
  }
}
