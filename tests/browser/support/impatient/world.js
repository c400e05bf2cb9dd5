// One server, two phones and a watcher, and a bot that asks the server what is really so.

import { startBot } from "../bot.js";
import { PHONE } from "../browser.js";
import { startServer } from "../programs.js";
import { Person } from "./person.js";

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });

export class World {
  static async start(t, dice) {
    const world = new World();
    world.t = t;
    const server = await startServer(t, "--max-think-ms", "20");
    world.server = server;
    world.bot = await startBot(t, server, "Referee");
    for (const language of ["en", "zh"]) {
      const response = await fetch(`${server.url}static/phrases-${language}.json`);
      world.phrases[language] = await response.json();
    }
    const arrive = (name, options) =>
      Person.arrive(t, server, name, { locale: dice.pick(["en-GB", "zh-CN"]), ...options });
    world.people = await Promise.all([
      arrive("Ann", phone(320, 568)),
      arrive("Ben", dice.pick([phone(360, 740), phone(375, 553), phone(390, 720)])),
      arrive("Watcher", dice.pick([phone(768, 1024), { viewport: { width: 1024, height: 700 } }])),
    ]);
    world.players = world.people.slice(0, 2);
    return world;
  }

  phrases = {};
  isDown = false;
  /** Troubles that have yet to end. Each has the `step` before which it ends, `says` and `end`. */
  troubles = [];
  step = 0;
  /** The server limits wrong codes and tokens, so each of those is asked about only once. */
  #deadEnds = new Set();

  /** Every game that anybody has been shown, the oldest first for each person. */
  codes() {
    return [...new Set(this.people.flatMap(({ wire }) => [...wire.codes]))];
  }

  /** Ann opens a tournament, and the others look at it. By chance alone, few runs would get so far. */
  async gatherAtTournament() {
    const [ann, ...others] = this.people;
    await ann.tab.press("hold");
    await ann.page.selectOption("#games", "10");
    await ann.tab.press("open");
    await ann.tab.shows("tournament");
    for (const person of others) await person.open(ann.page.url().slice(-6));
  }

  reaches(person) {
    return !this.isDown && !person.isOffline;
  }

  async setDown(isDown) {
    this.isDown = isDown;
    if (isDown) return this.server.kill();
    await this.server.start();
    this.bot = await startBot(this.t, this.server, "Referee");
  }

  async #lookUp(type, field, value) {
    if (this.#deadEnds.has(value)) return null;
    const reply = await this.bot.request(type, { [field]: value });
    if (reply.type !== "error") return reply;
    // An entrant who has had no game yet may have one later.
    if (reply.code === "not_in_game") return null;
    if (!["no_such_game", "bad_token", "bad_request"].includes(reply.code))
      throw new Error(reply.message);
    this.#deadEnds.add(value);
    return null;
  }

  /** The server's state of a game or standings of a tournament, or null if it has neither. */
  game(code) {
    return this.#lookUp("watch", "game", code);
  }

  /** The latest game of each seat that this person was ever given, with the seat as `you`. */
  async seatsOf({ wire }) {
    const games = await Promise.all(
      [...wire.tokens.values()].map((token) => this.#lookUp("peek", "token", token)),
    );
    return games.filter(Boolean);
  }
}
