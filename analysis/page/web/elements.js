// Builds elements. Strings only ever become text nodes, so no name in a user's file is markup.

/* exported palette, html, svg, part, dataIn, seatPaint, seatBadge */

/** Okabe and Ito's colours. */
const palette = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555"];

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {(Node | string)[]} Children */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Children} children
 * @returns {Made}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(name: string, attributes?: Attributes, ...children: Children) => HTMLElement} */
const html = (name, attributes = {}, ...children) =>
  filled(document.createElement(name), attributes, children);

/** @type {(name: string, attributes?: Attributes, ...children: Children) => SVGElement} */
const svg = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/**
 * An element that a template is known to have.
 * @template {Element} Found
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => Found} kind
 * @returns {Found}
 */
function part(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

/**
 * @param {Element} parent
 * @returns {unknown}
 */
function dataIn(parent) {
  return JSON.parse(part(parent, "script", HTMLScriptElement).text);
}

/**
 * A style that gives an element a seat's colour, and one for text upon that.
 * @param {number | null} seat
 * @returns {string}
 */
function seatPaint(seat) {
  const isLight = seat !== null && [1, 3, 4].includes(seat);
  return `--seat:${palette[seat ?? palette.length - 1]};--on-seat:${isLight ? "black" : "white"}`;
}

/**
 * @param {number} seat
 * @returns {HTMLElement}
 */
function seatBadge(seat) {
  return html("span", { class: "seat", style: seatPaint(seat) }, "abcdef"[seat]);
}
