// The talk beside a game. The server sends what it has kept whenever we resume a seat.
/** @import {App} from "./app.js" */
/** @import {Message, State} from "./types.js" */
import { button, find, html, onActions, onSubmit, setText } from "./dom.js";
import { toast } from "./notices.js";
import { say } from "./phrases.js";
import { playSound } from "./sound.js";
import { preference, setPreference } from "./storage.js";

/** @typedef {{name: string, text: string, isOwn?: boolean}} Line */

const LINES_KEPT = 100;

/** @type {Map<string, Line[]>} By the game's code. */
const talks = new Map();
let isComingAgain = false;

/** @param {string} code @returns {Line[]} */
function talkAt(code) {
  if (!talks.has(code)) talks.set(code, []);
  return /** @type {Line[]} */ (talks.get(code));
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
  const earlier = old && isComingAgain ? [] : talkAt(game);
  isComingAgain = false;
  talks.set(game, earlier);
  const line = { name: seat ? name : say("WATCHER", name), text, isOwn: seat && seat === you };
  if (earlier.push(line) > LINES_KEPT) earlier.shift();
}

/**
 * A rematch has a new code, and the talk goes on there.
 * @param {string} from
 * @param {string} to
 */
export function moveChat(from, to) {
  if (talkAt(to).length === 0) talks.set(to, [...talkAt(from)]);
}

export class Chat {
  /**
   * @param {App} app
   * @param {() => string} ownName
   */
  constructor(app, ownName) {
    this.app = app;
    this.ownName = ownName;
    /** @type {Line[]} The talk that the log shows. */
    this.lines = [];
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
    if (talkAt(code) === this.lines) return;
    this.lines = talkAt(code);
    this.unread = 0;
    this.log.replaceChildren();
    for (const line of this.lines) this.showLine(line);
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

  /** @param {Line} line */
  showLine({ name, text, isOwn }) {
    const { log } = this;
    find("#talk").hidden = false;
    const speaker = html("bdi", { class: "speaker" }, name);
    log.append(html("p", { class: isOwn ? "own-line" : "" }, speaker, " ", html("bdi", {}, text)));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  /** @param {string} text A line that nobody said, such as the news of a new name. */
  tell(text) {
    const line = { name: "", text };
    this.lines.push(line);
    this.showLine(line);
  }

  /** @param {Message} chat `keepChat` has just put it at the end of the talk. */
  receive(chat) {
    this.showLine(this.lines[this.lines.length - 1] ?? chat);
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
    const { app, input, lines } = this;
    const text = input.value.trim();
    if (text === "") return;
    input.value = "";
    // The server tells only the others. What did not reach it is handed back, to be sent again.
    if (await app.ask({ type: "chat", text })) {
      const line = { name: this.ownName(), text, isOwn: true };
      lines.push(line);
      if (input.isConnected) this.showLine(line);
    } else {
      input.value ||= text;
      if (!app.connection.isUp) toast(say("WEB_NOT_SENT", say("WEB_A_MESSAGE")));
    }
  }
}
