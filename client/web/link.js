// A game's link, to be shown and copied.
/** @import {App} from "./app.js" */
import { button, find, html } from "./dom.js";
import { toast } from "./notices.js";
import { say } from "./phrases.js";

/**
 * Plain http has no navigator.clipboard, so this selects the text and uses the older command.
 * @param {Element} element
 * @param {string} done The name of the phrase that says so.
 * @param {string} byHand The same, for a browser that refuses.
 */
export function copyText(element, done, byHand) {
  getSelection()?.selectAllChildren(element);
  const wasCopied = document.execCommand("copy");
  if (wasCopied) getSelection()?.removeAllRanges();
  toast(say(wasCopied ? done : byHand));
}

export function copyLink() {
  copyText(find("#link"), "WEB_COPIED", "WEB_COPY_BY_HAND");
}

/** Whether this page's own address means "this machine", and so is of no use on another. */
function isLoopback() {
  return /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost\.?)$/.test(location.hostname);
}

/**
 * Shows the link by which others on the network reach a game, or says that there is none.
 * @param {App} app
 * @param {string} code
 * @returns {Promise<boolean | null>} Whether the link has the server's address, and not only this
 *   page's. It is null if the server has not said, or if the screen has gone meanwhile.
 */
export async function showLink(app, code) {
  const element = find("#link");
  const copy = button("copy");
  copy.disabled = element.childElementCount === 0;
  const stats = await app.connection.request({ type: "stats" });
  if (stats.type === "error" || !element.isConnected) return null;
  const hasNone = !stats.web && isLoopback();
  copy.disabled = hasNone;
  element.classList.toggle("no-link", hasNone);
  if (hasNone) {
    element.dataset.say = "WEB_NO_LINK";
    element.textContent = say("WEB_NO_LINK");
    return false;
  }
  delete element.dataset.say;
  element.replaceChildren(stats.web ?? `${location.origin}/`, html("span", {}, code));
  return Boolean(stats.web);
}

/**
 * The same, with the link's QR code. The server draws one only of an address that it knows.
 * @param {App} app
 * @param {string} code
 * @param {(isShown: boolean) => void} [onPicture] Told whether there is a picture.
 */
export async function showLinkAndPicture(app, code, onPicture) {
  /** @type {HTMLImageElement} */
  const picture = find("#qr");
  const show = (/** @type {boolean} */ isShown) => {
    picture.hidden = !isShown;
    if (picture.isConnected) onPicture?.(isShown);
  };
  const isKnown = await showLink(app, code);
  if (isKnown === null) return;
  picture.onerror = () => show(false);
  if (isKnown) picture.src = `/${code}.svg`;
  show(isKnown);
}
