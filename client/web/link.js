// A game's link, to be shown and copied.
/** @import {App} from "./app.js" */
import { button, find, html, setText } from "./dom.js";
import { toast } from "./notices.js";
import { say } from "./phrases.js";

const ASK_EVERY_MS = 4000;

/** Only one link is on the page at a time. */
let timer = 0;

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
 * @param {Element} element
 * @param {string | null} base What comes before the code, or null if others cannot reach the page.
 * @param {string} code
 */
function writeLink(element, base, code) {
  button("copy").disabled = base === null;
  element.classList.toggle("no-link", base === null);
  if (base === null) {
    element.setAttribute("data-say", "WEB_NO_LINK");
    setText(element, say("WEB_NO_LINK"));
  } else if (element.textContent !== base + code) {
    // A link that has not changed is left alone, since the person may be selecting it.
    element.removeAttribute("data-say");
    element.replaceChildren(base, html("span", {}, code));
  }
}

/**
 * Shows the link by which others on the network reach a game, or says that there is none. The
 * server's address can change, so it asks again for as long as this screen is there.
 * @param {App} app
 * @param {string} code
 * @param {(web: string | null) => void} [onAddress] Told each time what the server has said.
 */
export async function showLink(app, code, onAddress) {
  const element = find("#link");
  button("copy").disabled = element.childElementCount === 0;
  clearTimeout(timer);
  timer = window.setTimeout(
    () => element.isConnected && showLink(app, code, onAddress),
    ASK_EVERY_MS,
  );
  const stats = await app.connection.request({ type: "stats" });
  if (stats.type === "error" || !element.isConnected) return;
  writeLink(element, stats.web ?? (isLoopback() ? null : `${location.origin}/`), code);
  onAddress?.(stats.web);
}

/**
 * The same, with the link's QR code. The server draws one only of an address that it knows.
 * @param {App} app
 * @param {string} code
 * @param {(isShown: boolean) => void} [onPicture] Told whether there is a picture.
 */
export function showLinkAndPicture(app, code, onPicture) {
  /** @type {HTMLImageElement} */
  const picture = find("#qr");
  const show = (/** @type {boolean} */ isShown) => {
    picture.hidden = !isShown;
    if (picture.isConnected) onPicture?.(isShown);
  };
  picture.onerror = () => show(false);
  return showLink(app, code, (web) => {
    // The server ignores the query. Without it, the browser would keep the old address's picture.
    const source = `/${code}.svg?${encodeURIComponent(web ?? "")}`;
    if (web && (picture.hidden || picture.getAttribute("src") !== source)) picture.src = source;
    show(Boolean(web));
  });
}
