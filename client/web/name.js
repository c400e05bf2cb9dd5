// What others see this browser called, and the field in which a person may change that. A browser
// with no name keeps the first guest name that the server gave it.
/** @import {App} from "./app.js" */
/** @import {Message} from "./types.js" */
import { otherSeat } from "./describe.js";
import { toast } from "./notices.js";
import { say } from "./phrases.js";
import { onChange, preference, setPreference } from "./storage.js";

const GUEST = /^guest\d+$/;

/** @returns {HTMLInputElement | null} The field, if this screen has one. */
function field() {
  return document.querySelector("input#name");
}

/** @returns {string} The name that the person typed, or "". */
function chosen() {
  return preference("name") ?? "";
}

export class Name {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** The guest name that this connection began with. */
    this.given = "";
    /** The game and the name of the last renaming of a seat, so that it is asked for only once. */
    this.renaming = "";
    onChange("name", () => {
      this.showField();
      this.send();
    });
    onChange("guest", () => this.showGuest());
  }

  /** Tells a new connection who we are. */
  async introduce() {
    this.renaming = "";
    const asked = this.app.connection.request({ type: "stats" });
    this.send();
    const stats = await asked;
    document.body.classList.toggle("no-chat", stats.no_chat === true);
    this.given = stats.name ?? "";
    if (this.given && !preference("guest")) this.keepGuest(this.given);
  }

  /** @param {string} guest */
  keepGuest(guest) {
    setPreference("guest", guest);
    this.showGuest();
  }

  /** @returns {string} The name to go by. Two guests at one game must not have the same. */
  wanted() {
    if (chosen()) return chosen();
    const { state } = this.app.seat;
    const guest = preference("guest") ?? "";
    if (!state?.you || state.players[otherSeat(state.you)]?.name !== guest) return guest;
    const seated = state.players[state.you]?.name ?? "";
    return GUEST.test(seated) ? seated : this.given;
  }

  /** @returns {Promise<Message | null>} The server's refusal, if it will not have the name. */
  async send(name = this.wanted()) {
    if (name === "") return null;
    const reply = await this.app.connection.request({ type: "name", name });
    const { state } = this.app.seat;
    const player = state?.you && !state.name_fixed && state.players[state.you];
    // The server tells only the others that a seat was renamed.
    if (reply.type === "ok" && player && player.name !== name) {
      player.name = name;
      this.app.screen?.render();
    }
    // A new connection is told the name anyway.
    return reply.type === "error" && reply.code !== "disconnected" ? reply : null;
  }

  /** A seat keeps the name that it was taken under, which may have changed since. */
  checkSeat() {
    const { state } = this.app.seat;
    if (!state?.you) return;
    const seated = state.players[state.you]?.name ?? "";
    // A second device, on which no name was ever typed, goes by the name that the first one gave.
    if (preference("name") === null && !GUEST.test(seated)) setPreference("name", seated);
    if (state.name_fixed) return;
    const name = this.wanted();
    const renaming = `${state.game} ${name}`;
    if (seated !== name && renaming !== this.renaming) this.send();
    this.renaming = renaming;
    // The server gives a new guest name to one who meets a namesake, who may be our own other tab.
    const isOwnOpponent = this.app.lookout.seatsIn(state.game).some(({ you }) => you !== state.you);
    if (!chosen() && name && !isOwnOpponent) this.keepGuest(name);
  }

  /** @param {() => unknown} [onEnter] What the Enter key does in the field. */
  startField(onEnter) {
    this.showField();
    field()?.addEventListener("change", () => this.takeField());
    field()?.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) onEnter?.();
    });
  }

  showField() {
    const input = field();
    if (input) input.value = chosen();
    this.showGuest();
  }

  /** An empty field shows the guest name, because that is what the others see. */
  showGuest() {
    field()?.setAttribute("placeholder", preference("guest") ?? "");
  }

  /**
   * Call this before taking a seat, because a tap on a button does not always end the typing.
   * @returns {Promise<boolean>} False if the field holds a name that cannot be used.
   */
  async takeField() {
    const input = field();
    const name = input?.value.trim() ?? chosen();
    if (!input || name === chosen()) return true;
    const refusal = await this.send(name || (preference("guest") ?? ""));
    if (refusal) {
      toast(refusal.code === "bad_request" ? say("BAD_NAME", input.maxLength) : refusal.message);
      return false;
    }
    setPreference("name", name);
    return true;
  }
}
