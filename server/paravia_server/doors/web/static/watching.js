// The page remembers what is being watched, since the server restores only seats on reconnection.

/** @import { Message, Prompt } from "messages" */

/** @param {string} text */
const tidy = (text) => text.toUpperCase().replace(/[^A-Z0-9;]/g, "");

export class Watching {
  #link;
  #typed = "";
  /** @type {{ place: string, table: string | null, command: string } | null} */
  #watched = null; // the location, and the command that leads back to it

  constructor(link = "") {
    this.#link = link;
  }

  /** @param {string} text */
  typed(text) {
    this.#typed = text;
  }

  /** @param {Message} message */
  follow({ prompt, farewell }) {
    if (farewell) this.#watched = null;
    if (!prompt || this.#isThere(prompt)) return;
    const { place, table } = prompt.location;
    /** @type {Record<string, string>} */
    const command = { television: "tv", watching: `watch ${table} ${this.#key(table)}`.trim() };
    this.#watched = place in command ? { place, table, command: command[place] } : null;
  }

  /**
   * Return the command that resumes watching on a new connection, unless a link has done so.
   * @param {Prompt | null} prompt
   */
  wayBack(prompt) {
    return prompt && !this.#isThere(prompt) ? this.#watched?.command : null;
  }

  /** @param {Prompt} prompt */
  #isThere({ location }) {
    return location.place === this.#watched?.place && location.table === this.#watched.table;
  }

  /**
   * A watcher is never sent the key, so it is taken from where they gave it.
   * @param {string | null} code
   */
  #key(code) {
    return tidy(`${this.#typed};${this.#link}`).match(`${code}(\\w+)`)?.[1] ?? "";
  }
}
