// Being the same player on another device: this shows the browser's key, or takes another.
/** @import {App} from "./app.js" */
import { errorSentence } from "./describe.js";
import { Dialog } from "./dialog.js";
import { button, find, html, onActions, onSubmit, setText, setTitle } from "./dom.js";
import { formerKeys, keyFragment, keyIn, ownKey, useKey } from "./key.js";
import { copyLink, showLink } from "./link.js";
import { toast } from "./notices.js";
import { language, say } from "./phrases.js";

export class KeyScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.question = new Dialog(find("#dialog"));
    /** The key that the question is about. */
    this.proposed = "";
    /** @type {HTMLInputElement} */
    const field = find("#other-key");
    onSubmit(find("main form"), () =>
      this.propose(keyIn(field.value.trim()) ?? field.value.trim()),
    );
    onActions({
      reveal: () => this.reveal(),
      copy: copyLink,
      cancel: () => this.question.close(),
      confirm: () => this.use(this.proposed),
    });
  }

  /** The key is shown only when asked for, because this screen may be on a projector. */
  reveal() {
    button("reveal").hidden = true;
    find("#secret").hidden = false;
    setText(find("#key"), ownKey());
    showLink(this.app, keyFragment());
  }

  /** @param {string} key */
  propose(key) {
    this.proposed = key;
    if (key === ownKey()) toast(say("WEB_KEY_SAME"));
    else this.question.open();
  }

  /** @param {string} key The server says whether it will do, before the browser changes anything. */
  async use(key) {
    this.question.close();
    const reply = await this.app.connection.request({ type: "name", key });
    if (reply.type === "error") return toast(errorSentence(reply));
    useKey(key);
    toast(say("WEB_KEY_TAKEN"));
    this.app.go("");
  }

  render() {
    const buttons = formerKeys().map(({ key, until }) => {
      const label = say("WEB_KEY_BACK", new Date(until).toLocaleString(language()));
      const back = html("button", { type: "button", "data-action": "former-key" }, label);
      back.addEventListener("click", () => this.use(key));
      return back;
    });
    find("#former-keys").replaceChildren(...buttons);
    setTitle(say("WEB_KEY_TITLE"));
  }
}
