// What the address bar says. Its path is a code, and the entry in the history holds the rest.
/** @import {Address} from "./types.js" */

/** @returns {Address} */
export function address() {
  const { view, record } = history.state ?? {};
  return { code: location.pathname.slice(1).toUpperCase(), view, record };
}
