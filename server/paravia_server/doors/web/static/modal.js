// This module opens a dialog over the page, since Safari has `showModal` only from 15.4.

import { html, last } from "./dom.js";

export class Modal {
  /** @type {Modal[]} */
  static #open = []; // the topmost is last
  #backdrop = html("div", { class: "backdrop" });
  #dialog;
  /** @type {Element | null} */
  #opener = null;

  /**
   * @param {string} label
   * @param {string} id
   * @param {() => void} onEscape
   */
  constructor(label, id, onEscape) {
    this.#dialog = html("div", { id, role: "dialog", "aria-modal": "true", "aria-label": label });
    this.#backdrop.append(this.#dialog);
    addEventListener("keydown", (event) => {
      if (last(Modal.#open) === this && event.key === "Escape" && !event.isComposing) onEscape();
    });
  }

  get isOpen() {
    return Modal.#open.includes(this);
  }

  /**
   * The focus starts in a field, or else on the text, so that a second Enter answers nothing unread.
   * @param {Element[]} parts
   */
  show(parts) {
    const content = html("div", { class: "parts", tabindex: -1 }, ...parts);
    this.#dialog.replaceChildren(content);
    if (!this.isOpen) {
      this.#opener = document.activeElement;
      document.body.append(this.#backdrop);
      Modal.#stack([...Modal.#open, this]);
    }
    const input = content.querySelector("input:not([type=range])");
    (input instanceof HTMLElement ? input : content).focus();
  }

  close() {
    if (!this.isOpen) return;
    this.#backdrop.remove();
    this.#dialog.replaceChildren();
    Modal.#stack(Modal.#open.filter((modal) => modal !== this));
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  /** @param {Modal[]} open */
  static #stack(open) {
    Modal.#open = open;
    const top = last(open);
    for (const part of document.body.children) {
      part.toggleAttribute("inert", top !== undefined && part !== top.#backdrop);
    }
  }
}
