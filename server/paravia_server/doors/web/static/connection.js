// The connection to the server reopens by itself, unless the server has sent `farewell`.

/** @import { Alive, Message, Prompt } from "messages" */

export const ROOT = new URL("..", import.meta.url);
const PROBE_MS = 20_000;
const REPLY_TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** @type {number | undefined} */
  #retry;
  /** @type {number | undefined} */
  #deadline;

  /**
   * @param {object} page
   * @param {() => Record<string, string>} page.query
   * @param {(message: Message) => void} page.onMessage
   * @param {() => void} page.onLost
   */
  constructor({ query, onMessage, onLost }) {
    this.query = query;
    this.onMessage = onMessage;
    this.onLost = onLost;
    // A sleeping phone loses its connection without being told.
    const wake = () => (this.#retry ? this.open({ again: "" }) : this.#probe());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    setInterval(() => this.#probe(), PROBE_MS);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Record<string, string>} extra */
  open(extra = {}) {
    this.#drop();
    const url = new URL(`socket?${new URLSearchParams({ ...this.query(), ...extra })}`, ROOT);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#expectAnswer();
  }

  /**
   * Send an answer that names its prompt. A line typed ahead has no prompt, and goes as plain text.
   * @param {string} text
   * @param {Prompt | null} prompt
   */
  answer(text, prompt) {
    const named = prompt && { text, question: prompt.question, turn: prompt.location.turn };
    this.#send(named ? new TextEncoder().encode(JSON.stringify(named)) : text);
  }

  /** @param {string | Uint8Array} frame */
  #send(frame) {
    this.#socket?.send(frame);
    this.#expectAnswer();
  }

  #probe() {
    if (this.isOpen) this.#send(new Uint8Array(1));
  }

  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#lose(), REPLY_TIMEOUT_MS);
  }

  /** @param {Message | Alive} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#failures = 0;
    if (message.ticket) {
      // Under the page's own policy some browsers would hide the Origin.
      /** @type {RequestInit} */
      const request = {
        method: "POST",
        headers: { "X-Ticket": message.ticket },
        referrerPolicy: "origin",
      };
      fetch(new URL("signin", ROOT), request);
    }
    if (message.farewell) this.#drop();
    if (!message.alive) this.onMessage(message);
  }

  #lose() {
    this.#drop();
    // The wait is randomised, so that clients do not all reach a restarted server at once.
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.open({ again: "" }), wait * (0.5 + Math.random() / 2));
    this.onLost();
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#retry = this.#deadline = undefined;
  }
}
