// A tap answers what was on the screen, once. So controls wait for the server's answer, and rest
// a moment longer, since a second tap would land on whatever has taken the first one's place.

/** @import { Answer } from "messages" */

import { forms } from "./forms.js";

const REST_MS = 600;
const CONTROLS = "[data-command], .form > button, #say > button, [data-timeline]";
const NEVER_RESTING = "[data-repeats], #say > button, [data-timeline]";

export class Taps {
  #connected = false;
  #waiting = false;
  #resting = false;
  /** @type {HTMLFormElement | null} */
  form = null; // the one whose answer is on its way

  /** @param {(answer: Answer) => void} give */
  constructor(give) {
    /** @type {(control: Element | null, answer: Answer, form?: HTMLFormElement) => void} */
    const take = (control, answer, form) => {
      if (!control || control.ariaDisabled === "true") return;
      this.form = form ?? null;
      if (!control.matches(NEVER_RESTING)) this.#rest();
      give(answer);
    };
    document.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("[data-command]") : null;
      take(button, { text: button?.getAttribute("data-command") ?? "" });
    });
    document.addEventListener("submit", (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const filled = forms.get(form);
      if (filled) take(form.lastElementChild, filled.answer(), form);
    });
  }

  /** @type {(state: { connected: boolean, waiting: boolean }) => void} */
  set({ connected, waiting }) {
    this.#connected = connected;
    this.#waiting = waiting;
    this.#apply();
  }

  #rest() {
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#apply();
    }, REST_MS);
  }

  // A control that is `disabled` would lose the focus.
  #apply() {
    document.body.classList.toggle("offline", !this.#connected);
    for (const control of document.querySelectorAll(CONTROLS)) {
      const busy = (this.#waiting || this.#resting) && !control.matches(NEVER_RESTING);
      control.ariaDisabled = !this.#connected || busy ? "true" : null;
    }
  }
}
