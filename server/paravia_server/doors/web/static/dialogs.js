// There are three dialogs: the server's question, the page's own check of a tap, and a farewell.

/** @import { Block, Part } from "messages" */

import { renderBlock } from "./blocks.js";
import { html } from "./dom.js";
import { Modal } from "./modal.js";
import { render } from "./parts.js";

export class QuestionDialog {
  #modal;
  #number = 0;

  /** @param {() => void} cancel */
  constructor(cancel) {
    this.#modal = new Modal("Question", "question", cancel);
  }

  get isOpen() {
    return this.#modal.isOpen;
  }

  /**
   * Ask a question under what was said with it. News leaves the one that is open as it is.
   * @type {(number: number, said: Block[], parts: Part[]) => void}
   */
  ask(number, said, parts) {
    if (number === this.#number) return;
    this.#number = number;
    const about = said.filter((block) => !(block.kind === "prose" && block.code === "question"));
    this.#modal.show([...about, ...parts].map(render));
  }

  close() {
    this.#number = 0;
    this.#modal.close();
  }
}

export class CheckDialog {
  /** @type {Modal} */
  #modal = new Modal("Question", "check", () => this.#modal.close());
  #isCurrent = () => true;
  /** @type {WeakMap<Element, () => void>} */
  #acts = new WeakMap();

  /**
   * Ask something, with what each answer does. It is asked only while it `isCurrent`.
   * @type {(text: string, answers: [string, () => void][], isCurrent: () => boolean) => void}
   */
  ask(text, answers, isCurrent) {
    this.#isCurrent = isCurrent;
    const buttons = answers.map(([label, act]) => {
      const button = html("button", { type: "button", "data-answer": true }, label);
      this.#acts.set(button, act);
      return button;
    });
    this.#modal.show([html("p", {}, text), html("div", { class: "buttons" }, ...buttons)]);
  }

  /** @param {Element} button */
  answer(button) {
    this.#modal.close();
    this.#acts.get(button)?.();
  }

  closeIfStale() {
    if (this.#modal.isOpen && !this.#isCurrent()) this.#modal.close();
  }
}

export class FarewellDialog {
  #modal;
  #button = html("button", { type: "button", class: "strong" }, "Come back in");

  /** @param {() => void} comeBack */
  constructor(comeBack) {
    const leave = () => {
      this.#modal.close();
      comeBack();
    };
    this.#modal = new Modal("Disconnected", "farewell", leave);
    this.#button.addEventListener("click", leave);
  }

  /** @param {Block[]} why */
  show(why) {
    this.#modal.show([...why.map(renderBlock), this.#button]);
  }
}
