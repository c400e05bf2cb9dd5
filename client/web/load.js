// The screen that opens a game from a file, or from pasted moves. The server does the reading: the
// page only sends it the bytes.
/** @import {App} from "./app.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Message} from "./types.js" */
import { errorSentence } from "./describe.js";
import { find, onSubmit, setText, setTitle } from "./dom.js";
import { say } from "./phrases.js";

/** As base64, this many bytes still fit in one request. */
const PIECE_BYTES = 4500;
/** One byte more than the server reads, so that it can say that a file is too large. */
const MOST_BYTES = 1024 * 1024 + 1;

/** The server joins all the pieces that a connection sends, so two files must never mix. */
let isSending = false;

/**
 * @param {Connection} connection
 * @param {Uint8Array} bytes
 * @param {object} options What to assume if the file does not say.
 * @returns {Promise<Message>} A record or an error.
 */
async function sendInPieces(connection, bytes, options) {
  for (let start = 0; ; start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    const data = btoa(String.fromCharCode(...bytes.subarray(start, end)));
    if (end >= bytes.length) return connection.request({ type: "load", data, ...options });
    const reply = await connection.request({ type: "load", data, more: true });
    if (reply.type === "error") return reply;
  }
}

export class LoadScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {HTMLFormElement} */
    this.form = find("#load");
    /** @type {HTMLInputElement} */
    const picker = find("#file");
    picker.addEventListener("change", async () => {
      await this.open(picker.files?.[0]);
      // Choosing the same file again, with other options, must count as a change.
      picker.value = "";
    });
    onSubmit(this.form, () => this.open(new Blob([this.value("moves")])));
    this.form.addEventListener("dragover", (event) => event.preventDefault());
    this.form.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      this.open(file);
    });
  }

  /** @param {string} name */
  value(name) {
    return String(new FormData(this.form).get(name));
  }

  options() {
    return { rows: Number(this.value("side")) || undefined, rule: this.value("rule") || undefined };
  }

  /** @param {Blob | undefined} file */
  async open(file) {
    if (!file || isSending) return;
    /** @type {HTMLInputElement} */
    const side = find('[name="side"]');
    if (!side.validity.valid) return this.tell(say("WEB_BAD_SIDE", side.min, side.max), true);
    isSending = true;
    this.tell(say("WEB_READING"), false);
    const reply = await this.read(file);
    isSending = false;
    if (this.app.screen !== this) return;
    if (reply.code === "disconnected") this.tell(say("WEB_NOT_OPENED"), true);
    else if (reply.type === "error") this.tell(errorSentence(reply), true);
    else this.app.openLoaded(reply);
  }

  /** @param {Blob} file @returns {Promise<Message>} */
  async read(file) {
    const start = file.slice(0, MOST_BYTES);
    // A folder can be dropped, and a file can vanish after it was chosen.
    const buffer = await new Response(start).arrayBuffer().catch(() => null);
    if (!buffer) return { type: "error", message: say("WEB_UNREADABLE") };
    return sendInPieces(this.app.connection, new Uint8Array(buffer), this.options());
  }

  /**
   * @param {string} sentence
   * @param {boolean} isRefusal
   */
  tell(sentence, isRefusal) {
    setText(find("#status"), sentence);
    find("#status").classList.toggle("refusal", isRefusal);
    find("#status").scrollIntoView({ block: "nearest" });
  }

  render() {
    setTitle(say("WEB_LOAD"));
  }
}
