// The page shows what the server sends, and sends back what is typed or pressed.

/** @import { Block, Board, Message, Prompt } from "messages" */

import { ring } from "./bell.js";
import { render, renderReport } from "./blocks.js";
import { Chronicle } from "./chronicle.js";
import { Connection, ROOT } from "./connection.js";
import { Field } from "./field.js";
import { Watching } from "./watching.js";

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const path = () => location.pathname.slice(ROOT.pathname.length).replace(/\/$/, "");

const REST = 600; // milliseconds after a tap, in which the menu takes no other
const AFTER_SECRET = { text: "The line dropped. Press Enter to go on:", secret: true };

const chronicle = new Chronicle($("log"));
const field = new Field($("prompt"), /** @type {HTMLInputElement} */ ($("typed")));
const connection = new Connection({ query, onMessage, onLost });
const watching = new Watching(query().link);
/** @type {Board | null} */
let board = null;
/** @type {Prompt | null} */
let prompt = null; // none while the connection is down, or an answer is on its way
/** @type {string[]} */
let typedAhead = []; // lines that wait for the next prompt, which may ask for a secret
let secretLost = history.state === true; // the connection or page was lost at a secret's prompt
let offered = "";
let signedIn = false;
let summoned = false;
let resting = false;

/** @returns {Record<string, string>} */
function query() {
  if (path() === "tv") return { tv: "" };
  return path().startsWith("t/") ? { link: path().slice(2) } : {};
}

/** @param {Message} message */
function onMessage(message) {
  const wasLost = Boolean($("status").textContent);
  if (wasLost) {
    // A new connection starts from nothing.
    board = null;
    signedIn = false;
  }
  const entries = chronicle.add(message.pages);
  if ("board" in message || !board) showBoard(message.board ?? null);
  signedIn ||= Boolean(message.signedIn);
  summoned ||= Boolean(message.ring);
  if (message.ring) ring();
  prompt = message.prompt ?? null;
  $("status").textContent = "";
  $("clock").textContent = message.clock ?? "";
  $("form").hidden = Boolean(message.farewell);
  $("return").hidden = !message.farewell;
  if (message.farewell) {
    summoned = signedIn = secretLost = false;
    typedAhead = [];
    field.forget();
    chronicle.forgetTyped();
    showBoard(null);
  }
  if (prompt) ask(secretLost ? AFTER_SECRET : prompt);
  offer();
  updateTitle();
  if (board && !prompt?.question && chronicle.hasLongSheet(entries)) setReading(true);
  if (entries.length) chronicle.follow(entries);
  const wayBack = wasLost && path() !== "tv" && watching.wayBack(prompt);
  if (wayBack) send(wayBack, wayBack);
  else watching.follow(message);
  if (prompt && typedAhead.length) submit(/** @type {string} */ (typedAhead.shift()), prompt);
}

/** @param {Parameters<Field["ask"]>[0]} asked */
function ask(asked) {
  field.ask(asked);
  // The history's state outlasts a reload, after which the secret might be typed again.
  if (history.state !== asked.secret) history.replaceState(asked.secret, "");
}

/** @param {boolean} reading */
function setReading(reading) {
  document.body.classList.toggle("reading", reading);
}

function onLost() {
  prompt = null;
  typedAhead = [];
  secretLost ||= field.isSecret;
  $("status").textContent ||= "The line is down. Trying again…";
  offer();
}

/** @param {Board | null} next */
function showBoard(next) {
  if (board?.deciding && !next?.deciding) summoned = false;
  if (!next || (next.deciding && !board?.deciding)) setReading(false);
  board = next;
  $("board").hidden = !board;
  const parts = board ? [...renderReport(board.report), ...board.blocks.map(render)] : [];
  $("board").replaceChildren(...parts);
  $("title").textContent = board?.title ?? "Paravia";
  $("notes").textContent = board?.notes.join(" · ") ?? "";
}

function offer() {
  const inRoom = prompt?.kind === "command" || Boolean(prompt?.aside && !prompt.choices.length);
  chronicle.offer(inRoom && !board);
  $("offers").toggleAttribute("disabled", !prompt || resting);
  if (!prompt && !$("form").hidden) return;
  const answers = inRoom ? [] : (prompt?.choices ?? []);
  /** @type {Block<"choices">} */
  const choices =
    inRoom && board ? board.choices : { kind: "choices", choices: answers.map((a) => [a]) };
  if (offered === JSON.stringify(choices)) return; // or a button would vanish under a finger
  offered = JSON.stringify(choices);
  $("offers").replaceChildren(...(choices.choices.length ? [render(choices)] : []));
}

// A second tap would land on the next menu, where "done" ends the next phase.
function rest() {
  resting = true;
  setTimeout(() => {
    resting = false;
    offer();
  }, REST);
}

function updateTitle() {
  const turn = Boolean(board?.deciding || summoned);
  document.body.classList.toggle("turn", turn);
  document.title = [turn && "▶ Your turn", board?.title, "Paravia"].filter(Boolean).join(" · ");
}

/**
 * @param {string} text
 * @param {string} shown
 */
function send(text, shown) {
  chronicle.echo(field.prompt, shown);
  watching.typed(shown);
  connection.answer(text, prompt);
  // Drop the link once it is used, so that a reconnection returns to the game under way.
  if (signedIn && query().link) history.replaceState(null, "", ROOT);
  summoned = false;
  prompt = null;
  setReading(false);
  offer();
  chronicle.follow();
}

/**
 * @param {string} text
 * @param {Prompt} prompt
 */
function submit(text, { secret }) {
  if (!secret) field.remember(text);
  send(text, secret ? "" : text);
}

// What was typed may be the secret, and the new prompt did not ask for one, so it goes nowhere.
function goOnAfterSecret() {
  secretLost = false;
  if (prompt) ask(prompt);
}

$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!connection.isOpen) return;
  const text = field.take();
  if (secretLost) goOnAfterSecret();
  else if (prompt) submit(text, prompt);
  else typedAhead.push(text);
});

document.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element && target.closest(".choices button");
  if (!(button instanceof HTMLButtonElement) || !prompt) return;
  if (detail > 1) return; // a second click would land on the next menu
  if (detail && board?.deciding) rest();
  if (secretLost) goOnAfterSecret();
  if (prompt.aside && !prompt.choices.length) {
    connection.answer("", prompt); // drops the open question, so the choice is typed ahead
    prompt = null;
  }
  send(button.value, /** @type {string} */ (button.dataset.command));
  // On a touch screen, focusing the field would raise the keyboard over the board.
  if (!detail || matchMedia("(pointer: fine)").matches) $("typed").focus();
});

// Pressing a button leaves the keyboard as it is.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});

$("read").addEventListener("click", () => {
  setReading(false);
  chronicle.follow();
});

$("return").addEventListener("click", () => connection.open());

// Safari lays its keyboard over the page instead of making the page smaller.
const viewport = /** @type {VisualViewport} */ (visualViewport);
viewport.addEventListener("resize", () => {
  document.body.style.height = `${viewport.height * viewport.scale}px`;
  if (viewport.scale === 1) scrollTo(0, 0);
  chronicle.follow();
});

document.documentElement.classList.toggle("tv", "tv" in query());
connection.open();
