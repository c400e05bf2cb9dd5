// Starts the page, and works the switches in its header.
import { App } from "./app.js";
import { find } from "./dom.js";
import { startGuard } from "./guard.js";
import { toast } from "./notices.js";
import { language, loadLanguage, preferredLanguage, say } from "./phrases.js";
import { allowSound } from "./sound.js";
import { preference, setPreference } from "./storage.js";
import { shareConnections } from "./tabs.js";

const RETRY_AFTER_MS = 3000;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} action */
function control(action) {
  return find(`header [data-action="${action}"]`);
}

function isDark() {
  return preference("dark") ?? systemIsDark.matches;
}

function showSwitches() {
  const muted = Boolean(preference("muted"));
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  control("theme").setAttribute("aria-pressed", String(isDark()));
  control("mute").setAttribute("aria-pressed", String(muted));
  find("use", control("mute")).setAttribute("href", muted ? "#icon-muted" : "#icon-sound");
  control("lang").lang = language() === "en" ? "zh-Hans" : "en";
}

/** @param {App} app */
async function switchLanguage(app) {
  try {
    await loadLanguage(language() === "en" ? "zh" : "en");
  } catch {
    toast(say("WEB_RECONNECTING"));
    return;
  }
  setPreference("lang", language());
  app.connection.request({ type: "lang", lang: language() });
  app.setLive(app.isLive);
  app.screen?.render();
  app.screen?.languageChanged?.();
  showSwitches();
  // The server words the cause of a loss on time, so it is asked again.
  const state = app.screen?.state;
  if (!state?.cause) return;
  state.cause = (await app.ask({ type: "record", game: state.game }))?.cause;
  app.screen?.render();
}

function start() {
  startGuard();
  const app = new App();
  control("lang").addEventListener("click", () => switchLanguage(app));
  control("theme").addEventListener("click", () => {
    setPreference("dark", !isDark());
    showSwitches();
  });
  control("mute").addEventListener("click", () => {
    setPreference("muted", !preference("muted"));
    showSwitches();
  });
  control("home").addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    app.go("");
  });
  systemIsDark.addEventListener("change", showSwitches);
  document.addEventListener("click", allowSound);
  showSwitches();
  shareConnections(app);
  app.route();
}

/** Until it has its phrases, the page shows only the sentences that are written in index.html. */
function startWithPhrases() {
  loadLanguage(preferredLanguage()).then(start, () => setTimeout(startWithPhrases, RETRY_AFTER_MS));
}

showSwitches();
startWithPhrases();
