// A tap answers what was on the screen, once. So controls wait for the server's answer, and rest
// a moment longer, since a second tap would land on whatever has taken the first one's place.
// A tap that is not taken is marked as refused. One that would lose something is checked first.

/** @import { Answer } from "messages" */

import { CheckDialog } from "./dialogs.js";
import { $, html, isShown } from "./dom.js";
import { forms, orderForms } from "./forms.js";

const REST_MS = 600;
const NEW_MS = 300; // for which a control that has just appeared takes no tap
const DRIFT = 15; // pixels that a button may move, and still be under the finger
const BUTTONS = "[data-command], [data-answer]";
const CONTROLS = `${BUTTONS}, .form > button, #say > button, [data-timeline]`;
const NEVER_RESTING = "#say > button, [data-timeline]";
const APPEARING = ".dock, #pending, [role=dialog]"; // where controls come without being looked for
// The usual next step takes the other forms away. Those in later folds only lead up to it.
const NEXT_STEP = ".dock .next";
const LATER_FOLDS = ".one-of > .parts ~ .parts";

/** @param {Element} control */
const commandOf = (control) => control.getAttribute("data-command") ?? "";
/** @param {Element} control */
const topOf = (control) => control.getBoundingClientRect().top;
/** @param {Element} form */
const isFilledIn = (form) =>
  form.matches("[data-edited]") || (isShown(form) && !form.matches("[data-stands]"));

export class Taps {
  #give;
  #check = new CheckDialog();
  #connected = false;
  #waiting = false;
  /** @type {{ button: Element, top: number } | null} */
  #repeating = null; // the latest tap's button and its place, if it may be tapped again at once
  /** @type {number | undefined} */
  #resting;
  /** @type {WeakMap<Element, string>} */
  #known = new WeakMap(); // each control's command
  /** @type {Set<Element>} */
  #new = new Set();
  /** @type {HTMLFormElement | null} */
  form = null; // the one whose answer is on its way

  /** @param {(answer: Answer) => void} give */
  constructor(give) {
    this.#give = give;
    document.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest(BUTTONS);
      if (!button || !this.#accepts(button)) return;
      if (button.matches("[data-answer]")) this.#check.answer(button);
      else this.#take(button, null);
    });
    document.addEventListener("submit", (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const button = /** @type {Element} */ (form.lastElementChild);
      if (forms.has(form) && this.#accepts(button)) this.#take(button, form);
    });
  }

  /** @type {(state: { connected: boolean, waiting: boolean }) => void} */
  set({ connected, waiting }) {
    this.#connected = connected;
    this.#waiting = waiting;
    this.#check.closeIfStale();
    if (this.#repeating && Math.abs(topOf(this.#repeating.button) - this.#repeating.top) > DRIFT) {
      this.#repeating = null; // another button may be under the finger now
      this.#rest();
    }
    this.#apply();
  }

  /**
   * Say whether a control takes a tap now, and show it if not.
   * @param {Element} control
   */
  #accepts(control) {
    if (control.ariaDisabled !== "true") return true;
    control.classList.add("refused");
    setTimeout(() => control.classList.remove("refused"), REST_MS);
    $("#announcer").replaceChildren(html("p", {}, "That tap was not taken."));
    return false;
  }

  /**
   * Send a control's answer, after asking about any order that it would drop, and its warning.
   * @type {(control: Element, form: HTMLFormElement | null, dropped?: Element[]) => void}
   */
  #take(control, form, dropped = []) {
    const command = commandOf(control);
    const isCurrent = () =>
      this.#connected && control.isConnected && commandOf(control) === command;
    const nothing = () => {};
    const ends = control.closest(NEXT_STEP) && !control.closest(LATER_FOLDS);
    const unsent = orderForms().find(
      (other) => ![form, ...dropped].includes(other) && isFilledIn(other),
    );
    const warning = form ? forms.get(form)?.warning() : control.getAttribute("data-warning");
    if (ends && unsent) {
      const label = forms.get(unsent)?.label ?? "";
      const state = unsent.matches("[data-edited]") ? "is filled in" : "is open";
      const outcome = unsent.querySelector(".preview")?.textContent ?? "";
      const text = `“${label}” ${state}, but has not been done. ${outcome}`;
      /** @type {[string, () => void][]} */
      const answers = [
        ["Do it now", () => this.#send(control, unsent)],
        ["Go on without it", () => this.#take(control, form, [...dropped, unsent])],
        ["Cancel", nothing],
      ];
      this.#check.ask(text, answers, isCurrent);
    } else if (warning) {
      /** @type {[string, () => void][]} */
      const answers = [
        ["Yes", () => this.#send(control, form)],
        ["No", nothing],
      ];
      this.#check.ask(`${warning} Go ahead?`, answers, isCurrent);
    } else {
      for (const other of dropped) forms.get(other)?.reset();
      this.#send(control, form);
    }
    this.#apply();
  }

  /** @type {(control: Element, form: HTMLFormElement | null) => void} */
  #send(control, form) {
    if (!control.closest("#question")) this.form = form; // a question is about the form before it
    const repeats = control.matches("[data-repeats]");
    this.#repeating = repeats ? { button: control, top: topOf(control) } : null;
    if (!this.#repeating) this.#rest();
    this.#give((form && forms.get(form)?.answer()) ?? { text: commandOf(control) });
  }

  #rest() {
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      this.#resting = undefined;
      this.#apply();
    }, REST_MS);
  }

  /** @param {Element[]} controls */
  #noteNew(controls) {
    const appeared = controls.filter(
      (control) => control.closest(APPEARING) && this.#known.get(control) !== commandOf(control),
    );
    if (!appeared.length) return;
    for (const control of appeared) {
      this.#known.set(control, commandOf(control));
      this.#new.add(control);
    }
    setTimeout(() => {
      for (const control of appeared) this.#new.delete(control);
      this.#apply();
    }, NEW_MS);
  }

  // A control that is `disabled` would lose the focus.
  #apply() {
    const controls = [...document.querySelectorAll(CONTROLS)];
    this.#noteNew(controls);
    document.body.classList.toggle("offline", !this.#connected);
    document.body.classList.toggle("waiting", this.#waiting);
    for (const control of controls) {
      const repeats = this.#repeating && control.matches("[data-repeats]");
      const busy = this.#waiting || this.#resting !== undefined || this.#new.has(control);
      const rests = busy && !repeats && !control.matches(NEVER_RESTING);
      control.ariaDisabled = !this.#connected || rests ? "true" : null;
    }
  }
}
