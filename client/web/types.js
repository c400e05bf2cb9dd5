// The shapes of the messages in protocol.md, and of what the modules hand to one another.
// Only the type checker reads this file.

/**
 * @typedef {"X" | "O"} Seat
 * @typedef {{row: number, col: number}} Cell Counted from 1 at the top left.
 * @typedef {"black" | "white" | "star" | "hash" | "undecided"} Piece
 * @typedef {"watch" | "replay" | "review" | "load" | "key"} View
 * @typedef {{rows: number, cols: number}} Size
 * @typedef {Size & {k: number, rule: string}} Rules
 * @typedef {{initial_ms: number, increment_ms: number, per_move?: boolean}} TimeControl
 */

/**
 * Where the person wants to be.
 * @typedef {object} Address
 * @property {string} code The code in the address bar, or "" at home.
 * @property {View} [view] What the person chose to see there. A link leaves it out.
 * @property {GameRecord} [record] A game from a file. It is kept here so that it outlasts a reload.
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} connected
 * @property {string} [level]
 * @property {number} [strength]
 * @property {number} [grace_ms]
 * @property {number} [heldUntil] Added by the page: when that grace time ends.
 */

/**
 * A game as a list shows it.
 * @typedef {object} Summary
 * @property {string} game
 * @property {"waiting" | "playing" | "over"} status
 * @property {number} rows
 * @property {number} cols
 * @property {number} k
 * @property {string} rule
 * @property {number} ply
 * @property {Record<Seat, Player | null>} players
 * @property {TimeControl} [time_control]
 * @property {string} [opening_rule]
 * @property {Seat | null} [winner]
 * @property {string} [reason]
 * @property {{message: string}} [cause] Why it was lost on time.
 * @property {string} [ended_at]
 * @property {string} [tournament]
 * @property {boolean} [adjourned]
 * @property {boolean} [set_position] Whether it began from stones against the computer, as a retry does.
 * @property {Seat} [star] Who is drawn as a star on a small board, if it is not X.
 */

/**
 * A row of `mine`. A game is `missed` if it ended while we were away.
 * @typedef {Summary & Pick<Progress, "turn" | "clock" | "paused"> & {you: Seat, missed?: boolean}} OwnGame
 */

/**
 * @typedef {object} Position
 * @property {string[]} board
 * @property {Cell | null} last
 * @property {number[][]} [line]
 * @property {number[][]} [forbidden]
 */

/**
 * @typedef {object} Progress
 * @property {number} rev
 * @property {Seat | null} turn
 * @property {Seat | null} you
 * @property {{X: number, O: number, drawn: number}} score
 * @property {Record<Seat, number>} [clock]
 * @property {{offer: string, from: Seat}} [offer]
 * @property {{stage: "place", left: number} | {stage: "choose", more?: boolean}} [swap2]
 * @property {number} [watchers] How many are watching. Only a player is told.
 * @property {string[]} [can] The requests that the server would grant us now.
 * @property {{kind: "stronger", strength: number} | {kind: "retry" | "repeat" | "join"}} [suggest]
 * @property {number} [beaten] The strength that we have just beaten.
 * @property {string} [message] In the reply to a retry: the task.
 * @property {boolean} [name_fixed] Whether our seat can no longer be renamed.
 * @property {boolean} [paused] Whether the clocks stand, as they do for an absent host.
 * @property {{kind: "grace" | "together" | "adjourned" | "clock", ms?: number, keep?: boolean}} [if_away]
 * @property {string} [latest] In a finished game: the code of the newest game of its series.
 * @property {number} [arrivedAt] Added by the page: when the clocks were read.
 */

/** @typedef {Summary & Position & Progress} State */

/**
 * @typedef {object} RecordDetails
 * @property {number[][]} moves
 * @property {number} [opening] How many of the moves were set up, and not played.
 * @property {string} [sgf]
 * @property {string} [notation]
 * @property {string} [moves_text] The moves, after the board and rule if those need saying.
 * @property {string} [message] What the server assumed, or where it stopped, in reading a file.
 */

/** @typedef {Summary & RecordDetails} GameRecord */

/**
 * A move that a review dwells on. Its own `row` and `col` are the better move.
 * @typedef {Cell & {ply: number, seat: Seat, played: Cell, kind: string, proven: boolean, cost?: {before: number, after: number}}} Moment
 */

/**
 * Any message from the server. Its `type` says which fields it has.
 * @typedef {any} Message
 */

/**
 * What fills the page. Only `render` is required.
 * @typedef {object} Screen
 * @property {() => void} render Draws it, at first and after a change of language.
 * @property {State} [state] The game that it shows.
 * @property {(table: Message) => boolean} [takeStandings] False if they are of no use to it.
 * @property {(state: State) => void} [update] Takes a newer state of its game.
 * @property {(event: Message) => void} [receive] Takes any other event.
 * @property {() => Promise<void>} [load] Asks the server for what it shows, on each connection.
 * @property {() => void} [languageChanged] Asks again for sentences that the server worded.
 * @property {() => void} [close] Stops its timers and listeners.
 */

export {};
