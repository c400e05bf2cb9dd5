// A player on the game port that speaks JSON. It sets up games, plays the other side, and tells a
// test what the server really holds.

import assert from "node:assert/strict";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { HOST } from "./programs.js";
import { atEnd, eventually } from "./timing.js";

export async function startBot(t, server, name = "Ada") {
  const socket = connect(server.port, HOST).setNoDelay();
  const messages = [];
  let lastId = 0;
  atEnd(t, () => socket.destroy());
  // A server that a test kills resets the connection. Any later request then fails by itself.
  createInterface({ input: socket })
    .on("error", () => {})
    .on("line", (line) => messages.push(JSON.parse(line)));

  const bot = {
    /** Waits for a message with these fields, takes it out of those received, and returns it. */
    hears: (fields) =>
      eventually(() => {
        const index = messages.findIndex((message) =>
          Object.entries(fields).every(([key, value]) => message[key] === value),
        );
        assert.ok(index >= 0, `${name} never heard ${JSON.stringify(fields)}`);
        return messages.splice(index, 1)[0];
      }),
    /** Sends a request, and returns the reply, which may be an error. */
    request(type, fields = {}) {
      const id = ++lastId;
      socket.write(`${JSON.stringify({ type, id, ...fields })}\n`);
      return bot.hears({ id });
    },
    /** Sends a request, which must succeed, and returns the reply. */
    async ask(type, fields = {}) {
      const reply = await bot.request(type, fields);
      assert.notEqual(reply.type, "error", reply.message);
      return reply;
    },
    /** Waits for its turn, and plays. */
    async move(row, col) {
      await eventually(async () => {
        const state = await bot.ask("state");
        assert.equal(state.turn, state.you);
      });
      return bot.ask("move", { row, col });
    },
    moves: async (game) => (await bot.ask("record", game ? { game } : {})).moves,
    drop: () => socket.destroy(),
  };
  await bot.ask("name", { name });
  return bot;
}
