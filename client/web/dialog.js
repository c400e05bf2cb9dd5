// A question that lies over the screen. The <dialog> element would need iOS 15.4. While this one is
// open, guard.js keeps all input from the controls behind it.

export class Dialog {
  /** @param {HTMLElement} element It covers the window, and holds the question and its buttons. */
  constructor(element) {
    this.element = element;
    /** @type {Element | null} */
    this.opener = null;
    element.addEventListener("keydown", (event) => this.press(event));
  }

  buttons() {
    return [...this.element.querySelectorAll("button")].filter((button) => !button.hidden);
  }

  /** The first button gets the focus, so it should be the one that does no harm. */
  open() {
    this.opener = document.activeElement;
    this.element.hidden = false;
    this.buttons()[0].focus();
  }

  close() {
    if (this.element.hidden) return;
    this.element.hidden = true;
    if (this.opener instanceof HTMLElement) this.opener.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event Escape closes the dialog, and Tab stays within it. */
  press(event) {
    if (event.key === "Escape") this.close();
    if (event.key !== "Tab") return;
    event.preventDefault();
    const buttons = event.shiftKey ? this.buttons().reverse() : this.buttons();
    const here = buttons.findIndex((button) => button.matches(":focus"));
    buttons[(here + 1) % buttons.length].focus();
  }
}
