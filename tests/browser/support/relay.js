// A stretch of network between a browser and the web port, which a test can break.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { HOST } from "./programs.js";
import { atEnd, eventually } from "./timing.js";

/** `overhear` is called for each connection, with its two sockets: the browser's and the server's. */
export async function startRelay(t, server, overhear = () => {}) {
  const sockets = new Set();
  let isCut = false;
  let lost = "";
  const loses = { requests: false, replies: false };

  function forward(from, to, direction) {
    sockets.add(from);
    from.setNoDelay();
    // TCP leaves no gaps, so a connection that has lost some bytes delivers no more.
    let isDead = false;
    from.on("data", (bytes) => {
      isDead ||= loses[direction];
      if (isDead) lost += bytes;
      else to.write(bytes);
    });
    from.on("error", () => to.destroy());
    from.on("close", () => {
      sockets.delete(from);
      to.end();
    });
  }

  const listener = createServer((browser) => {
    if (isCut) {
      browser.destroy();
      return;
    }
    const upstream = connect(relay.server.webPort, HOST);
    forward(browser, upstream, "requests");
    forward(upstream, browser, "replies");
    overhear(browser, upstream);
  });
  await once(listener.listen(0, HOST), "listening");

  const relay = {
    /** New connections go to this one. */
    server,
    url: `http://${HOST}:${listener.address().port}/`,
    /** From now on the "requests" or the "replies" vanish, and neither side is told. */
    lose(direction) {
      loses[direction] = true;
    },
    hasLost: (pattern) => eventually(() => assert.match(lost, pattern)),
    /** Ends every connection, and refuses new ones. */
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      isCut = loses.requests = loses.replies = false;
    },
  };
  atEnd(t, () => {
    relay.cut();
    listener.close();
  });
  return relay;
}
