// Building elements. Strings only ever become text nodes or attribute values, so a transcript cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that would reverse the text around them. @param {string} text */
export function visible(text) {
  return text.replace(DIRECTION_CONTROLS, (control) => `[U+${control.charCodeAt(0).toString(16).toUpperCase()}]`);
}

/** Replaces an element's children. @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const present = /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
  element.replaceChildren(...present.map((child) => (typeof child === "string" ? visible(child) : child)));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * An HTML element. A function under `onclick` and the like is a listener; false and null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The pages' policy blocks `style` attributes, so sizes are set here.
 * @template {HTMLElement} E
 * @param {E} element @param {Record<string, string>} properties
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}

/** @param {Child | Child[]} label @param {(event: MouseEvent) => void} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A button that shows a sign and is named by `label`.
 * @param {string} sign
 * @param {string} label
 * @param {() => void} onclick
 */
export function signButton(sign, label, onclick) {
  return button(sign, onclick, { class: "sign", "aria-label": label, title: label });
}

/**
 * @param {string} label @param {string[][]} options pairs of value and text
 * @param {string} value @param {(value: string) => void} choose
 */
export function select(label, options, value, choose) {
  const choices = options.map(([option, text]) => h("option", { value: option, selected: option === value }, text));
  return h("select", { "aria-label": label, title: label, onchange: (event) => choose(event.target.value) }, choices);
}

/**
 * A landmark with its heading, and controls beside that.
 * @param {string} id
 * @param {string} title
 * @param {Child[]} controls
 * @param {(Child | Child[])[]} content
 */
export function section(id, title, controls, ...content) {
  const heading = h("div", { class: "section-head" }, h("h2", { id: `${id}-title` }, title), controls);
  return h("section", { id, "aria-labelledby": `${id}-title` }, heading, ...content);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The data in one of the page's JSON scripts. @param {string} id */
export function embedded(id) {
  return JSON.parse(byId(id).textContent ?? "");
}
