// A notice says what has just happened. It stands above the tabs until it is stale.

/** @import { Block } from "messages" */

import { isDenial, renderBlock } from "./blocks.js";
import { $ } from "./dom.js";

const SHOWN_MS = 8000;

/** @type {number | undefined} */
let fading;

/**
 * Show a notice. It goes by itself, unless it is to be read, is a denial or offers something.
 * @param {Block[]} blocks
 */
export function notify(blocks, toBeRead = false) {
  clearTimeout(fading);
  $("#notice").hidden = !blocks.length;
  $("#notice > div").replaceChildren(...blocks.map(renderBlock));
  const stays = blocks.some((block) => isDenial(block) || block.kind !== "prose" || block.offer);
  $("#notice").classList.toggle("passing", !stays);
  if (!stays && !toBeRead) fading = setTimeout(dismiss, SHOWN_MS);
}

export function dismiss() {
  clearTimeout(fading);
  $("#notice").hidden = true;
  $("#notice > div").replaceChildren();
}

$("#notice > button").addEventListener("click", dismiss);
