// The talk beside a game. The server sends what it has kept whenever we resume a seat.
/** @import {App} from "./app.js" */
/** @import {Message, State} from "./types.js" */
import { button, find, html, onActions, onSubmit, setText } from "./dom.js";
import { toast } from "./notices.js";
import { say } from "./phrases.js";
import { playSound } from "./sound.js";
import { preference, setPreference } from "./storage.js";

const LINES_KEPT = 100;

/** @type {Map<string, Element[]>} The lines of each game, by its code. */
const talks = new Map();
let isComingAgain = false;

/**
 * @param {string} code
 * @param {{name?: string, text: string, isOwn?: boolean}} line
 */
function addLine(code, { name = "", text, isOwn }) {
  const speaker = html("bdi", { class: "speaker" }, name);
  const line = html("p", { class: isOwn ? "own-line" : "" }, speaker, " ", html("bdi", {}, text));
  talks.set(code, [...(talks.get(code) ?? []), line].slice(-LINES_KEPT));
}

/** If lines that we have had come next, they take the place of ours, so that none is there twice. */
export function expectChatAgain() {
  isComingAgain = true;
}

/**
 * @param {State} state
 * @param {Message} chat
 */
export function keepChat({ game, you }, { name, seat, text, old }) {
  if (old && isComingAgain) talks.delete(game);
  isComingAgain = false;
  addLine(game, { name: seat ? name : say("WATCHER", name), text, isOwn: seat && seat === you });
}

/**
 * A rematch has a new code, and the talk goes on there.
 * @param {string} from
 * @param {string} to
 */
export function moveChat(from, to) {
  if (!talks.get(to)?.length) talks.set(to, talks.get(from) ?? []);
}

export class Chat {
  /**
   * @param {App} app
   * @param {() => string} ownName
   */
  constructor(app, ownName) {
    this.app = app;
    this.ownName = ownName;
    /** The game whose talk the log shows. */
    this.code = "";
    this.log = find("#messages");
    /** @type {HTMLInputElement} */
    this.input = find("#chat");
    /** How many lines have come while the end of the log was out of sight, as on a short phone. */
    this.unread = 0;
    this.onScroll = () => this.render();
    window.addEventListener("scroll", this.onScroll);
    onSubmit(find("#talk form"), () => this.send());
    onActions({
      unread: () => find("#talk").scrollIntoView({ block: "nearest" }),
      "chat-off": () => {
        setPreference("chat-off", !preference("chat-off"));
        this.render();
        this.log.scrollTop = this.log.scrollHeight;
      },
    });
  }

  close() {
    window.removeEventListener("scroll", this.onScroll);
  }

  /** @param {string} code One screen can show several games in turn, and each has its own talk. */
  showGame(code) {
    const { log } = this;
    if (code !== this.code) this.unread = 0;
    this.code = code;
    // A line that is there already stays, so that a screen reader says only the new ones.
    const lines = talks.get(code) ?? [];
    for (const line of [...log.children]) if (!lines.includes(line)) line.remove();
    const added = lines.filter((line) => !line.isConnected);
    if (added.length === 0) return;
    find("#talk").hidden = false;
    log.append(...added);
    log.scrollTop = log.scrollHeight;
  }

  /** @param {number} count Even in a game with the computer, there is then someone to talk to. */
  showWatchers(count) {
    if (count > 0) find("#talk").hidden = false;
    const sentence =
      count > 0 ? say(document.body.matches(".no-chat") ? "WATCHER_COUNT" : "WATCHERS", count) : "";
    if (sentence === find("#watchers").textContent) return;
    setText(find("#watchers"), sentence);
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** @param {string} text A line that nobody said, such as the news of a new name. */
  tell(text) {
    addLine(this.code, { text });
  }

  /** @param {Message} chat `keepChat` has just put it at the end of the talk. */
  receive(chat) {
    this.showGame(this.code);
    if (chat.old || preference("chat-off")) return;
    this.unread++;
    this.render();
    if (this.unread > 0) playSound("notice");
  }

  render() {
    const isOff = preference("chat-off") === true;
    this.log.classList.toggle("only-own", isOff);
    setText(button("chat-off"), say(isOff ? "WEB_CHAT_ON" : "WEB_CHAT_OFF"));
    const newest = this.log.lastElementChild;
    if (!newest || newest.getBoundingClientRect().bottom <= window.innerHeight) this.unread = 0;
    button("unread").hidden = this.unread === 0;
    button("unread").setAttribute("aria-label", say("WEB_UNREAD", this.unread));
    setText(find("span", button("unread")), String(this.unread));
  }

  async send() {
    const { app, input, code } = this;
    const text = input.value.trim();
    if (text === "") return;
    input.value = "";
    // The server tells only the others. What did not reach it is handed back, to be sent again.
    if (await app.ask({ type: "chat", text })) {
      addLine(code, { name: this.ownName(), text, isOwn: true });
      if (input.isConnected) this.showGame(this.code);
    } else {
      input.value ||= text;
      if (!app.connection.isUp) toast(say("WEB_NOT_SENT", say("WEB_A_MESSAGE")));
    }
  }
}
