// Previews are asked for one at a time, so a dragged slider sends only a few.

/** @import { Block } from "messages" */

import { isShown } from "./dom.js";
import { forms } from "./forms.js";

const PAUSE_MS = 80;

export class Previews {
  #ask;
  /** @type {Set<Element>} */
  #wanted = new Set();
  /** @type {Element | null} */
  #asking = null;

  /** @param {(command: string) => void} ask */
  constructor(ask) {
    this.#ask = ask;
    document.addEventListener("input", ({ target }) => {
      const form = target instanceof Element && target.closest("form");
      if (form) this.#want(form);
    });
    document.addEventListener("toggle", () => this.refresh(), true);
  }

  // Ask afresh for every form that can be seen.
  refresh() {
    for (const form of document.forms) if (isShown(form)) this.#want(form);
  }

  /** @param {Block[] | null} blocks Null means that the server was asked too often. */
  receive(blocks) {
    const form = this.#asking;
    if (!form) return;
    if (blocks) forms.get(form)?.show(blocks);
    else this.#wanted.add(form);
    setTimeout(() => this.resume(), blocks ? PAUSE_MS : 10 * PAUSE_MS);
  }

  // Go on without waiting for an answer, which a lost connection will never give.
  resume() {
    const [form] = this.#wanted;
    this.#asking = form ?? null;
    this.#wanted.delete(form);
    if (form) this.#ask(forms.get(form)?.answer().text ?? "");
  }

  /** @param {Element} form */
  #want(form) {
    if (!forms.get(form)?.previewed) return;
    this.#wanted.add(form);
    if (!this.#asking) this.resume();
  }
}
