// Decides when this tab has a stream. A browser allows six connections to a host, for all its tabs
// together, and a stream keeps one. So a tab gives up its stream while it is hidden, unless another
// person depends on it, and also when several tabs have been used since it was.
/** @import {App} from "./app.js" */
import { onChange, write } from "./storage.js";

const NEWER_TABS_ALLOWED = 2;
/** Five streams at most, which leaves one connection for everybody's requests. */
const NEWER_TABS_ALLOWED_WHEN_NEEDED = 4;

/** @param {App} app */
export function shareConnections(app) {
  const self = Math.random();
  /** The tabs that have a stream, and were used more recently than this one. */
  const newer = new Set();

  /** @param {boolean} awake The other tabs hear only of a change, so each note has its time. */
  function tell(awake) {
    write("localStorage", "tab", { tab: self, awake, at: Date.now() });
  }

  function wake() {
    if (document.hidden && !app.isNeeded()) return;
    newer.clear();
    tell(true);
    app.wake();
  }

  function rest() {
    tell(false);
    app.rest();
  }

  onChange("tab", (data) => {
    if (!data) return;
    if (data.awake) newer.add(data.tab);
    else newer.delete(data.tab);
    const allowed = app.isNeeded() ? NEWER_TABS_ALLOWED_WHEN_NEEDED : NEWER_TABS_ALLOWED;
    if (newer.size > allowed && !app.isResting) rest();
  });

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) wake();
    else if (!app.isNeeded()) rest();
  });
  for (const use of ["focus", "pointerdown", "keydown"]) {
    window.addEventListener(use, () => app.isResting && wake());
  }
  window.addEventListener("pagehide", rest);
  window.addEventListener("pageshow", (event) => event.persisted && wake());
  window.addEventListener("online", wake);
  window.addEventListener("offline", () => app.isResting || app.wake());
  wake();
}
