// This module shows a panel's tabs, and beside them the page's own two: the chronicle and the talk.

/** @import { Panel, Part } from "messages" */

import { $, html, isShown } from "./dom.js";
import { openFold, showParts } from "./parts.js";

/** @param {string} name */
const slug = (name) => name.toLowerCase();
/** @param {Element} section */
const scrollOf = (section) => section.children[0];
/** @param {Element} section */
const dockOf = (section) => section.children[section.childElementCount - 1];

/** @type {WeakMap<Element, Part[]>} */
const sent = new WeakMap(); // each tab's parts, as the server gave them

export class Tabs {
  /** @type {Map<string, HTMLElement>} */
  #sections = new Map();
  /** @type {Map<string, HTMLElement>} */
  #links = new Map();
  /** @type {string[]} */
  #names = [];
  #current = "";

  /**
   * @param {object} extras What the page itself adds to the first tab and to the last.
   * @param {Element} extras.board
   * @param {Element} extras.recent
   * @param {Element} extras.device
   */
  constructor(extras) {
    this.extras = extras;
  }

  get first() {
    return slug(this.#names[0] ?? "");
  }

  get isFirstOpen() {
    return this.#current === this.first;
  }

  // The place of the open tab among the server's. Beside one of the page's own, the first is open.
  get opened() {
    return Math.max(0, this.#names.map(slug).indexOf(this.#current));
  }

  /**
   * A tab that is not open comes without its parts. It keeps those it has, unless the room is new.
   * @type {(panel: Panel, afresh: boolean, moved: boolean) => void}
   */
  show({ tabs }, afresh, moved) {
    const names = tabs.map((tab) => slug(tab.name));
    for (const [name, section] of this.#sections) {
      if (names.includes(name)) continue;
      section.remove();
      this.#sections.delete(name);
    }
    const sections = tabs.map(({ name, parts, dock }, at) => {
      const section = this.#section(name);
      section.classList.toggle("first", at === 0);
      section.classList.toggle("docked", dock.length > 0);
      showParts(dockOf(section), dock, afresh);
      if (parts || moved) {
        sent.set(section, parts ?? []);
        fill(section, afresh);
      }
      return section;
    });
    const { board, recent, device } = this.extras;
    const [first] = sections;
    place(board, scrollOf(first));
    if (recent.parentElement !== first) dockOf(first).before(recent);
    place(device, sections.length > 1 ? scrollOf(sections[sections.length - 1]) : null);
    this.#names = tabs.map((tab) => tab.name);
  }

  /**
   * List the server's tabs with these of the page's own, which go before the last.
   * @param {string[]} own
   */
  list(own) {
    const last = this.#names.length > 1 ? -1 : 1;
    const names = [...this.#names.slice(0, last), ...own, ...this.#names.slice(last)];
    if (`${[...this.#links.keys()]}` === `${names.map(slug)}`) return;
    const link = (/** @type {string} */ name) =>
      html("a", { href: `#${slug(name)}`, class: own.includes(name) && "own" }, name);
    this.#links = new Map(names.map((name) => [slug(name), link(name)]));
    $("nav").replaceChildren(...this.#links.values());
    $("nav").hidden = names.length < 2;
    for (const name of ["Chronicle", "Talk"]) $(`#${slug(name)}`).hidden = !own.includes(name);
  }

  // Drop every tab with all that was filled in there.
  forget() {
    for (const section of this.#sections.values()) section.remove();
    this.#sections.clear();
  }

  // Open the tab that the address names, or else the first.
  open() {
    const wanted = location.hash.slice(1);
    this.#current = this.#links.has(wanted) ? wanted : this.first;
    const staged = this.#sections.has(this.#current) ? this.#current : this.first;
    document.body.dataset.side = staged === this.#current ? "" : this.#current;
    for (const [name, section] of this.#sections) section.hidden = name !== staged;
    for (const [name, link] of this.#links) {
      link.setAttribute("aria-current", `${name === this.#current}`);
    }
  }

  /**
   * Mark a tab with a word that says why it wants attention, or unmark it.
   * @type {(name: string, why: string) => void}
   */
  mark(name, why) {
    const link = this.#links.get(name);
    link?.querySelector(".mark")?.remove();
    if (why) link?.append(html("span", { class: "mark" }, html("span", { class: "unseen" }, why)));
  }

  // Put the focus where the next decision is, after the control that had it has gone.
  focus() {
    const section = [...this.#sections.values()].find(isShown);
    const dock = section?.querySelector(".dock:not(:empty)");
    const target = dock ?? section?.querySelector(".scroll");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /** @param {string} name */
  #section(name) {
    const known = this.#sections.get(slug(name));
    if (known) return known;
    const section = html(
      "section",
      { class: "tab", "aria-label": name },
      html("div", { class: "scroll", tabindex: 0 }, html("div", { class: "parts" })),
      html("div", { class: "dock parts", tabindex: -1 }),
    );
    dockOf(section).addEventListener("toggle", () => fill(section, false), true);
    this.#sections.set(slug(name), section);
    $("#tabs").append(section);
    return section;
  }
}

/**
 * Show a tab's parts. If the open fold of its dock asks a question, that replaces the tab's own.
 * @type {(section: Element, afresh: boolean) => void}
 */
function fill(section, afresh) {
  const parts = [...(sent.get(section) ?? [])];
  const question = openFold(dockOf(section))?.question ?? [];
  const stakes = parts.findIndex((part) => part.kind === "prose" && part.code === "stakes");
  if (question.length && stakes > 0) parts.splice(stakes - 1, 2, ...question);
  section.classList.toggle("aside", question.length > 0);
  showParts(scrollOf(section).children[0], parts, afresh);
}

/** @type {(element: Element, slot: Element | null) => void} */
function place(element, slot) {
  if (!slot) element.remove();
  else if (element.parentElement !== slot) slot.append(element);
}
