// The graph of a review's `chances`. The first player's share fills it from below, in that player's
// colour. A finger or a mouse picks a move on it; the keyboard uses the slider that it stands for.
/** @import {Piece, Seat} from "./types.js" */
import { setAttributes, svg } from "./dom.js";

/** A press this many pixels from a moment's dot means that moment. */
const SNAP_PX = 12;
const DRAG_PX = 8;

export class ChancesGraph {
  /**
   * @param {number[]} chances
   * @param {number[]} moments The moves that get a dot, counted from 1.
   * @param {Record<Seat, Piece>} pieces
   * @param {(ply: number) => void} onPick
   */
  constructor(chances, moments, pieces, onPick) {
    this.plies = chances.length;
    this.moments = moments;
    // Nothing is estimated for the empty board, so the graph begins level.
    const heights = [chances[0], ...chances].map((share) => 100 - share);
    const points = heights.map((height, ply) => `${ply},${height}`).join(" ");
    const areas = svg(
      "svg",
      { viewBox: `0 0 ${this.plies} 100`, preserveAspectRatio: "none" },
      svg("rect", { class: `share-${pieces.O}`, width: this.plies, height: 100 }),
      svg("polygon", { class: `share-${pieces.X}`, points: `0,100 ${points} ${this.plies},100` }),
    );
    const even = svg("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" });
    const dots = moments.map((ply) =>
      svg("circle", { class: "dot", r: 5, cx: this.across(ply), cy: `${heights[ply]}%` }),
    );
    this.cursor = svg("line", { class: "cursor", y2: "100%" });
    const attributes = { class: "chances", "aria-hidden": "true" };
    this.element = svg("svg", attributes, areas, even, this.cursor, ...dots);
    this.listen(onPick);
  }

  /**
   * A press alone picks nothing, because it may be the start of a swipe that scrolls the page. A tap
   * picks a move, and so does a drag along the graph.
   * @param {(ply: number) => void} onPick
   */
  listen(onPick) {
    const { element } = this;
    let start = { x: 0, y: 0 };
    let isDragging = false;
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      start = { x: event.clientX, y: event.clientY };
      isDragging = false;
    });
    element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!element.hasPointerCapture(pointerId)) return;
      isDragging ||= Math.abs(clientX - start.x) > Math.max(DRAG_PX, Math.abs(clientY - start.y));
      if (isDragging) onPick(this.plyAt(clientX, 0));
    });
    element.addEventListener("click", ({ clientX }) => {
      if (!isDragging) onPick(this.plyAt(clientX, SNAP_PX));
    });
  }

  /** @param {number} ply */
  across(ply) {
    return `${(100 * ply) / this.plies}%`;
  }

  /**
   * @param {number} x A place across the window.
   * @param {number} snapPx
   */
  plyAt(x, snapPx) {
    const { left, width } = this.element.getBoundingClientRect();
    const exact = ((x - left) / width) * this.plies;
    const distance = (/** @type {number} */ ply) => (Math.abs(ply - exact) * width) / this.plies;
    const near = this.moments.filter((ply) => distance(ply) < snapPx);
    return near.sort((a, b) => distance(a) - distance(b))[0] ?? Math.round(exact);
  }

  /** @param {number} ply */
  show(ply) {
    setAttributes(this.cursor, { x1: this.across(ply), x2: this.across(ply) });
  }
}
