// Lengths of time in words, and a timer that wakes only when such words change.
import { say } from "./phrases.js";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** @param {number} ms As a clock shows it: "9:58", "5h 12m" or "2d 23h". */
export function duration(ms) {
  if (ms <= HOUR) {
    const seconds = Math.ceil(Math.max(ms, 0) / SECOND);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
  const minutes = Math.ceil(ms / MINUTE);
  const hours = Math.floor(minutes / 60);
  if (hours < 24) return say(minutes % 60 ? "WEB_HOURS_MINUTES" : "WEB_HOURS", hours, minutes % 60);
  return say("WEB_DAYS_HOURS", Math.floor(hours / 24), hours % 24);
}

/** @param {number} ms The same for a sentence, where whole days are written out. */
export function period(ms) {
  if (ms === 0 || ms % DAY !== 0) return duration(ms);
  return say(ms === DAY ? "WEB_ONE_DAY" : "WEB_DAYS", ms / DAY);
}

export class Ticker {
  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    this.timer = 0;
  }

  /** @param {number[]} times Draws once, when the first of these running times reads differently. */
  follow(times) {
    this.stop();
    const waits = times.filter((ms) => ms > 0).map((ms) => ms % (ms > HOUR ? MINUTE : SECOND));
    if (waits.length > 0) this.timer = window.setTimeout(this.draw, Math.min(...waits) + 1);
  }

  stop() {
    clearTimeout(this.timer);
  }
}
