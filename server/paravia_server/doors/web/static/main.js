// The page shows what the server sends, and sends back what is tapped or typed.

/** @import { Answer, Board, Message, Panel, Part, Prompt, Shown } from "messages" */

import { addressFields, hasMoved, showAddress } from "./address.js";
import { ring } from "./bell.js";
import { isDenial } from "./blocks.js";
import { boardElement, showBoard, showHeading } from "./board.js";
import { setServerTime, showClock } from "./clock.js";
import { BACK, connection } from "./connection.js";
import { FarewellDialog, QuestionDialog } from "./dialogs.js";
import { $, isShown, setText } from "./dom.js";
import { forms, orderForms } from "./forms.js";
import { showGoal } from "./goal.js";
import { dismiss, notify } from "./notice.js";
import { askForPush, deviceElement, notifyIfHidden } from "./notifications.js";
import { Output } from "./output.js";
import { openFirstFold, showParts } from "./parts.js";
import { Previews } from "./previews.js";
import { TelevisedReckoning } from "./reckoning.js";
import { Sheet } from "./sheet.js";
import { Tabs } from "./tabs.js";
import { Taps } from "./taps.js";
import { Timeline } from "./timeline.js";
import { TypedLine } from "./typed-line.js";

const LOOK_MS = 5000; // between looks at what no news keeps up to date

/** @type {Panel | null} */
let panel = null;
/** @type {Board | null} */
let board = null;
/** @type {Prompt | null} */
let prompt = null; // none while the connection is down
let sent = 0; // the number of answers given on this connection
let answered = 0;
let opened = 0; // the tab that the server knows to be open
let byTyping = false; // how the latest answer was given
let replacesAddress = true; // the next room is the one that the address already stands for
let summoned = false;

const output = new Output(() => connection.send({ earlier: true }));
const tabs = new Tabs({ board: boardElement, recent: output.recent, device: deviceElement });
const sheet = new Sheet(() => tabs.focus());
const televised = new TelevisedReckoning();
const taps = new Taps((answer) => (answer.text === "alerts push" ? tapPush(answer) : tap(answer)));
const previews = new Previews((command) => connection.send({ preview: command }));
const timeline = new Timeline((text) => tap({ text }));
const question = new QuestionDialog(() => give({ text: "" }));
const farewell = new FarewellDialog(() => connection.open(BACK));
const typedLine = new TypedLine({
  send(text, asked, shown, ahead) {
    output.echo(asked, shown);
    byTyping = true;
    give({ text, ahead });
  },
  isConnected: () => prompt !== null,
  refuse: (why) => complain("paste_refused", why),
  onToggle: openTab,
});

/** @param {Answer} answer */
function give(answer, number = prompt?.question ?? 0) {
  if (!prompt) return;
  connection.send({ ...answer, question: number, turn: prompt.location.turn });
  sent += 1;
  summoned = false;
  taps.set({ connected: true, waiting: true });
}

/** @param {Answer} answer */
function tap(answer) {
  const inDialog = question.isOpen;
  byTyping = false;
  if (prompt?.question && !inDialog) give({ text: "" }); // drops the typed line's question
  give(answer, inDialog ? prompt?.question : 0);
}

/**
 * Only the browser can subscribe, so it does that before the server is sent the command.
 * @param {Answer} answer
 */
async function tapPush(answer) {
  const refusal = await askForPush();
  if (refusal) complain("no_push", refusal);
  else tap(answer);
}

/** @type {(message: Message, shown: Shown) => void} */
function onMessage(message, shown) {
  if (!shown.prompt) return onFarewell(message);
  const before = prompt;
  if (!before) arrive();
  const isReply = "answered" in message;
  answered = message.answered ?? answered;
  prompt = shown.prompt;
  if (isTelevisionLeft()) return;
  if (message.clear) clearScreen();

  const { place, turn, year } = prompt.location;
  const isNewYear = before !== null && year !== before.location.year;
  if (isReply) clearDoneForm(message);
  if (isNewYear) for (const form of orderForms()) forms.get(form)?.reset();
  const moved = shown.panel && shown.panel !== panel && showPanel(shown.panel, before, isReply);
  const wasDeciding = board?.deciding;
  if (shown.board !== board) setBoard(shown.board);
  if (message.goal !== undefined) showGoal(message.goal);
  if (message.ring) ring();
  if (message.ring || (before && board?.deciding && !wasDeciding)) summon();
  if (wasDeciding && !board?.deciding) summoned = false;
  showHeading(panel, board, summoned);
  showClock(isBeingTold() ? null : prompt.location);

  showPending(shown.pending);

  const isSameTurn = place === before?.location.place && turn === before.location.turn;
  const wentOn = isReply && !isSameTurn;
  if (isReply || moved || isNewYear || (before && place !== before.location.place)) dismiss();
  if (moved || wentOn) sheet.close();
  if (wentOn && !byTyping && !replacesAddress && place !== "replay" && location.hash) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  if (answered === sent) replacesAddress = place === "entrance";
  openTab();
  if (place === "television") televised.show(message.pages);
  else televised.close();
  sheet.label(isBeingTold());
  const confirms = isReply && isSameTurn && place === "turn";
  present(output.add(message), shown.question, { isReply, confirms, arrived: before === null });
  markUnread();
  if (message.changed.panel || message.changed.board) previews.refresh();
  taps.set({ connected: true, waiting: answered < sent });
  if (isReply && !byTyping && document.activeElement === document.body) tabs.focus();
  if (answered === sent) {
    timeline.settle();
    typedLine.ask(prompt);
  }
}

