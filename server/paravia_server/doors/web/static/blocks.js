// This module renders the blocks that every door shows.

/** @import { Block, BlockKind } from "messages" */

import { badge } from "./arms.js";
import { chart } from "./chart.js";
import { classes, html } from "./dom.js";
import { picture, qr } from "./pictures.js";

/** @type {Partial<Record<string, "strong" | "b" | "code">>} */
const SPAN_TAGS = { strong: "strong", name: "b", command: "code" };
// These open an app, for which a new tab would be left blank.
const APP_LINK = /^(ntfy|webcal):/;

/** @type {(span: Block<"prose">["spans"][number]) => Element} */
const span = ([text, role]) => html(SPAN_TAGS[role] ?? "span", { class: role }, text);

/** @type {(label: string, act: (button: HTMLElement) => void) => HTMLElement} */
const localButton = (label, act) => {
  const button = html("button", { type: "button" }, label);
  button.addEventListener("click", () => act(button));
  return button;
};

/** @type {{ [K in BlockKind]: (block: Block<K>) => Element }} */
const kinds = {
  heading: ({ text }) => html("h2", {}, text),

  prose: ({ spans, hanging, code = "", offer }) =>
    html(
      "p",
      { class: classes({ hanging, offer, lesson: code.endsWith("lesson") }) },
      // The button of an offer stands for the command that its sentence spells out.
      html("span", {}, ...spans.map((s) => span(offer && s[1] === "command" ? [s[0], "hint"] : s))),
      offer && " ",
      offer && html("button", { type: "button", "data-command": offer[0] }, offer[1]),
    ),

  facts: ({ facts }) =>
    html(
      "dl",
      { class: "facts" },
      ...facts.map(([label, value, note, role]) =>
        html(
          "div",
          {},
          html("dt", {}, label),
          html("dd", { class: role }, value),
          note && html("dd", { class: "note" }, note),
        ),
      ),
    ),

  glossary: ({ entries, commands }) =>
    html(
      "dl",
      { class: commands ? "glossary for-typing" : "glossary" },
      ...entries.flatMap(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]),
    ),

  grid({ columns, rows, marked, whole, seats }) {
    const styles = columns.map(([, numeric, optional]) =>
      classes({ numeric, optional: optional && !whole }),
    );
    const head = columns.map(([label], n) =>
      html(label ? "th" : "td", { scope: label ? "col" : null, class: styles[n] }, label),
    );
    const body = rows.map((row, at) =>
      html(
        "tr",
        { "aria-current": at === marked && "true" },
        ...row.map((text, n) =>
          html("td", { class: styles[n] }, !n && at < seats.length && badge(seats[at]), text),
        ),
      ),
    );
    const table = html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...head)),
      html("tbody", {}, ...body),
    );
    return html("div", { class: whole ? "grid whole" : "grid" }, table);
  },

  choices: ({ choices, numbered, captions }) =>
    html(
      "div",
      { class: "buttons" },
      ...choices.map(([command, label], n) =>
        html(
          "button",
          { type: "button", "data-command": command },
          numbered && html("kbd", { "aria-hidden": "true" }, `${n + 1}`),
          captions[n] ?? command,
          !captions[n] && label && html("small", {}, label),
        ),
      ),
    ),

  link({ address, label, lines }) {
    const isPage = /^https?:/.test(address);
    const anchor =
      isPage || APP_LINK.test(address)
        ? html("a", { href: address, target: isPage && "_blank", rel: "noopener" }, address)
        : html("code", {}, address);
    const text = html("div", {}, ...lines.map((line) => html("div", {}, line)), anchor);
    // The clipboard's own interface is missing on plain HTTP, which is how most parties are served.
    const copy = localButton("Copy", (button) => {
      getSelection()?.selectAllChildren(lines.length ? text : anchor);
      if (document.execCommand("copy")) button.textContent = "Copied";
    });
    const shared = lines.length ? { text: [...lines, address].join("\n") } : { url: address };
    const share = () => navigator.share(shared).catch(() => {}); // it may be cancelled
    return html(
      "div",
      { class: "row", role: "group", "aria-label": label },
      html("div", {}, html("b", {}, label), text),
      html(
        "div",
        { class: "buttons" },
        copy,
        isPage && "share" in navigator && localButton("Share", share),
      ),
    );
  },

  cue: () => html("span", { hidden: true }), // it is for a reckoning's map
  picture,
  qr,
  chart,
};

/** @type {<K extends BlockKind>(block: Block<K>) => Element} */
export const renderBlock = (block) => kinds[block.kind](block);

/** @param {Block} block */
export const isDenial = (block) =>
  block.kind === "prose" && Boolean(block.code) && block.spans[0]?.[1] === "bad";
