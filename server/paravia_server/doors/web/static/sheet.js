// A sheet covers the open tab until it is closed, by its button, Escape or Back.

/** @import { Block } from "messages" */

import { renderBlock } from "./blocks.js";
import { $, setText } from "./dom.js";
import { opensReckoning, ReckoningMap } from "./reckoning.js";

export class Sheet {
  #onClose;
  #map = new ReckoningMap();

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#onClose = onClose;
    $("#sheet > .dock > button").addEventListener("click", () => history.back());
    $("#sheet").addEventListener("keydown", ({ key }) => key === "Escape" && history.back());
  }

  /**
   * Show the blocks. If some were already told, keep their place and bring the next into view.
   * @type {(blocks: Block[], takesFocus: boolean, alreadyTold: number) => void}
   */
  open(blocks, takesFocus, alreadyTold) {
    const scroll = $("#sheet > .scroll");
    const top = alreadyTold ? scroll.scrollTop : 0;
    if (!history.state?.sheet) history.pushState({ sheet: true }, "");
    this.#showMap(blocks, alreadyTold);
    scroll.replaceChildren(...blocks.map(renderBlock));
    $("#sheet").hidden = false;
    document.body.classList.add("reading");
    scroll.scrollTop = top;
    if (alreadyTold) scroll.children[alreadyTold]?.scrollIntoView();
    if (takesFocus) scroll.focus();
  }

  /** @type {(blocks: Block[], alreadyTold: number) => void} */
  #showMap(blocks, alreadyTold) {
    const goesOn = !$("#sheet").hidden && this.#map.element.isConnected;
    if ($("#sheet").classList.toggle("with-map", blocks.some(opensReckoning))) {
      $("#sheet").prepend(this.#map.element);
      this.#map.follow(goesOn ? blocks.slice(alreadyTold) : blocks);
    } else this.#map.element.remove();
  }

  /** @param {boolean} moreFollows */
  label(moreFollows) {
    setText($("#sheet > .dock > button"), moreFollows ? "Show the rest" : "Close");
  }

  forget() {
    this.close();
    $("#sheet > .scroll").replaceChildren();
  }

  close() {
    if ($("#sheet").hidden) return;
    if (history.state?.sheet) history.replaceState(null, "");
    $("#sheet").hidden = true;
    document.body.classList.remove("reading");
    this.#onClose();
  }
}
