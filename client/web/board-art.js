// Draws the parts of a board in SVG. A cell is UNIT wide, and the cell in row r and column c has its
// centre at x = c * UNIT, y = r * UNIT.
/** @import {Cell, Piece, Seat, Size, Summary} from "./types.js" */
import { svg } from "./dom.js";

export const UNIT = 100;
const HALF = UNIT / 2;

/** @param {Size} size */
export function isWooden({ rows, cols }) {
  return Math.max(rows, cols) >= 9;
}

/** @param {number} col */
export function columnLetter(col) {
  return String.fromCharCode("a".charCodeAt(0) + col - 1);
}

/**
 * On a small board, the server says who is the star.
 * @param {Size & Partial<Summary>} game
 * @returns {Record<Seat, Piece>}
 */
export function piecesOf(game) {
  if (isWooden(game)) return { X: "black", O: "white" };
  return game.star === "O" ? { X: "hash", O: "star" } : { X: "star", O: "hash" };
}

/** @param {Cell} cell The attribute that moves a drawing to it. */
export function at({ row, col }) {
  return { transform: `translate(${col * UNIT} ${row * UNIT})` };
}

/** @param {Piece} piece */
export function drawPiece(piece) {
  return svg("use", { href: `#piece-${piece}`, class: `piece ${piece}` });
}

/** @param {number} count @returns {number[]} 1 to count. */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** @param {Size} size The corners and the centre, as on a go board. */
function starPoints({ rows, cols }) {
  const shorter = Math.min(rows, cols);
  if (shorter < 9) return [];
  const near = shorter < 13 ? 3 : 4;
  const points = [near, rows + 1 - near].flatMap((row) => [
    { row, col: near },
    { row, col: cols + 1 - near },
  ]);
  if (rows % 2 === 1 && cols % 2 === 1) points.push({ row: (rows + 1) / 2, col: (cols + 1) / 2 });
  return points;
}

/** @param {Size} size Stones stand where the lines cross. */
function drawCrossingLines(size) {
  const { rows, cols } = size;
  const across = upTo(rows).map((row) => `M${UNIT} ${row * UNIT}H${cols * UNIT}`);
  const down = upTo(cols).map((col) => `M${col * UNIT} ${UNIT}V${rows * UNIT}`);
  const edge = `M${UNIT} ${UNIT}H${cols * UNIT}V${rows * UNIT}H${UNIT}z`;
  return [
    svg("path", { class: "lines", d: [...across, ...down].join("") }),
    svg("path", { class: "lines edge", d: edge }),
    ...starPoints(size).map((cell) => svg("circle", { class: "star-point", r: 10, ...at(cell) })),
  ];
}

/** @param {Size} size Marks stand between the lines. */
function drawDividingLines({ rows, cols }) {
  const start = HALF + 6;
  const across = upTo(rows - 1).map((row) => `M${start} ${row * UNIT + HALF}h${cols * UNIT - 12}`);
  const down = upTo(cols - 1).map((col) => `M${col * UNIT + HALF} ${start}v${rows * UNIT - 12}`);
  return [svg("path", { class: "lines", d: [...across, ...down].join("") })];
}

/** @param {Size} size */
function drawCoordinates({ rows, cols }) {
  return [
    ...upTo(cols).map((col) => svg("text", { x: col * UNIT, y: 36 }, columnLetter(col))),
    ...upTo(rows).map((row) => svg("text", { x: 24, y: row * UNIT + 14 }, String(row))),
  ];
}

/**
 * An empty board.
 * @param {Size} size
 * @param {boolean} labelled Whether a wooden board gets its coordinates.
 */
export function drawBoard(size, labelled) {
  const wooden = isWooden(size);
  const after = wooden ? 24 : 8;
  const before = wooden && labelled ? 60 : after;
  const corner = HALF - before;
  const width = before + size.cols * UNIT + after;
  const height = before + size.rows * UNIT + after;
  const rounding = Math.max(width, height) / (wooden ? 70 : 28);
  const surface = svg("rect", {
    class: "surface",
    x: corner,
    y: corner,
    width,
    height,
    rx: rounding,
  });
  const lines = wooden ? drawCrossingLines(size) : drawDividingLines(size);
  const coordinates = wooden && labelled ? drawCoordinates(size) : [];
  return svg(
    "svg",
    {
      class: `board ${wooden ? "wooden" : "paper"}`,
      viewBox: `${corner} ${corner} ${width} ${height}`,
    },
    svg("g", { "aria-hidden": "true" }, surface, ...lines, ...coordinates),
  );
}

/**
 * A small picture of a position, for the eye only.
 * @param {Size & Partial<Summary>} game
 * @param {string[]} rows As in a state's `board`.
 */
export function drawPicture(game, rows) {
  const picture = drawBoard(game, false);
  picture.setAttribute("aria-hidden", "true");
  const pieces = piecesOf(game);
  for (const [index, stones] of rows.entries()) {
    for (const [offset, stone] of [...stones].entries()) {
      if (stone !== "X" && stone !== "O") continue;
      picture.append(svg("g", at({ row: index + 1, col: offset + 1 }), drawPiece(pieces[stone])));
    }
  }
  return picture;
}
