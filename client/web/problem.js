// The screens that stand in for a game: a dead end with a way on, and the wait for a connection.
/** @import {App} from "./app.js" */
import { find, onActions, setTitle } from "./dom.js";
import { say } from "./phrases.js";

export class OpeningScreen {
  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  render() {
    find("h1").textContent = say("WEB_OPENING", this.code);
  }
}

export class ProblemScreen {
  /**
   * @param {App} app
   * @param {string} title A phrase's name.
   * @param {() => string} sentence
   */
  constructor(app, title, sentence) {
    this.title = title;
    this.sentence = sentence;
    onActions({ home: () => app.go(""), retry: () => app.connection.open() });
  }

  render() {
    find("h1").textContent = say(this.title);
    find("#status").textContent = this.sentence();
    setTitle(say(this.title));
  }
}
