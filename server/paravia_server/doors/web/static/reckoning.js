// A reckoning is told in words beside its map, on which each cue sends armies or decides a battle.

/** @import { Block, Page } from "messages" */

import { renderBlock } from "./blocks.js";
import { CitiesMap } from "./cities.js";
import { $, html } from "./dom.js";

const CUE_MS = 700; // between cues, if the whole reckoning comes at once
const READING_MS = 14000; // for which a television keeps the last beat on show
const LEAST_PERCENT = 40; // of the usual size of its words

/** @param {Block} block */
export const opensReckoning = (block) => block.kind === "cue" && block.scene !== null;

export class ReckoningMap {
  element = html("div", { class: "map reckoning" });
  /** @type {CitiesMap | null} */
  #map = null;

  /**
   * Follow the cues among these blocks. Those that come with the map are played one by one.
   * @param {Block[]} blocks
   */
  follow(blocks) {
    const step = blocks.some(opensReckoning) ? CUE_MS : 0;
    let delay = 0;
    for (const cue of blocks.filter((block) => block.kind === "cue")) {
      if (cue.scene) {
        this.#map = new CitiesMap(cue.scene);
        this.#map.element.setAttribute("aria-label", "A map of the reckoning, told in words below");
        this.element.replaceChildren(this.#map.element);
        delay = 0;
      }
      for (const march of cue.marches) this.#map?.march(march, delay);
      if (cue.siege) this.#map?.besiege(cue.siege, delay);
      if (cue.siege || cue.marches.length) delay += step;
    }
  }
}

// Nobody scrolls a television, so there a reckoning has the whole screen. It is made to fit, and
// so is the end of a game.
export class TelevisedReckoning {
  #map = new ReckoningMap();
  #words = html("div", { class: "words" });
  #element = html(
    "section",
    { id: "reckoning", "aria-label": "Reckoning", hidden: true },
    this.#map.element,
    this.#words,
  );
  /** @type {number | undefined} */
  #closing;

  constructor() {
    $("main").append(this.#element);
  }

  /** @param {Page[]} pages */
  show(pages) {
    const end = $("#tabs .chart")?.parentElement;
    document.body.classList.toggle("ended", Boolean(end));
    if (end) fit(end);
    for (const { blocks } of pages) {
      if (!blocks.some((block) => block.kind === "cue")) continue;
      if (blocks.some(opensReckoning)) {
        this.#words.replaceChildren();
        this.#element.hidden = false;
      }
      this.#map.follow(blocks);
      this.#words.append(...blocks.map(renderBlock));
      fit(this.#words);
      clearTimeout(this.#closing);
      this.#closing = setTimeout(() => this.close(), READING_MS);
    }
  }

  close() {
    this.#element.hidden = true;
  }
}

/**
 * Make an element's words smaller until they all fit in it.
 * @param {HTMLElement} element
 */
function fit(element) {
  for (let percent = 100; percent >= LEAST_PERCENT; percent -= 4) {
    element.style.fontSize = `${percent}%`;
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
    if (scrollHeight <= clientHeight && scrollWidth <= clientWidth) return;
  }
}
