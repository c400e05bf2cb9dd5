// Draws standings: the ranking with who scored what against whom, the live boards, and the outcome.
// They change every second. So a row or a board keeps its elements and its place, and only what is
// in it changes. That is cheap. New elements would also ignore taps for a moment: see guard.js.
/** @import {Entrant, Standings} from "./tournament-screen.js" */
import { at, drawPicture } from "./board-art.js";
import { find, html, setText, svg } from "./dom.js";
import { say } from "./phrases.js";

/** With more entrants, a column for each would be too narrow to read. */
const MOST_COLUMNS = 33;
/** With more than this, those columns need the room of the one that says what each is doing. */
const MOST_WITH_DOING = 12;
/** With more, the type would be too small to read, and the table scrolls instead. */
const MOST_ROWS = 45;
/** Names that begin with this many of the same characters could be cut short to look the same. */
const ALIKE = 6;
const LIVE_BOARDS = 6;
const HEADINGS = [
  "WEB_RANK",
  "COLUMN_NAME",
  "COLUMN_POINTS",
  "WEB_GAMES_PLAYED",
  "WEB_GAMES_LEFT",
  "WEB_DOING",
];
const CLASSES = ["rank", "who", "points", "games-played", "games-left", "doing"];

/** @param {Entrant} entrant */
export function nameOf({ name, level, strength }) {
  return level ? `${say("WEB_COMPUTER")} ${strength ?? 0}` : name;
}

/** @param {Entrant[]} entrants */
export function namesOf(entrants) {
  return entrants.map(nameOf).join(say("NAME_COMMA"));
}

/**
 * @param {Element} parent
 * @param {number} count How many children it is to have.
 * @param {(index: number) => Element} make
 */
function fill(parent, count, make) {
  for (let index = parent.childElementCount; index < count; index++) parent.append(make(index));
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  return [...parent.children];
}

/**
 * @param {Element} element
 * @param {string} name
 */
function setClass(element, name) {
  if (element.className !== name) element.className = name;
}

/**
 * The button lies over the name and has no text of its own, so a new name does not make it new.
 * @param {number} row
 * @param {number} column
 */
function makeCell(row, column) {
  if (CLASSES[column] !== "who") return html("td", { class: CLASSES[column] ?? "cross" });
  const id = `entrant-${row}`;
  const name = html("bdi", { id, class: "name" }, html("span"), html("span"));
  const opener = html("button", { type: "button", "data-action": "games", "aria-labelledby": id });
  return html("th", { class: "who", scope: "row" }, name, opener);
}

/**
 * A name that is too long loses the part that it shares with another, and keeps what differs.
 * @param {Element} element
 * @param {string} name
 * @param {string[]} names All the names in the table.
 */
function showName({ children: [start, end] }, name, names) {
  const letters = [...name];
  const isShared = (/** @type {number} */ length) => {
    const beginning = letters.slice(0, length).join("");
    return names.some((other) => other !== name && other.startsWith(beginning));
  };
  let shared = ALIKE - 1;
  while (shared < letters.length && isShared(shared + 1)) shared++;
  const split = shared < ALIKE ? letters.length : shared - 3;
  setText(start, letters.slice(0, split).join(""));
  setText(end, letters.slice(split).join(""));
}

/**
 * @param {Element} cell
 * @param {string} results A character for each game of a pair.
 * @param {string} own The column's heading, if its row is the same entrant's.
 */
function showResults(cell, results, own) {
  const points = [...results].reduce((sum, result) => sum + "0=1".indexOf(result) / 2, 0);
  const look = ["behind", "level", "ahead"][Math.sign(2 * points - results.length) + 1];
  const text = results && String(points);
  setText(cell, text || own);
  if (text) setClass(cell, `cross result ${look} ${text.length > 1 ? "long" : ""}`);
  else setClass(cell, own ? "cross own" : "cross");
}

/** @param {string[]} names The start of each, if there is room and no two are alike; else numbers. */
function columnHeadings(names) {
  const starts = names.map((name) => [...name].slice(0, 2).join(""));
  const areClear = names.length <= MOST_WITH_DOING && new Set(starts).size === names.length;
  return areClear ? starts : names.map((_, index) => String(index + 1));
}

