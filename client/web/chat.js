// The talk beside a game. The server keeps none of it, so the tab does, for the sake of a reload.
/** @import {App} from "./app.js" */
/** @import {Message} from "./types.js" */
import { find, html, onSubmit } from "./dom.js";
import { say } from "./phrases.js";
import { saveChat, savedChat } from "./storage.js";

const LINES_KEPT = 100;

/**
 * @param {string} name
 * @param {string} text
 */
function showLine(name, text) {
  const log = find("#messages");
  find("#talk").hidden = false;
  log.append(html("p", {}, html("bdi", { class: "speaker" }, name), " ", html("bdi", {}, text)));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @param {Message} chat */
function speaker(chat) {
  return chat.seat ? chat.name : say("WATCHER", chat.name);
}

/** @param {Message} chat */
export function showChat(chat) {
  showLine(speaker(chat), chat.text);
}

/**
 * @param {string} code
 * @param {Message} chat
 */
export function keepChat(code, chat) {
  keepLine(code, speaker(chat), chat.text);
}

/**
 * @param {string} code
 * @param {string} name
 * @param {string} text
 */
function keepLine(code, name, text) {
  saveChat(code, [...savedChat(code), { name, text }].slice(-LINES_KEPT));
}

/**
 * @param {App} app
 * @param {() => string} code The game's code, which a rematch changes.
 * @param {() => string} ownName
 */
export function startChat(app, code, ownName) {
  for (const { name, text } of savedChat(code())) showLine(name, text);
  /** @type {HTMLInputElement} */
  const input = find("#chat");
  onSubmit(find("#talk form"), async () => {
    const text = input.value.trim();
    if (text === "") return;
    input.value = "";
    const wasSent = await app.ask({ type: "chat", text });
    if (!input.isConnected) return;
    // The server tells only the others. What it refused is handed back, to be sent again.
    if (wasSent) {
      showLine(ownName(), text);
      keepLine(code(), ownName(), text);
    } else {
      input.value ||= text;
    }
  });
}
