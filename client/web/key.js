// The secret by which the server knows this browser's player. It is made up at the first visit.
import { preference, setPreference } from "./storage.js";

/** There are 32, so each is as likely as any other, and none looks like another. */
const LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";
const LETTER_COUNT = 24;
const MARK = "#key=";

/** @returns {string} */
export function ownKey() {
  if (!preference("key")) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(LETTER_COUNT))];
    const letters = bytes.map((byte) => LETTERS[byte % LETTERS.length]).join("");
    setPreference("key", letters.replace(/(.{4})\B/g, "$1-"));
  }
  return preference("key");
}

/** @returns {{key: string, until: number}[]} The keys that this browser had before, newest first. */
export function formerKeys() {
  return preference("former-keys") ?? [];
}

/** @param {string} key The present one is kept, because its games can be reached by no other. */
export function useKey(key) {
  const former = [{ key: ownKey(), until: Date.now() }, ...formerKeys()];
  const others = former.filter((other) => other.key !== key);
  setPreference("former-keys", others);
  setPreference("key", key);
}

/** The end of a link that holds our key. A browser sends nothing after the # to the server. */
export function keyFragment() {
  return MARK + encodeURIComponent(ownKey());
}

/** @param {string} link @returns {string | null} The key that it holds. */
export function keyIn(link) {
  if (!link.includes(MARK)) return null;
  return new URLSearchParams(link.slice(link.indexOf(MARK) + 1)).get("key");
}
