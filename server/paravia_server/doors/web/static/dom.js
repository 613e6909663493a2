// This module builds elements. Text only becomes text nodes, so it can never be markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @type {<E extends Element>(node: E, attributes: Attributes, children: Child[]) => E} */
const fill = (node, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null)
      node.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) if (child) node.append(child);
  return node;
};

/**
 * An attribute or a child that is false or null is left out.
 * @type {<T extends keyof HTMLElementTagNameMap>(tag: T, attributes: Attributes, ...children: Child[]) => HTMLElementTagNameMap[T]}
 */
export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} selector */
export const $ = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0;

/** @type {(element: Element, text: string) => void} */
export const setText = (element, text) => {
  if (element.textContent !== text) element.textContent = text; // or it would be read out again
};

/**
 * Return the names whose values are true, for an element's class.
 * @param {Record<string, unknown>} wanted
 */
export const classes = (wanted) =>
  Object.keys(wanted)
    .filter((name) => wanted[name])
    .join(" ");

/** @type {<T>(items: T[]) => T | undefined} */
export const last = (items) => items[items.length - 1];

let ids = 0;
export const newId = () => `id-${ids++}`;

/** @param {number} value */
export const grouped = (value) => value.toLocaleString("en");
