// The typed line takes any command. It hides secrets, and recalls earlier lines.

/** @import { Prompt } from "messages" */

import { $, setText } from "./dom.js";
import { isSecret } from "./fields.js";
import { recall, remember } from "./storage.js";

const KEPT = 50;
const MOST_PASTED = 100; // lines
const LINE_END = /\r\n?|\n/;
const COMPOSING = 229; // the code of any key that an input method takes
const AFTER_SECRET = "The line dropped. Press Enter to go on:";
/** @type {Partial<Record<string, AutoFill>>} */
const AUTOCOMPLETE = {
  name: "username",
  old_secret: "current-password",
  new_secret: "new-password",
};

export class TypedLine {
  #input = /** @type {HTMLInputElement} */ ($("#typed"));
  #page;
  /** @type {Prompt | null} */
  #prompt = null; // none while the connection is down, or an answer is on its way
  /** @type {string[]} */
  #ahead = []; // lines that wait for the next prompt, which may ask for a secret
  /** @type {string[]} */
  #history = [];
  #recalled = 0; // how many lines back in the history
  #draft = ""; // what was being typed before a line was recalled
  // The connection or the page was lost at a secret's prompt, so the secret may be typed again.
  #secretLost = recall("sessionStorage", "secret") === "true";

  /**
   * @param {object} page
   * @param {(text: string, prompt: string, shown: string, ahead: boolean) => void} page.send
   * @param {() => boolean} page.isConnected
   * @param {(why: string) => void} page.refuse
   * @param {() => void} page.onToggle
   */
  constructor(page) {
    this.#page = page;
    this.#setOpen(recall("localStorage", "typing") === "true");
    $("#typing").addEventListener("click", () => {
      this.#setOpen(!this.isOpen);
      page.onToggle();
      if (this.isOpen) this.#input.focus();
    });
    $("#typed-line").addEventListener("submit", () => {
      if (page.isConnected()) this.#enter(this.#take());
    });
    this.#input.addEventListener("keydown", (event) => this.#browseHistory(event));
    this.#input.addEventListener("paste", (event) => {
      this.#enterLines(event, event.clipboardData?.getData("text/plain") ?? "");
    });
    // The clipboard of a phone's keyboard inserts its text without pasting it.
    this.#input.addEventListener("beforeinput", (event) =>
      this.#enterLines(event, event.data ?? ""),
    );
  }

  get isOpen() {
    return !$("#typed-line").hidden;
  }

  /** @param {Prompt} prompt */
  ask(prompt) {
    this.#prompt = prompt;
    const secret = this.#secretLost || isSecret(prompt.kind);
    setText($("#prompt"), this.#secretLost ? AFTER_SECRET : prompt.text.trimEnd());
    if (secret !== this.#isSecret) {
      if (this.#isSecret) this.#input.value = ""; // half a password must never come into view
      this.#input.type = secret ? "password" : "text";
    }
    this.#input.autocomplete = AUTOCOMPLETE[prompt.kind] ?? "off";
    remember("sessionStorage", "secret", secret && this.isOpen);
    const line = this.#ahead.shift();
    if (line !== undefined) this.#send(line, prompt, true);
  }

  lose() {
    this.#prompt = null;
    this.#ahead = [];
    this.#secretLost ||= this.#isSecret && this.isOpen;
  }

  forget() {
    this.#take();
    this.#history = [];
    this.#ahead = [];
    this.#secretLost = false;
    remember("sessionStorage", "secret", false);
  }

  get #isSecret() {
    return this.#input.type === "password";
  }

  /** @param {boolean} open */
  #setOpen(open) {
    $("#typed-line").hidden = !open;
    $("#typing").setAttribute("aria-pressed", `${open}`);
    document.body.classList.toggle("typing", open);
    remember("localStorage", "typing", open);
  }

  /**
   * Enter several pasted lines in turn, since the field would join them into one.
   * @type {(event: Event, pasted: string) => void}
   */
  #enterLines(event, pasted) {
    const text = pasted.replace(/^[\r\n]+|[\r\n]+$/g, "");
    if (!LINE_END.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.#input;
    const whole = value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? 0);
    const lines = whole.split(LINE_END);
    if (!this.#page.isConnected()) this.#page.refuse("The line is down, so nothing was pasted.");
    else if (lines.length > MOST_PASTED) this.#page.refuse(`Paste ${MOST_PASTED} lines at most.`);
    else {
      this.#take();
      for (const line of lines) this.#enter(line);
    }
  }

  /** @param {string} text */
  #enter(text) {
    const prompt = this.#prompt;
    if (this.#secretLost) {
      // It may be the secret, which the new prompt did not ask for, so it goes nowhere.
      this.#secretLost = false;
      if (prompt) this.ask(prompt);
    } else if (prompt) this.#send(text, prompt);
    else this.#ahead.push(text);
  }

  /** @type {(text: string, prompt: Prompt, ahead?: boolean) => void} */
  #send(text, { question, kind }, ahead = false) {
    // A line that was typed before a question with choices may be a password.
    const mayBeSecret = ahead && question && ["yes_or_no", "choice"].includes(kind);
    const hidden = isSecret(kind) || mayBeSecret;
    if (text && !hidden && text !== this.#history[0]) {
      this.#history = [text, ...this.#history.slice(0, KEPT)];
    }
    this.#prompt = null;
    this.#page.send(text, $("#prompt").textContent ?? "", hidden ? "" : text, ahead);
  }

  #take() {
    const text = this.#input.value;
    this.#input.value = this.#draft = "";
    this.#recalled = 0;
    return text;
  }

  /** @param {KeyboardEvent} event */
  #browseHistory(event) {
    // The arrows then choose among candidates. In Safari the last key comes after the composition.
    if (event.isComposing || event.keyCode === COMPOSING) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || this.#isSecret) return;
    event.preventDefault();
    if (!this.#recalled) this.#draft = this.#input.value;
    this.#recalled = Math.max(0, Math.min(this.#history.length, this.#recalled + step));
    this.#input.value = this.#history[this.#recalled - 1] ?? this.#draft;
  }
}
