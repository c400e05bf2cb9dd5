// The form in which a new game is chosen. It remembers the last choice.
import { drawPicture, upTo } from "./board-art.js";
import { find, html, setText } from "./dom.js";
import { say } from "./phrases.js";
import { preference, setPreference } from "./storage.js";
import {
  computerAt,
  preferredStrength,
  preferStrength,
  STRONGEST,
  strengthInFull,
} from "./strength.js";

const DEFAULTS = { rows: "3", cols: "3", k: "3", seat: "X", clock: "none" };

const CLUB_SIDE = 9;

/** The boards that are one tap away. A slash ends each row of the picture. */
const BOARDS = [
  { side: 3, k: 3, name: "WEB_TIC_TAC_TOE", picture: "X.O/.X/O" },
  { side: 5, k: 4, name: "WEB_IN_A_ROW", picture: "/.XO/.OX/.X.O" },
  { side: 9, k: 5, name: "WEB_IN_A_ROW", picture: "//.....O/...OX/...XXO/...XO/..X" },
  {
    side: 15,
    k: 5,
    name: "WEB_GOMOKU",
    picture: "////.........O/......O.X/.....XOXO/......XXXO/.....XOO/....O..X",
  },
];

export class Setup {
  constructor() {
    /** @type {HTMLFormElement} */
    this.form = find("#setup");
    for (const [name, value] of Object.entries({ ...DEFAULTS, ...preference("setup") })) {
      const field = this.field(name);
      if (field?.type === "checkbox") field.checked = true;
      else if (field) field.value = String(value);
    }
    find("#boards").append(...BOARDS.map((board) => this.makeTile(board)));
    /** @type {HTMLSelectElement} An option's index is its strength. */
    this.strength = find("#strength");
    this.strength.append(...[0, ...upTo(STRONGEST)].map((value) => html("option", { value })));
    this.strength.addEventListener("input", () =>
      preferStrength(this.size(), this.strength.selectedIndex),
    );
    this.form.addEventListener("change", ({ target }) => {
      // A game has one rule.
      if (target === this.field("renju")) this.field("exact").checked = false;
      if (target === this.field("exact")) this.field("renju").checked = false;
      setPreference("setup", this.values());
      this.render();
    });
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  values() {
    const { board: _, ...values } = Object.fromEntries(new FormData(this.form));
    return /** @type {Record<string, string>} */ (values);
  }

  size() {
    return { rows: this.field("rows").valueAsNumber, cols: this.field("cols").valueAsNumber };
  }

  /** @param {typeof BOARDS[number]} board */
  makeTile({ side, k, picture }) {
    const radio = html("input", { type: "radio", name: "board", value: side });
    radio.addEventListener("change", () => {
      this.field("rows").value = String(side);
      this.field("cols").value = String(side);
      this.field("k").value = String(k);
    });
    const drawing = drawPicture({ rows: side, cols: side }, picture.split("/"));
    return html("label", {}, radio, html("span", {}, drawing, html("b"), html("small")));
  }

  /** The clubs' rules are offered only where they apply. A disabled field has no value. */
  showClubRules() {
    const { rows, cols } = this.size();
    const isLarge = Math.min(rows, cols) >= CLUB_SIDE;
    const applies = { renju: isLarge && this.field("k").valueAsNumber === 5, swap2: isLarge };
    for (const [name, isOffered] of Object.entries(applies)) {
      this.field(name).disabled = !isOffered;
      this.field(name).closest("label")?.toggleAttribute("hidden", !isOffered);
    }
  }

  render() {
    this.showClubRules();
    const { rows, cols, k, seat, clock, renju, swap2 } = this.values();
    for (const [index, board] of BOARDS.entries()) {
      const tile = find("#boards").children[index];
      /** @type {HTMLInputElement} */
      const radio = find("input", tile);
      radio.checked = [rows, cols, k].join() === [board.side, board.side, board.k].join();
      find("b", tile).textContent = say("WEB_SIZE", board.side, board.side);
      find("small", tile).textContent = say(board.name, board.k);
    }
    for (const option of this.strength.options) setText(option, strengthInFull(option.index));
    this.strength.selectedIndex = preferredStrength(this.size());
    this.field("k").max = String(Math.max(Number(rows), Number(cols)));
    const order = { X: "WEB_FIRST", O: "WEB_SECOND" }[seat] ?? "WEB_EITHER";
    const chosen = [say(order), clock === "none" ? say("WEB_NO_CLOCK") : clock];
    if (swap2) chosen.unshift(say("WEB_SWAP2_NAME"));
    if (renju) chosen.unshift(say("WEB_RENJU_NAME"));
    if (this.field("board").value === "") chosen.unshift(say("WEB_SIZE", rows, cols));
    find("#chosen").textContent = chosen.join(" · ");
  }

  /**
   * @param {"computer" | "human"} opponent
   * @returns {object | null} The `create` request, or null after pointing out a wrong number.
   */
  request(opponent) {
    if (!this.form.checkValidity()) {
      find("details").setAttribute("open", "");
      this.form.reportValidity();
      return null;
    }
    const values = this.values();
    const [minutes, seconds] = values.clock.split("+").map(Number);
    return {
      type: "create",
      opponent,
      ...(opponent === "computer" && computerAt(this.strength.selectedIndex)),
      ...this.size(),
      k: Number(values.k),
      rule: ["renju", "exact"].find((rule) => values[rule]) ?? "freestyle",
      swap2: values.swap2 ? true : undefined,
      seat: values.seat,
      private: Boolean(values.private),
      clock: minutes ? { initial_ms: minutes * 60000, increment_ms: seconds * 1000 } : undefined,
    };
  }
}
