// A game's link, to be shown and copied.
import { find } from "./dom.js";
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

/**
 * Shows the link by which others on the network reach a game. Our own address may be localhost.
 * @param {import("./app.js").App} app
 * @param {string} code
 */
export async function showLink(app, code) {
  const element = find("#link");
  const stats = await app.connection.request({ type: "stats" });
  element.textContent = `${stats.web ?? `${location.origin}/`}${code}`;
}
