// Small helpers for the document. Text only ever enters it as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * The element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (found === null) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text What the screen shows, for the tab's title. */
export function setTitle(text) {
  document.title = `${text} · inarow`;
}

/**
 * The current screen's button for an action.
 * @param {string} action
 * @returns {HTMLButtonElement}
 */
export function button(action) {
  return find(`main [data-action="${action}"]`);
}

/** @param {Record<string, () => unknown>} handlers What each action's button does. */
export function onActions(handlers) {
  for (const [action, handler] of Object.entries(handlers)) {
    button(action).addEventListener("click", () => handler());
  }
}

/**
 * @param {HTMLElement} form
 * @param {() => unknown} handler
 */
export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}
