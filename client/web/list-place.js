// How far down the home screen's lists the person is. The place is a row and not a distance, because
// games come and go above it.
import { read, write } from "./storage.js";

/**
 * @typedef {object} Place
 * @property {number} scrolled How far the page is scrolled.
 * @property {string} [row] A selector for the first row in view, if the lists fill the window.
 * @property {number} [top] Where in the window that row is.
 */

/** @typedef {Place & {limits: {list: number, history: number}}} SavedPlace With the lists' lengths. */

/** @returns {Place} */
export function placeNow() {
  const scrolled = window.scrollY;
  /** @type {HTMLElement[]} */
  const rows = Array.from(document.querySelectorAll(".games button"));
  const first = rows.find((row) => row.getBoundingClientRect().top >= 0);
  if (!first || first === rows[0]) return { scrolled };
  const row = `#${first.closest("section")?.id} [data-game="${first.dataset.game}"]`;
  return { scrolled, row, top: first.getBoundingClientRect().top };
}

/** @param {Place} place */
export function returnToPlace({ scrolled, row, top = 0 }) {
  const element = row && document.querySelector(row);
  const distance = element ? element.getBoundingClientRect().top - top : scrolled - window.scrollY;
  // Even a scroll by nothing would stop a swipe that is still gliding.
  if (Math.abs(distance) >= 1) window.scrollBy(0, distance);
}

/** @returns {SavedPlace | null} */
export function savedPlace() {
  return read("sessionStorage", "place");
}

/** @param {SavedPlace | null} place */
export function savePlace(place) {
  write("sessionStorage", "place", place);
}
