// What the address bar says. Its path is a game's code, and the entry in the history holds the rest.
/** @import {GameRecord, View} from "./types.js" */

/** The game's code in the address, or "" at home. */
export function addressedCode() {
  return location.pathname.slice(1).toUpperCase();
}

/** @returns {View | undefined} What was chosen for that game. Links leave it out. */
export function addressedView() {
  return history.state?.view;
}

/** @returns {GameRecord | undefined} A game from a file. Kept here, it outlasts a reload. */
export function addressedRecord() {
  return history.state?.record;
}
