// The screens for studying a game. Most visits never need them, so app.js fetches this module, and
// with it their code and their styles, only when one is first wanted.
import { html } from "./dom.js";

export { LoadScreen } from "./load.js";
export { lastStateOf } from "./loaded.js";
export { ReplayScreen } from "./replay.js";

await new Promise((resolve, reject) => {
  const link = html("link", { rel: "stylesheet", href: "/static/study.css" });
  link.addEventListener("load", resolve);
  link.addEventListener("error", reject);
  document.head.append(link);
});
