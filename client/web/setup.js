// The form in which a new game is chosen. It remembers the last choice.
import { drawPicture } from "./board-art.js";
import { clockInBrief } from "./describe.js";
import { find, html, setText } from "./dom.js";
import { boardFacts, say } from "./phrases.js";
import { preference, setPreference } from "./storage.js";
import {
  computerAt,
  hasChosenStrength,
  levelField,
  preferredStrength,
  preferStrength,
  showLevels,
} from "./strength.js";
import { HOUR, period } from "./time.js";

const DEFAULTS = { rows: "3", cols: "3", k: "3", seat: "X", clock: "none" };

const BOARD_FIELDS = '[name="board"], [name="rows"], [name="cols"]';
const NUMBERS = { rows: "WEB_ROWS", cols: "WEB_COLS", k: "WEB_K" };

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

/** @param {string} text Such as "5+3" or "72h". The result is the `clock` of a request, if any. */
export function clockFrom(text) {
  if (text.endsWith("h"))
    return { initial_ms: Number.parseInt(text, 10) * HOUR, increment_ms: 0, per_move: true };
  const [minutes, seconds] = text.split("+").map(Number);
  return minutes ? { initial_ms: minutes * 60000, increment_ms: seconds * 1000 } : undefined;
}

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
    this.strength = levelField();
    this.strength.selectedIndex = preferredStrength(this.size());
    /** @type {"level" | "board" | null} Which of the two the person chose first, on this visit. */
    this.chosenFirst = null;
    /** The level that the person last saw without being told that it had changed. */
    this.knownLevel = this.strength.selectedIndex;
    this.showsWrongNumber = false;
    this.strength.addEventListener("input", () => {
      this.chosenFirst ??= "level";
      this.knownLevel = this.strength.selectedIndex;
      preferStrength(this.size(), this.strength.selectedIndex);
    });
    this.form.addEventListener("change", ({ target }) => {
      if (target instanceof Element && target.matches(BOARD_FIELDS)) this.fitLevelToBoard();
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

  rules() {
    const values = this.values();
    const rule = ["renju", "exact"].find((name) => values[name]) ?? "freestyle";
    return { ...this.size(), k: Number(values.k), rule };
  }

  /**
   * Small and large boards each remember a level, and the form says when that changes it. But
   * someone who picks a level and then a board wants that level on that board.
   */
  fitLevelToBoard() {
    this.chosenFirst ??= "board";
    if (this.chosenFirst === "level") preferStrength(this.size(), this.strength.selectedIndex);
    this.strength.selectedIndex = preferredStrength(this.size());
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
    const applies = {
      renju: this.field("k").valueAsNumber === boardFacts().renju_k,
      swap2: Math.min(rows, cols) >= boardFacts().swap2_side,
    };
    for (const [name, isOffered] of Object.entries(applies)) {
      this.field(name).disabled = !isOffered;
      this.field(name).closest("label")?.toggleAttribute("hidden", !isOffered);
    }
  }

  render() {
    this.showClubRules();
    const { rows, cols, k } = this.values();
    for (const [index, board] of BOARDS.entries()) {
      const tile = find("#boards").children[index];
      /** @type {HTMLInputElement} */
      const radio = find("input", tile);
      radio.checked = [rows, cols, k].join() === [board.side, board.side, board.k].join();
      find("b", tile).textContent = say("WEB_SIZE", board.side, board.side);
      find("small", tile).textContent = say(board.name, board.k);
    }
    for (const tile of find("#slow").children) {
      const clock = clockFrom(find("input", tile).getAttribute("value") ?? "");
      setText(find("span", tile), period(clock?.initial_ms ?? 0));
    }
    const hasChanged = hasChosenStrength() && this.strength.selectedIndex !== this.knownLevel;
    showLevels(this.rules(), hasChanged ? say("WEB_LEVEL_CHANGED") : undefined);
    this.strength.closest("label")?.classList.toggle("changed", hasChanged);
    this.field("k").max = String(Math.max(Number(rows), Number(cols)));
    setText(find("#chosen"), this.choicesInBrief());
    setText(find("#wrong-number"), (this.showsWrongNumber && this.wrongNumber()?.sentence) || "");
  }

  /** The closed Options line. It names every choice that the rest of the form does not show. */
  choicesInBrief() {
    const { rows, cols, k, seat, clock, ...ticked } = this.values();
    const isTile = this.field("board").value !== "";
    const time = clockFrom(clock);
    const names = {
      exact: "RULE_EXACT",
      renju: "WEB_RENJU_NAME",
      swap2: "WEB_SWAP2_NAME",
      private: "WEB_PRIVATE_NAME",
    };
    return [
      ...(isTile ? [] : [say("WEB_SIZE", rows, cols), say("WEB_IN_A_ROW", k)]),
      ...Object.entries(names).flatMap(([name, phrase]) => (ticked[name] ? say(phrase) : [])),
      say({ X: "WEB_FIRST", O: "WEB_SECOND" }[seat] ?? "WEB_EITHER"),
      time ? clockInBrief(time) : say("WEB_NO_CLOCK"),
    ].join(" · ");
  }

  /** The browser's own sentence for a wrong number would be in its language, not the page's. */
  wrongNumber() {
    for (const [name, label] of Object.entries(NUMBERS)) {
      const field = this.field(name);
      if (!field.validity.valid)
        return { field, sentence: say("WEB_WRONG_NUMBER", say(label), field.min, field.max) };
    }
    return null;
  }

  /**
   * @param {"computer" | "human"} opponent
   * @returns {object | null} The `create` request, or null after pointing out a wrong number.
   */
  request(opponent) {
    const wrong = this.wrongNumber();
    if (wrong) {
      this.showsWrongNumber = true;
      this.render();
      find("details").setAttribute("open", "");
      wrong.field.focus();
      find("#wrong-number").scrollIntoView({ block: "nearest" });
      return null;
    }
    const values = this.values();
    return {
      type: "create",
      opponent,
      ...(opponent === "computer" && computerAt(this.strength.selectedIndex)),
      ...this.rules(),
      swap2: values.swap2 ? true : undefined,
      seat: values.seat,
      private: Boolean(values.private),
      clock: clockFrom(values.clock),
    };
  }
}
