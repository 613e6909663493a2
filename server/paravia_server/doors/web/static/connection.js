// The connection to the server reopens by itself, unless the server has sent `farewell`.
// It is first opened as soon as this module has come, while a slow line still brings the others.

/** @import { Block, Change, Frame, Message, Page, Request, Shown } from "messages" */

import { addressFields, ROOT } from "./address.js";

const PROBE_MS = 20_000;
const REPLY_TIMEOUT_MS = 10_000;
const WAKING_TIMEOUT_MS = 1_500;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8_000;
const BACK_OR_FORWARD = 2; // as a type of navigation
export const BACK = { back: "" }; // an address that is only returned to, so it joins nothing
// By this name the server knows which of the account's connections a new one replaces.
const PAGE = Math.random().toString(36).slice(2);

/** @type {Shown} */
const NOTHING = { prompt: null, board: null, panel: null, question: [], pending: [] };

/**
 * Return a copy of a value with a change made to it.
 * @type {(value: any, change: Change) => any}
 */
function withChange(value, change) {
  if (Array.isArray(change)) return change[0];
  const copy = Array.isArray(value) ? [...value] : { ...value };
  for (const [key, inner] of Object.entries(change)) copy[key] = withChange(value[key], inner);
  return copy;
}

/**
 * @typedef {object} Listener
 * @property {(message: Message, shown: Shown) => void} onMessage
 * @property {(blocks: Block[] | null) => void} onPreview
 * @property {(year: Page | null) => void} onEarlier
 * @property {(now: number) => void} onTime
 * @property {() => void} onLost
 */

class Connection {
  /** @type {Listener | undefined} */
  #listener;
  /** @type {((listener: Listener) => void)[]} */
  #untold = []; // what happened before there was a listener
  #shown = NOTHING;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** @type {number | undefined} */
  #retry;
  /** @type {number | undefined} */
  #deadline;
  /** @type {number | undefined} */
  #waking; // runs until the connection has been shown to be alive
  #seenAt = Date.now(); // when the page was last in view and up to date
  isTelevision = false;

  constructor() {
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#probe() : this.#wake(),
    );
    setInterval(() => this.#probe(), PROBE_MS);
  }

  /** @param {Listener} listener */
  listen(listener) {
    this.#listener = listener;
    for (const call of this.#untold.splice(0)) call(listener);
  }

  /** @param {(listener: Listener) => void} call */
  #tell(call) {
    if (this.#listener) call(this.#listener);
    else this.#untold.push(call);
  }

  /** @param {Record<string, string>} extra */
  open(extra = {}) {
    this.#drop();
    this.#shown = NOTHING;
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const query = new URLSearchParams({ ...addressFields(), zone, page: PAGE, ...extra });
    if (document.hidden) query.set("hidden", "");
    const url = new URL(`socket?${query}`, ROOT);
    this.isTelevision = query.has("tv");
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.#probe(); // it may have come into view meanwhile
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#expectAnswer();
  }

  /** @param {Request} request */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(new TextEncoder().encode(JSON.stringify(request)));
    this.#expectAnswer();
  }

  #probe() {
    this.send({ hidden: document.hidden });
  }

  // A sleeping phone loses its connection without being told.
  #wake() {
    if (this.#retry) return this.#reopen();
    if (!this.#socket) return; // the server has said farewell
    this.#waking ??= setTimeout(() => {
      this.#tell((to) => to.onLost());
      this.#reopen();
    }, WAKING_TIMEOUT_MS);
    this.#probe();
  }

  // The server is told how many seconds the page has missed, and tells what happened in them.
  #reopen() {
    this.open({ again: String(Math.ceil((Date.now() - this.#seenAt) / 1000)) });
  }

  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#lose(), REPLY_TIMEOUT_MS);
  }

  /** @param {Frame} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#failures = 0;
    if ("alive" in message) {
      clearTimeout(this.#waking);
      this.#waking = undefined;
    }
    if (!(document.hidden || this.#waking)) this.#seenAt = Date.now();
    if ("preview" in message) return this.#tell((to) => to.onPreview(message.preview));
    if ("earlier" in message) return this.#tell((to) => to.onEarlier(message.earlier));
    if ("alive" in message) return this.#tell((to) => to.onTime(message.alive));
    if (message.ticket) {
      // Under the page's own policy some browsers would hide the Origin.
      /** @type {RequestInit} */
      const request = {
        method: "POST",
        headers: { "X-Ticket": message.ticket },
        referrerPolicy: "origin",
      };
      const done = new Event(message.renewed ? "signinrenewed" : "signin");
      fetch(new URL("signin", ROOT), request).then(() => dispatchEvent(done));
    }
    if (message.farewell) this.#drop();
    const shown = withChange(this.#shown, message.changed);
    this.#shown = shown;
    this.#tell((to) => to.onMessage(message, shown));
  }

  #lose() {
    this.#drop();
    // The wait is randomised, so that clients do not all reach a restarted server at once.
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#reopen(), wait * (0.5 + Math.random() / 2));
    this.#tell((to) => to.onLost());
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#waking);
    clearTimeout(this.#deadline);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#retry = this.#deadline = this.#waking = undefined;
  }
}

export const connection = new Connection();
// Its successor, `PerformanceNavigationTiming`, came only with Safari 15.1.
connection.open(performance.navigation.type === BACK_OR_FORWARD ? BACK : {});