/** @param {Board | null} next */
function setBoard(next) {
  board = next;
  showBoard(board);
}

// A new connection starts from nothing.
function arrive() {
  sent = answered = opened = 0;
  replacesAddress = true;
  setBoard(null);
  showGoal(null);
  output.forgetTalk();
  previews.resume();
  setText($("#status"), "");
}

// Leave nothing of one ruler's for the next who holds this device. The message draws it all anew.
function clearScreen() {
  typedLine.forget();
  output.forgetSecrets();
  sheet.forget();
  tabs.forget();
  dismiss();
  setBoard(null);
  panel = null;
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

// The television is a guest, so its owner comes back on a connection of their own.
function isTelevisionLeft() {
  if (!connection.isTelevision || prompt?.location.place === "television") return false;
  showAddress("hall", false);
  prompt = null;
  connection.open();
  return true;
}

/**
 * Show a panel, and return whether it is another room's.
 * @type {(next: Panel, before: Prompt | null, isReply: boolean) => boolean}
 */
function showPanel(next, before, isReply) {
  const moved = showAddress(next.address, replacesAddress);
  if (moved) output.forgetTalk();
  const replayed = [before, prompt].map((p) => p?.location.place === "replay");
  const switched = connection.isTelevision && before?.location.table !== prompt?.location.table;
  if ((moved || switched || replayed[0] !== replayed[1]) && !typedLine.isOpen) output.forgetStory();
  const newTurn = before !== null && before.location.turn !== prompt?.location.turn;
  panel = next;
  setText($("#audience"), `Heard by ${panel.talk}.`);
  tabs.show(panel, moved || isReply || (newTurn && Boolean(board?.deciding)), moved);
  document.documentElement.className = prompt?.location.place ?? "";
  return moved;
}

function look() {
  opened = tabs.opened;
  connection.send({ tab: opened });
}

function openTab() {
  const inGame = Boolean(board);
  tabs.list([
    ...(inGame || typedLine.isOpen ? ["Chronicle"] : []),
    ...(panel?.talk ? ["Talk"] : []),
  ]);
  tabs.open();
  if (tabs.opened !== opened) look();
  tabs.mark(tabs.first, board?.deciding && !tabs.isFirstOpen ? "your turn" : "");
  markUnread();
}

/**
 * Put what was said before the player: in a question, in the form that it answers, or above all.
 * `confirms` says that the story is of the player's own order, in a turn that goes on.
 * @type {(said: ReturnType<Output["add"]>, controls: Part[], occasion: Record<"isReply" | "confirms" | "arrived", boolean>) => void}
 */
function present(said, controls, { isReply, confirms, arrived }) {
  const { all, sheet: long, alreadyTold, isStory, story, toBeRead, messages } = said;
  const notices = [...new Set([...(confirms ? story : []), ...said.notices])];
  if (!isShown($("#talk"))) notices.push(...messages); // the next tap counts as having seen them
  const typing = typedLine.isOpen && byTyping;
  if (prompt?.question && !typing) return question.ask(prompt.question, all, controls);
  question.close();
  if (typing && isShown($("#log"))) return;

  const form = isReply ? taps.form : null;
  const denials = form && isShown(form) ? notices.filter(isDenial) : [];
  if (form) forms.get(form)?.show(denials);
  if (isReply) taps.form = null;
  const others = notices.filter((block) => !denials.includes(block));
  // Choices that nobody asked for, such as the answers to a new date, must be seen from any tab.
  const asks = !(isReply || isStory || arrived) && long.some((block) => block.kind === "choices");
  if (others.length || asks) notify(asks ? [...others, ...long] : others, toBeRead);
  const isWriting = document.activeElement?.matches("input, select");
  if (long.length && !asks && (isReply || isStory || (tabs.isFirstOpen && !isWriting))) {
    sheet.open(long, isReply && !byTyping, alreadyTold);
  }
}

/**
 * Clear the form that a reply is to, and put its fold away, unless it has not been carried out.
 * @param {Message} reply
 */
function clearDoneForm({ pages }) {
  const said = pages.filter((page) => !page.story && !page.briefing).flatMap((page) => page.blocks);
  const stopped = said.some((b) => isDenial(b) || (b.kind === "prose" && b.code === "never_mind"));
  if (!taps.form || stopped || prompt?.question) return;
  forms.get(taps.form)?.reset();
  if (forms.get(taps.form)?.previewed) openFirstFold(taps.form);
}

/** @param {Part[]} parts */
function showPending(parts) {
  $("#pending").hidden = !parts.length;
  showParts($("#pending"), parts, true);
}

function markUnread() {
  if (isShown($("#talk")) && !document.hidden) output.unread.see();
  tabs.mark("talk", output.unread.any ? "unread" : "");
}

function summon() {
  summoned = true;
  notifyIfHidden("Paravia", board?.deciding ? `Your turn: ${board.title}` : "You are awaited.");
}

/** @type {(code: string, text: string) => void} */
function complain(code, text) {
  notify([{ kind: "prose", spans: [[text, "bad"]], code, hanging: false }]);
}

function onLost() {
  if (prompt && answered < sent) {
    complain("lost", "The line dropped before the server answered. See whether that was done.");
  }
  disconnect();
  setText($("#status"), "The line is down. Trying again…");
}

/** @param {Message} message */
function onFarewell({ pages, farewell: isFinal }) {
  const said = pages.flatMap((page) => page.blocks);
  if (!isFinal) return notify(said); // the server is stopping, and will be back
  disconnect();
  typedLine.forget();
  output.forgetAll();
  dismiss();
  showPending([]);
  showHeading(panel, board && { ...board, deciding: false }, false);
  if (!said.some((block) => block.kind === "prose" && block.code === "farewell")) {
    return farewell.show(said);
  }
  showAddress("", true);
  connection.open();
}

function disconnect() {
  prompt = null;
  summoned = false;
  showClock(null);
  typedLine.lose();
  question.close();
  taps.set({ connected: false, waiting: false });
}

addEventListener("popstate", () => {
  sheet.close();
  dismiss();
  if (hasMoved()) {
    replacesAddress = true;
    const fields = { ...addressFields(), ...BACK };
    if ("tv" in fields || connection.isTelevision || prompt?.question) {
      disconnect();
      connection.open(BACK);
    } else tap({ text: "address", fields });
  }
  openTab();
  previews.refresh();
});

function isBeingTold() {
  return prompt?.kind === "any_key";
}

// Any key or tap shows the rest of the news. The controls on show are last year's, and sending
// this makes them wait, so the same tap gives no order.
for (const kind of ["keydown", "click"]) {
  const showTheRest = (/** @type {Event} */ event) => {
    if (!isBeingTold()) return;
    if (kind === "click" && $("#sheet").contains(/** @type {Node} */ (event.target))) {
      event.stopPropagation(); // or its button would close it
    }
    if (answered === sent) give({ text: "" });
  };
  addEventListener(kind, showTheRest, { capture: true });
}

$("#say").addEventListener("submit", () => {
  const input = /** @type {HTMLInputElement} */ ($("#say > input"));
  if (!prompt) return;
  tap({ text: `say ${input.value}` });
  input.value = "";
});

// Pressing a button beside a field leaves the keyboard as it is.
for (const button of document.querySelectorAll(".inline > button")) {
  button.addEventListener("mousedown", (event) => event.preventDefault());
}

setInterval(() => document.hidden || (board && !opened) || look(), LOOK_MS);

// Safari lays its keyboard over the page instead of making the page smaller.
const viewport = /** @type {VisualViewport} */ (visualViewport);
viewport.addEventListener("resize", () => {
  document.body.style.height = `${viewport.height * viewport.scale}px`;
  if (viewport.scale === 1) scrollTo(0, 0);
});

connection.listen({
  onMessage,
  onLost,
  onTime: setServerTime,
  onPreview: (blocks) => previews.receive(blocks),
  onEarlier: (year) => output.past.receive(year),
});
