// The page of version 0.3.0 had no key, and stored a token for each place. This file hands those
// places to the key. It only reads what was stored, and `claim` takes no seat and starts no clock.
/** @import {Connection} from "./connection.js" */
/** @import {Message} from "./types.js" */
import { keepResults, preference, read, setPreference, write } from "./storage.js";

/** @param {Connection} connection */
export async function claimOldPlaces(connection) {
  /** @type {Message[][]} */
  const [seats, entries, played] = ["seats", "tournaments", "played"].map(
    (k) => preference(k) ?? [],
  );
  const tabTokens = Object.values(read("sessionStorage", "tokens") ?? {});
  const stored = [...seats, ...entries].flatMap(({ token, organiser }) => [token, organiser]);
  const tokens = new Set([...stored, ...tabTokens].filter(Boolean));
  const unseen = played.filter(({ summary }) => !summary).map(({ game }) => game);
  if (tokens.size + unseen.length === 0) return;

  // Two tabs that were playing each other keep their sides.
  const own = seats.find(
    (s) => tabTokens.includes(s.token) && location.href.endsWith(s.summary.game),
  );
  if (own && !read("sessionStorage", "seat"))
    write("sessionStorage", "seat", { game: own.summary.game, seat: own.you });

  // Each store is asked once, as another may be answering at this address for a while.
  const { store } = await connection.request({ type: "stats" });
  const asked = () => preference(`asked-${store}`) ?? [];
  for (const item of [...tokens, ...unseen]) {
    if (asked().includes(item)) continue;
    const request = tokens.has(item)
      ? { type: "claim", token: item }
      : { type: "record", game: item };
    const reply = await connection.request(request);
    if (reply.type === "error" && !["bad_token", "no_such_game"].includes(reply.code)) return;
    if (reply.status === "over") keepResults([reply]);
    setPreference(`asked-${store}`, [...asked(), item]);
  }
}
