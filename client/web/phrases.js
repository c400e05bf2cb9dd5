// The page's sentences. They come from the server's one phrase table, in common/lang/phrases.
import { preference } from "./storage.js";

/** @type {Record<string, string>} */
let phrases = {};
let current = "en";

/** @returns {{renju_k: number, swap2_side: number, first_strength: number[]}} They come with the phrases. */
export function boardFacts() {
  return /** @type {any} */ (phrases).boards;
}

export function language() {
  return current;
}

/** The language chosen with the switch, or else the first of the browser's that we have. */
export function preferredLanguage() {
  const wanted = [preference("lang"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wanted.find((lang) => lang === "en" || lang === "zh") ?? "en";
}

/** @param {string} lang */
export async function loadLanguage(lang) {
  const response = await fetch(`/static/phrases-${lang}.json`);
  phrases = await response.json();
  current = lang;
  document.documentElement.lang = lang === "zh" ? "zh-Hans" : "en";
  translate(document);
}

/**
 * The phrase in pieces, with {1}, {2}... replaced by the parts, which may be elements.
 * @template {unknown[]} Parts
 * @param {string} name
 * @param {Parts} parts
 * @returns {(string | Parts[number])[]}
 */
export function sayAround(name, ...parts) {
  // The table is written for terminals. A page has a real multiplication sign, and wraps its lines.
  const phrase = (phrases[name] ?? phrases.UNKNOWN).replace("}x{", "}×{").replace("，\n", "，");
  const pieces = phrase.split(/\{(\d)\}/);
  // Chinese sets a name off with a space, which looks wrong when the name is Chinese too.
  for (let slot = 1; slot < pieces.length; slot += 2) {
    const endsInChinese = /\p{Script=Han}$/u.test(String(parts[Number(pieces[slot]) - 1]));
    if (endsInChinese) pieces[slot + 1] = pieces[slot + 1].replace(/^ (\p{Script=Han})/u, "$1");
  }
  return pieces.map((piece, index) => (index % 2 === 0 ? piece : (parts[Number(piece) - 1] ?? "")));
}

/**
 * @param {string} name
 * @param {(string | number)[]} texts
 */
export function say(name, ...texts) {
  return sayAround(name, ...texts).join("");
}

/** @param {ParentNode} root Its elements get the phrases that their attributes name. */
export function translate(root) {
  for (const element of root.querySelectorAll("[data-say], [data-label], [data-placeholder]")) {
    const { say: text, label, placeholder } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = say(text);
    if (label) element.setAttribute("aria-label", say(label));
    if (placeholder) element.setAttribute("placeholder", say(placeholder));
  }
}
