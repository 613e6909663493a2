// The input field shows the prompt, hides secrets and recalls earlier lines.

const KEPT = 50;
/** @type {Partial<Record<string, AutoFill>>} */
const AUTOCOMPLETE = {
  name: "username",
  old_secret: "current-password",
  new_secret: "new-password",
};

export class Field {
  #label;
  #input;
  /** @type {string[]} */
  #history = [];
  #recalled = 0; // how many lines back in the history
  #draft = ""; // what was being typed before a line was recalled

  /**
   * @param {HTMLElement} label
   * @param {HTMLInputElement} input
   */
  constructor(label, input) {
    this.#label = label;
    this.#input = input;
    input.addEventListener("keydown", (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step || this.isSecret) return;
      event.preventDefault();
      if (!this.#recalled) this.#draft = input.value;
      this.#recalled = Math.max(0, Math.min(this.#history.length, this.#recalled + step));
      input.value = this.#history[this.#recalled - 1] ?? this.#draft;
    });
  }

  get isSecret() {
    return this.#input.type === "password";
  }

  get prompt() {
    return this.#label.textContent;
  }

  /** @param {{ text: string, kind?: string, secret: boolean }} prompt */
  ask({ text, kind = "text", secret }) {
    const label = text.trimEnd();
    if (label !== this.prompt) this.#label.textContent = label; // or it would be read out again
    if (secret !== this.isSecret) {
      if (this.isSecret) this.#input.value = ""; // half a password must never come into view
      this.#input.type = secret ? "password" : "text";
    }
    this.#input.autocomplete = AUTOCOMPLETE[kind] ?? "off";
  }

  take() {
    const text = this.#input.value;
    this.#input.value = "";
    this.#recalled = 0;
    this.#draft = "";
    return text;
  }

  /** @param {string} text */
  remember(text) {
    if (text && text !== this.#history[0]) this.#history = [text, ...this.#history.slice(0, KEPT)];
  }

  forget() {
    this.take();
    this.#history = [];
  }
}
