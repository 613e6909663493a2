// This module keeps a list of parts on show. It leaves alone whatever has not changed or is in use,
// so that news never takes the focus, closes the keyboard or resets a form.

/** @import { Button, Part } from "messages" */

import { renderBlock } from "./blocks.js";
import { html, last, newId, setText } from "./dom.js";
import { forms, renderForm } from "./forms.js";
import { layOnMap } from "./pictures.js";

/** @type {WeakMap<Element, Part>} */
const shown = new WeakMap();
// A pause takes a half-filled form away, and the end of the pause should bring it back.
/** @type {WeakMap<Element, Element>} */
const setAside = new WeakMap();

/**
 * Show these parts in a container. If `afresh`, a form that has changed is replaced even in use,
 * and its successor takes over what was filled in.
 * @type {(container: Element, parts: Part[], afresh: boolean) => void}
 */
export function showParts(container, parts, afresh) {
  const old = [...container.children];
  const elements = parts.map((part) => {
    const at = old.findIndex((element) => identity(shown.get(element)) === identity(part));
    const [kept] = at < 0 ? [] : old.splice(at, 1);
    if (kept && update(kept, part, afresh)) return kept;
    kept?.remove();
    const earlier = setAside.get(container);
    const element = earlier && isShowing(earlier, part) ? earlier : render(part);
    const edits = kept?.matches("[data-edited]") && forms.get(kept)?.edits();
    if (edits) forms.get(element)?.edit(edits);
    return element;
  });
  for (const element of old) {
    element.remove();
    const isEdited = element.matches("[data-edited]") || element.querySelector("[data-edited]");
    if (isEdited) setAside.set(container, element);
  }
  elements.forEach((element, at) => {
    if (container.children[at] !== element) container.insertBefore(element, container.children[at]);
  });
}

/** @type {(element: Element, part: Part) => boolean} */
const isShowing = (element, part) => JSON.stringify(shown.get(element)) === JSON.stringify(part);

/**
 * Return what makes a part the same one as before, though its contents may differ.
 * @param {Part | undefined} part
 */
function identity(part) {
  if (part?.kind === "form") return `form ${part.label}`;
  if (part?.kind === "fold") return `fold ${part.title}`;
  if (part?.kind === "oneof") return `one of ${part.folds.map((fold) => fold.title)}`;
  if (part?.kind === "buttons") return `buttons ${last(part.buttons)?.command}`;
  return part?.kind === "timeline" ? part.kind : JSON.stringify(part);
}

/**
 * Bring an element up to date, or return false if it must be made anew.
 * @type {(element: Element, part: Part, afresh: boolean) => boolean}
 */
function update(element, part, afresh) {
  if (isShowing(element, part)) return true;
  if (part.kind === "form") return !afresh && element.matches("[data-edited], :focus-within");
  shown.set(element, part);
  if (part.kind === "fold") showParts(element.children[1], part.parts, afresh);
  if (part.kind === "buttons") fillButtons(element, part);
  if (part.kind === "timeline") fillTimeline(element, part);
  if (part.kind === "oneof") {
    part.folds.forEach((fold, n) => {
      showParts(element.children[n + 1], fold.parts, afresh);
    });
    if (part.scene) layOnMap(element.children[0], part.scene);
  }
  return true;
}

/** @param {Part} part */
export function render(part) {
  const element = make(part);
  shown.set(element, part);
  return element;
}

/** @type {(part: Part) => Element} */
function make(part) {
  switch (part.kind) {
    case "form":
      return renderForm(part);
    case "fold":
      return fold(part);
    case "oneof":
      return oneOf(part);
    case "buttons":
      return buttons(part);
    case "timeline":
      return timeline(part);
    default:
      return renderBlock(part);
  }
}

/** @param {Part[]} parts */
const list = (parts) => html("div", { class: "parts" }, ...parts.map(render));

/** @param {Part<"fold">} part */
function fold({ title, parts }) {
  const element = html("details", {}, html("summary", {}, title), list(parts));
  element.addEventListener("toggle", () => {
    if (element.open) element.scrollIntoView({ block: "nearest" });
  });
  return element;
}