/** @param {Standings} table */
export function showRanking({ entrants, you, status }) {
  const count = entrants.length;
  const columns = count <= MOST_COLUMNS ? count : 0;
  const names = entrants.map(nameOf);
  const marks = columnHeadings(names);
  const area = find("#standings");
  const notes = entrants.flatMap(({ note }) => note ?? []);
  for (const [index, line] of fill(find("#notes"), notes.length, () => html("li")).entries()) {
    setText(line, notes[index]);
  }
  area.style.setProperty("--rows", String(Math.min(count, MOST_ROWS)));
  area.style.setProperty("--notes", String(notes.length));
  area.style.setProperty("--columns", String(columns));
  area.classList.toggle("crowded", columns > MOST_WITH_DOING);
  area.classList.toggle("final", status === "over");
  find("table", area).hidden = count === 0;
  find("#nobody").hidden = count > 0;
  const width = HEADINGS.length + columns;
  const headings = fill(find("thead tr", area), width, (column) =>
    html("th", { class: CLASSES[column] ?? "cross", scope: "col" }),
  );
  for (const [column, heading] of headings.entries()) {
    setText(heading, marks[column - HEADINGS.length] ?? say(HEADINGS[column]));
    const title = names[column - HEADINGS.length];
    if (title && heading.getAttribute("title") !== title) heading.setAttribute("title", title);
  }
  for (const [index, row] of fill(find("tbody", area), count, () => html("tr")).entries()) {
    const entrant = entrants[index];
    const cells = fill(row, width, (column) => makeCell(index, column));
    const [rank, who, points, played, left, doing, ...results] = cells;
    const games = entrant.won + entrant.drawn + entrant.lost;
    setClass(row, index === you ? "yours" : "");
    setText(rank, String(entrant.rank ?? "–"));
    showName(find("bdi", who), names[index], names);
    // A phone has no room for those two columns, and shows this under the name.
    const brief = say("WEB_PLAYED_LEFT", games, entrant.left);
    if (who.getAttribute("data-games") !== brief) who.setAttribute("data-games", brief);
    setClass(who, entrant.note ? "who noted" : "who");
    setText(points, String(entrant.points));
    setText(played, String(games));
    setText(left, String(entrant.left));
    setText(doing, say(`DOING_${entrant.doing.toUpperCase()}`));
    for (const [other, cell] of results.entries()) {
      showResults(cell, entrant.against[other], other === index ? marks[index] : "");
    }
  }
}

/**
 * @param {Element} cell
 * @returns {{row: number, opponent: number}} Whose row it is in, and whose column if it is a result.
 */
export function whereIs(cell) {
  const { cellIndex, parentElement } = /** @type {HTMLTableCellElement} */ (cell);
  const row = /** @type {HTMLTableRowElement} */ (parentElement).sectionRowIndex;
  return { row, opponent: cellIndex - HEADINGS.length };
}

/** @param {Standings} table A game keeps its place among the boards until it ends. */
export function showBoards(table) {
  const places = /** @type {HTMLElement[]} */ (fill(find("#running"), LIVE_BOARDS, makeBoard));
  const games = table.running.filter(({ board }) => board);
  const newGames = games.filter(({ game }) => !places.some(({ dataset }) => dataset.game === game));
  for (const place of places) {
    const game = games.find(({ game }) => game === place.dataset.game) ?? newGames.shift();
    place.hidden = !game;
    if (!game) continue;
    const [picture, first, second] = place.children;
    setText(first, nameOf(table.entrants[game.X]));
    setText(second, nameOf(table.entrants[game.O]));
    if (place.dataset.game === game.game && place.dataset.ply === String(game.ply)) continue;
    Object.assign(place.dataset, { game: game.game, ply: game.ply });
    const drawing = drawPicture({ rows: table.rows, cols: table.cols }, game.board ?? []);
    if (game.last) drawing.append(svg("circle", { class: "latest", r: 54, ...at(game.last) }));
    picture.replaceChildren(drawing);
  }
}

function makeBoard() {
  const names = [html("bdi", { class: "name" }), html("bdi", { class: "name" })];
  return html("button", { type: "button", "data-action": "watch" }, html("span"), ...names);
}

/** @param {Standings} table The winners, and who was ranked by each way of breaking a tie. */
export function showOutcome({ entrants, status }) {
  const area = find("#outcome");
  area.hidden = status !== "over" || !entrants.some(({ points }) => points > 0);
  if (area.hidden) return;
  const winners = namesOf(entrants.filter(({ rank }) => rank === 1));
  area.replaceChildren(html("h2", {}, say("WEB_NAMED", say("WEB_FIRST_PLACE"), winners)));
  for (const kind of new Set(entrants.flatMap(({ tie }) => tie ?? []))) {
    const tied = entrants.filter(({ tie }) => tie === kind);
    const groups = [...new Set(tied.map(({ points }) => points))].map((points) => {
      const names = namesOf(tied.filter((entrant) => entrant.points === points));
      return html("p", {}, say("WEB_WITH_POINTS", points, names));
    });
    area.append(html("h3", {}, say(`TIE_${kind.toUpperCase()}`)), ...groups);
  }
}
