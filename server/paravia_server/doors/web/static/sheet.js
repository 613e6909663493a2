// A sheet covers the open tab until it is closed, by its button, Escape or Back.

/** @import { Block } from "messages" */

import { renderBlock } from "./blocks.js";
import { $ } from "./dom.js";

export class Sheet {
  #onClose;

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#onClose = onClose;
    $("#sheet > .dock > button").addEventListener("click", () => history.back());
    $("#sheet").addEventListener("keydown", ({ key }) => key === "Escape" && history.back());
  }

  /** @type {(blocks: Block[], takesFocus: boolean) => void} */
  open(blocks, takesFocus) {
    const scroll = $("#sheet > .scroll");
    if (!history.state?.sheet) history.pushState({ sheet: true }, "");
    scroll.replaceChildren(...blocks.map(renderBlock));
    $("#sheet").hidden = false;
    scroll.scrollTop = 0;
    if (takesFocus) scroll.focus();
  }

  close() {
    if ($("#sheet").hidden) return;
    if (history.state?.sheet) history.replaceState(null, "");
    $("#sheet").hidden = true;
    this.#onClose();
  }
}
