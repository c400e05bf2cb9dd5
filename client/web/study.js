// The screens for studying a game. Most visits never need them, so app.js fetches this module, and
// with it their code, templates and styles, only when one is first wanted.
import { html } from "./dom.js";

export { LoadScreen } from "./load.js";
export { lastStateOf } from "./loaded.js";
export { ReplayScreen } from "./replay.js";

function addStyles() {
  return new Promise((resolve, reject) => {
    const link = html("link", { rel: "stylesheet", href: "/static/study.css" });
    link.addEventListener("load", resolve);
    link.addEventListener("error", reject);
    document.head.append(link);
  });
}

/** The security policy lets no script turn text into markup, so the browser must parse the file. */
async function addTemplates() {
  const request = new XMLHttpRequest();
  request.open("GET", "/static/study.html");
  request.responseType = "document";
  request.send();
  await new Promise((resolve) => request.addEventListener("loadend", resolve));
  if (request.status !== 200) throw new Error("The templates could not be fetched.");
  document.body.append(...request.response.querySelectorAll("template"));
}

export const ready = Promise.all([addStyles(), addTemplates()]);