/** @param {Part<"oneof">} part */
function oneOf({ folds, scene }) {
  const lists = folds.map((fold) => list(fold.parts));
  const switches = folds.map((fold) => html("button", { type: "button" }, fold.title));
  /** @param {number} chosen */
  const open = (chosen) => {
    lists.forEach((parts, n) => {
      parts.hidden = n !== chosen;
      switches[n].setAttribute("aria-expanded", `${n === chosen}`);
    });
    lists[chosen].dispatchEvent(new Event("toggle"));
  };
  switches.forEach((button, n) => {
    button.addEventListener("click", () => {
      open(n);
      if (scene) lists[n].scrollIntoView({ block: "nearest" });
    });
  });
  const chosen = lists.findIndex((parts) => scene && parts.querySelector("[aria-pressed=true]"));
  open(Math.max(0, chosen));
  const choice = html("div", { class: scene ? "on-map" : "switches" }, ...switches);
  if (scene) layOnMap(choice, scene);
  return html("div", { class: "one-of" }, choice, ...lists);
}

/**
 * If an element is in one of several folds, open the first of them again.
 * @param {Element} element
 */
export function openFirstFold(element) {
  const first = element.closest(".one-of")?.querySelector("button");
  first?.click();
  first?.scrollIntoView({ block: "nearest" });
}

/**
 * Return the fold that is open among a container's own parts, if it has several.
 * @param {Element} container
 */
export function openFold(container) {
  const element = container.querySelector(":scope > .one-of");
  const part = element && shown.get(element);
  if (!element || part?.kind !== "oneof") return undefined;
  return part.folds.find((_, n) => !element.children[n + 1].hasAttribute("hidden"));
}

/** @param {Part<"buttons">} part */
function buttons(part) {
  const about = html("div", { id: newId() }, html("b", {}), html("small", {}));
  const element = html("div", {}, about, html("div", { class: "buttons" }));
  fillButtons(element, part);
  return element;
}

/** @type {(element: Element, part: Part<"buttons">) => void} */
function fillButtons(element, { title, note, buttons, minor }) {
  const [about, offered] = element.children;
  element.className = title ? "row" : minor ? "minor" : "";
  element.classList.toggle("next", !title && buttons.some((button) => button.role === "strong"));
  about.toggleAttribute("hidden", !title);
  if (title) {
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", title);
  } else for (const name of ["role", "aria-label"]) element.removeAttribute(name);
  setText(about.children[0], title);
  setText(about.children[1], note);
  // The last button is kept while others come and go, since it may be tapped again and again.
  while (offered.childElementCount > buttons.length) offered.firstElementChild?.remove();
  while (offered.childElementCount < buttons.length) {
    offered.prepend(html("button", { type: "button" }));
  }
  buttons.forEach((button, n) => {
    fillButton(offered.children[n], button);
  });
}

/** @type {(element: Element, button: Button) => void} */
export function fillButton(element, { command, label, note, role, chosen, repeats, warning }) {
  element.className = role;
  element.setAttribute("data-command", command);
  element.toggleAttribute("data-repeats", repeats);
  element.setAttribute("data-warning", warning);
  if (chosen === null) element.removeAttribute("aria-pressed");
  else element.setAttribute("aria-pressed", `${chosen}`);
  element.replaceChildren(label, ...(note ? [" ", html("small", {}, note)] : []));
}

/** @param {Part<"timeline">} part */
function timeline(part) {
  const slider = html("input", { type: "range", "aria-label": "Timeline" });
  const element = html("div", { class: "timeline" }, html("small", {}), slider);
  slider.dataset.timeline = part.command;
  fillTimeline(element, part);
  return element;
}

/** @type {(element: Element, part: Part<"timeline">) => void} */
function fillTimeline(element, { year, first, last, text }) {
  const slider = /** @type {HTMLInputElement} */ (element.children[1]);
  setText(element.children[0], text);
  slider.setAttribute("aria-valuetext", text);
  slider.min = `${first}`;
  slider.max = `${last}`;
  if (!slider.dataset.moved) slider.value = `${year}`;
}
