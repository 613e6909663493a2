// The chronicle logs the server's output. It follows new entries unless it is scrolled back.

/** @import { Page } from "messages" */

import { html, render } from "./blocks.js";

const KEPT = 300;
const NEAR = 40; // pixels

export class Chronicle {
  #log;
  /** @type {number | null} */
  #anchor = null; // where it last scrolled to by itself
  #following = true;

  /** @param {HTMLElement} log */
  constructor(log) {
    this.#log = log;
    log.addEventListener("scroll", () => {
      const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR;
      if (log.scrollTop !== this.#anchor) this.#following = atEnd;
    });
  }

  /**
   * Append the pages, and return the elements that were added.
   * @param {Page[]} pages
   */
  add(pages) {
    const entries = pages.map(({ sheet, blocks }) =>
      html("div", { class: sheet ? "sheet" : "" }, ...blocks.map(render)),
    );
    this.#log.append(...entries);
    while (this.#log.childElementCount > KEPT) this.#log.firstElementChild?.remove();
    return entries;
  }

  /**
   * @param {string} prompt
   * @param {string} text
   */
  echo(prompt, text) {
    this.#log.append(
      html("p", { class: "echo", "aria-hidden": "true" }, `${prompt} `, html("b", {}, text)),
    );
    this.#following = true;
  }

  // Remove what was typed, for the next person at this browser.
  forgetTyped() {
    for (const echo of this.#log.querySelectorAll(".echo")) echo.remove();
  }

  /**
   * Keep only the latest menu, since the server knows only its numbers. Enable it if `live`.
   * @param {boolean} live
   */
  offer(live) {
    const [latest, ...older] = [...this.#log.querySelectorAll(".choices")].reverse();
    for (const menu of older) menu.remove();
    if (latest instanceof HTMLFieldSetElement) latest.disabled = !live;
  }

  /**
   * Say whether one of these entries is a sheet that is too long to be seen at once.
   * @param {HTMLElement[]} entries
   */
  hasLongSheet(entries) {
    return entries.some((entry) => entry.className && entry.offsetHeight > this.#log.clientHeight);
  }

  /**
   * A sheet is to be read whole, so a long one is shown from its beginning.
   * @param {HTMLElement[]} entries
   */
  follow(entries = []) {
    if (!this.#following) return;
    const sheet = entries.find((entry) => entry.className && this.#reachesAbove(entry));
    this.#log.scrollTop = sheet ? sheet.offsetTop : this.#log.scrollHeight;
    this.#anchor = this.#log.scrollTop;
  }

  /** @param {HTMLElement} entry */
  #reachesAbove(entry) {
    return entry.offsetTop < this.#log.scrollHeight - this.#log.clientHeight;
  }
}
