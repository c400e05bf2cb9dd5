// The ways in which a replayed game leaves the page: its link, its SGF file and its moves as text.
/** @import {GameRecord} from "./types.js" */
import { button, find, onActions } from "./dom.js";
import { copyLink, copyText } from "./link.js";

export class Sharing {
  /** @param {string} code The game's, or "" for a loaded one, which has no link. */
  constructor(code) {
    this.code = code;
    /** @type {HTMLAnchorElement} */
    this.download = find('[data-action="save"]');
    button("copy").hidden = find("#link").hidden = code === "";
    onActions({
      copy: copyLink,
      "copy-moves": () => {
        find("#notation").hidden = false;
        copyText(find("#notation"), "WEB_MOVES_COPIED", "WEB_MOVES_BY_HAND");
      },
    });
  }

  /** @param {GameRecord} record */
  offer({ sgf, notation, moves_text }) {
    find("#exports").hidden = false;
    find("#notation").textContent = moves_text ?? "";
    button("copy-moves").disabled = !notation;
    this.download.download = `${this.code || "game"}.sgf`;
    this.download.href = this.code
      ? `/${this.code}.sgf`
      : URL.createObjectURL(new Blob([sgf ?? ""], { type: "application/x-go-sgf" }));
  }

  close() {
    if (this.code === "") URL.revokeObjectURL(this.download.href);
  }
}
