// The elements of the tournament's screens. They are made here, and not in index.html, so that
// someone who opens no tournament does not download them.
import { html } from "./dom.js";

/**
 * @param {string} action
 * @param {string} phrase Its label, or "" if the screen gives it one.
 * @param {string} look
 */
export function actionButton(action, phrase, look = "") {
  return html("button", { type: "button", class: look, "data-action": action, "data-say": phrase });
}

/**
 * @param {string} phrase
 * @param {HTMLElement} control
 */
export function field(phrase, control) {
  return html("label", { class: "field" }, html("span", { "data-say": phrase }), control);
}

/**
 * @param {string} name The screen's, as in screens.js.
 * @param {HTMLElement[]} children
 */
export function addTemplate(name, ...children) {
  const template = document.createElement("template");
  template.id = `${name}-screen`;
  template.content.append(...children);
  document.body.append(template);
}

/**
 * @param {string} id
 * @param {HTMLElement[]} children They follow its heading and its sentence.
 */
function dialog(id, ...children) {
  const role = { role: "dialog", "aria-modal": "true", "aria-labelledby": `${id}-heading` };
  const words = [html("h2", { id: `${id}-heading` }), html("p", { class: "quiet" })];
  const attributes = { id, class: "dialog", ...role, tabindex: -1, hidden: "" };
  return html("div", attributes, html("div", {}, ...words, ...children));
}

/** A keyboard must be able to scroll what may be longer than its room. */
const SCROLLS = { role: "group", tabindex: 0 };
const NAME = { id: "name", maxlength: 24, autocomplete: "nickname", enterkeyhint: "go" };

addTemplate(
  "tournament",
  html(
    "div",
    { class: "about-tournament" },
    html("h1"),
    html("p", { id: "terms", class: "quiet small" }),
    html("p", { id: "stage" }),
  ),
  html(
    "div",
    { class: "own-part" },
    field("WEB_NAME", html("input", { ...NAME, "aria-describedby": "refusal" })),
    actionButton("join", "WEB_JOIN", "primary large"),
    actionButton("next-game", "BUTTON_NEXT_GAME", "primary large"),
    actionButton("come-back", "", "primary large"),
    actionButton("pause", "WEB_PAUSE", "large"),
    html("p", { id: "refusal", class: "refusal", role: "alert" }),
    html("div", { role: "status" }, html("p", { id: "status" }), html("p", { id: "awaited" })),
  ),
  html("div", { id: "outcome", ...SCROLLS, "aria-labelledby": "stage" }),
  html(
    "div",
    { id: "standings", ...SCROLLS, "data-label": "WEB_STANDINGS" },
    html("table", {}, html("thead", {}, html("tr")), html("tbody")),
    html("ul", { id: "notes" }),
    html("p", { id: "nobody", class: "quiet", "data-say": "NO_ENTRANTS" }),
  ),
  html("div", { id: "running" }),
  html(
    "div",
    { id: "invite" },
    html("img", { id: "qr", class: "qr", alt: "", hidden: "" }),
    html("p", { id: "link", class: "link" }),
  ),
  html(
    "div",
    { class: "tools" },
    actionButton("copy", "WEB_COPY"),
    html("a", { class: "button", "data-action": "csv", "data-say": "WEB_CSV", download: "" }),
    actionButton("finish", "WEB_FINISH"),
  ),
  dialog(
    "entrant",
    actionButton("close", "BUTTON_CLOSE"),
    actionButton("remove", "WEB_REMOVE"),
    html("ul", { class: "games" }),
  ),
  dialog("question", actionButton("cancel", "WEB_CANCEL"), actionButton("confirm", "", "danger")),
);
