// This module sorts what the server says into the talk, the chronicle, a sheet or a notice.

/** @import { Block, Message, Page } from "messages" */

import { isDenial, renderBlock } from "./blocks.js";
import { $, html, last } from "./dom.js";
import { Log } from "./log.js";
import { Past } from "./past.js";
import { Unread } from "./unread.js";

const RECENT = 8; // paragraphs
const SHORT = 2; // paragraphs, which need no sheet
const TALK = ["remark", "private_remark", "own_private_remark", "earlier_remark"];

/** @param {Block} block */
const codeOf = (block) => (block.kind === "prose" ? (block.code ?? "") : "");
/** @param {Block} block */
const hasSpeaker = (block) => block.kind === "prose" && block.spans[0][1] === "name";
/** @param {Page} page */
const isTalk = ({ blocks }) => blocks.every((block) => TALK.includes(codeOf(block)));
/** @param {Page} page */
const isRecap = ({ blocks }) => codeOf(blocks[0]) === "recap";
/** @param {Page} page */
const isSheet = ({ sheet, so_far, blocks }) =>
  sheet && (so_far || blocks.length > SHORT || blocks.some((block) => block.kind !== "prose"));

export class Output {
  // This repeats the chronicle's last lines under the board, where a phone has room for no more.
  recent = html("div", { id: "recent", "aria-hidden": "true" });
  #chronicle = new Log($("#log"));
  #talk = new Log($("#remarks"));
  unread = new Unread();

  /** @param {() => void} askForEarlierYear */
  constructor(askForEarlierYear) {
    this.past = new Past(this.#chronicle, askForEarlierYear);
  }

  /**
   * Log a message's pages, and return what should also be put before the player.
   * @param {Message} message
   */
  add({ pages, answered, has_past }) {
    if (has_past) {
      this.#chronicle.clear(":scope > :not(.for-typing)"); // the past has all of it
      this.past.begin();
    }
    /** @param {Page} page */
    const isForTyping = (page) =>
      page.briefing || (isSheet(page) && !page.story) || (has_past && isRecap(page));
    const remarks = pages.filter(isTalk).flatMap((page) => page.blocks);
    const others = pages.filter((page) => !isTalk(page));
    const news = others.filter((page) => !page.briefing);
    const said = news.filter((page) => !isSheet(page)).flatMap((page) => page.blocks);
    const sheets = news.filter(isSheet);
    const beats = sheets.filter((page) => page.so_far);
    const lastBeat = last(beats);
    const whole = lastBeat ? sheets.slice(sheets.indexOf(lastBeat)) : sheets;
    const sheet = whole.flatMap((page) => (page.so_far ?? page).blocks);

    this.#talk.add(remarks.map((b) => html("div", { class: codeOf(b) }, renderBlock(b))));
    for (const remark of remarks.filter(hasSpeaker)) {
      const isOwn = answered && ["remark", "own_private_remark"].includes(codeOf(remark));
      const isEarlier = codeOf(remark) === "earlier_remark";
      this.unread.add(textOf(remark), isOwn ? "own" : isEarlier ? "earlier" : "now");
    }
    this.#chronicle.add(
      others.map((page) =>
        html(
          "div",
          { class: isForTyping(page) ? "for-typing" : null },
          ...page.blocks.map(renderBlock),
        ),
      ),
    );
    const told = news.filter((page) => !page.sheet).flatMap((page) => page.blocks);
    const sentences = told.filter((block) => block.kind === "prose" && !isDenial(block));
    this.recent.append(...sentences.map((block) => html("p", {}, textOf(block))));
    while (this.recent.childElementCount > RECENT) this.recent.firstElementChild?.remove();
    // These may begin with the end of an earlier reckoning, if the next came hard upon it.
    const justTold = beats.flatMap((page) => page.blocks);
    const heard = [...justTold, ...said, ...remarks].map((block) => html("p", {}, textOf(block)));
    if (heard.length) $("#announcer").replaceChildren(...heard);

    const replies = news.filter((page) => page.sheet && !isSheet(page)).flatMap((p) => p.blocks);
    const story = news.filter((page) => page.story && !isSheet(page)).flatMap((p) => p.blocks);
    const recaps = news.filter(isRecap).flatMap((page) => page.blocks);
    return {
      all: news.flatMap((page) => page.blocks),
      sheet,
      alreadyTold: Math.max(0, (lastBeat?.so_far?.blocks.length ?? 0) - justTold.length),
      isStory: whole.some((page) => page.story),
      story: story.filter((block) => block.kind === "prose"),
      notices: said.filter((b) => (codeOf(b) && !recaps.includes(b)) || replies.includes(b)),
      toBeRead: replies.length > 0,
      messages: remarks.filter((block) => codeOf(block) === "private_remark"),
    };
  }

  /** @type {(prompt: string, text: string) => void} */
  echo(prompt, text) {
    const attributes = { class: "echo for-typing", "aria-hidden": "true" };
    this.#chronicle.add([html("p", attributes, `${prompt} `, html("b", {}, text))]);
  }

  // Forget the talk of a room, which the server tells again on entering it.
  forgetTalk() {
    this.#talk.clear(".remark, .earlier_remark");
    this.unread.forget();
  }

  forgetStory() {
    this.#chronicle.clear();
    this.recent.replaceChildren();
  }

  forgetSecrets() {
    this.#talk.clear(".private_remark, .own_private_remark");
    this.forgetStory();
    $("#announcer").replaceChildren();
  }

  // Leave nothing for the next person at this browser.
  forgetAll() {
    this.#talk.clear();
    this.forgetStory();
    this.unread.forget();
  }
}

/** @param {Block} block */
const textOf = (block) =>
  block.kind === "prose" ? block.spans.map(([t, role]) => (role === "hint" ? "" : t)).join("") : "";
