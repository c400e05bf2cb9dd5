// A tap or a key acts only on what the person had time to see. A control that has just appeared,
// moved or changed its meaning takes no input for a moment. This file watches the whole document,
// so no screen needs to know of it. Three attributes tell it what it cannot see for itself:
//
//   data-meaning  What a control means, where its label does not say. Accept has the offer here.
//   data-repeats  This button may be pressed many times in quick succession.
//   data-part-of  This button is a part of the control that the selector finds, and is as old.

/** This is longer than a double tap, and shorter than it takes to read a button and reach it. */
export const MOMENT_MS = 500;
/** A control that shifts by no more than this is still under the finger. */
const SHIFT_PX = 6;

/** A board counts as one control. Stones and turns do not change it, so a move never has to wait. */
const CONTROLS = 'button, a, input, select, textarea, label, summary, [role="grid"], .chances';
const TEXT_FIELDS = 'textarea, input:not([type="checkbox"]):not([type="radio"])';

/**
 * @typedef {object} Sighting
 * @property {string} meaning
 * @property {DOMRect} box
 * @property {number} changedAt When it appeared, or came to mean what it means now.
 * @property {number} movedAt
 */

/** @type {Map<Element, Sighting>} The controls that are on show. */
let sightings = new Map();
/** When the finger or the mouse button last went down. A click is judged by that time. */
let pressedAt = 0;

/** @param {Element} control */
function meaningOf(control) {
  const attributes = ["data-action", "data-game", "data-meaning", "aria-label", "disabled"];
  return JSON.stringify([
    control.textContent,
    attributes.map((name) => control.getAttribute(name)),
  ]);
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function hasMoved(from, to) {
  const edges = /** @type {const} */ (["left", "top", "right", "bottom"]);
  return edges.some((edge) => Math.abs(from[edge] - to[edge]) > SHIFT_PX);
}

/** Notes what has changed. Whatever lies behind a dialog is not on show, and appears anew after it. */
function look() {
  const now = performance.now();
  const front = document.querySelector('[aria-modal="true"]:not([hidden])') ?? document;
  const earlier = sightings;
  sightings = new Map();
  for (const control of front.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    if (box.width === 0) continue;
    const meaning = meaningOf(control);
    const before = earlier.get(control);
    const changedAt = before?.meaning === meaning ? before.changedAt : now;
    const movedAt = before && !hasMoved(before.box, box) ? before.movedAt : now;
    sightings.set(control, { meaning, box, changedAt, movedAt });
  }
}

/** The person's own scrolling moves the controls too, but takes nobody by surprise. */
function followScroll() {
  for (const [control, sighting] of sightings) sighting.box = control.getBoundingClientRect();
}

/** @param {Event} event */
function controlOf({ target }) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  const whole = control?.getAttribute("data-part-of");
  return whole ? document.querySelector(whole) : control;
}

/**
 * @param {Element} control
 * @param {number} time
 * @param {boolean} isPointing A key goes to the focus, wherever on the screen that has moved.
 */
function isTooSoon(control, time, isPointing) {
  const sighting = sightings.get(control);
  if (!sighting) return true;
  return time < Math.max(sighting.changedAt, isPointing ? sighting.movedAt : 0) + MOMENT_MS;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event The press itself would focus a field, or open a list of choices. */
function checkPress(event) {
  if (event.type === "pointerdown") pressedAt = event.timeStamp;
  const control = controlOf(event);
  if (control && isTooSoon(control, pressedAt, true)) swallow(event);
}

/** @param {MouseEvent} event A click that comes from a key or a screen reader has no `detail`. */
function checkClick(event) {
  const control = controlOf(event);
  if (!control || !event.isTrusted) return;
  const isPointing = event.detail > 0;
  if (isTooSoon(control, isPointing ? pressedAt : event.timeStamp, isPointing)) {
    swallow(event);
    return;
  }
  // A press changes a button's meaning too: after Undo, the same button takes back another move.
  const sighting = sightings.get(control);
  if (sighting && control.matches('[type="button"]:not([data-repeats])'))
    sighting.changedAt = performance.now();
}

/** @param {KeyboardEvent} event */
function checkKey(event) {
  const control = controlOf(event);
  if (!control || control.matches(TEXT_FIELDS) || !["Enter", " "].includes(event.key)) return;
  const isHeldDown = event.repeat && !control.matches("[data-repeats]");
  if (isHeldDown || isTooSoon(control, event.timeStamp, false)) swallow(event);
}

export function startGuard() {
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(look).observe(document.documentElement, everything);
  window.addEventListener("resize", look);
  // These listeners capture, so they run before those of any control.
  document.addEventListener("load", look, true);
  document.addEventListener("scroll", followScroll, true);
  document.addEventListener("pointerdown", checkPress, true);
  document.addEventListener("mousedown", checkPress, true);
  document.addEventListener("click", checkClick, true);
  document.addEventListener("keydown", checkKey, true);
  look();
}
