// This module renders blocks as HTML. Text only becomes text nodes, so it can never be markup.

/** @import { Block, Kind } from "messages" */
/** @typedef {Record<string, string>} Attributes */
/** @typedef {Node | string} Child */

/** @type {<E extends Element>(node: E, attributes: Attributes, children: Child[]) => E} */
const fill = (node, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
};

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {Partial<Record<string, string>>} */
const SPAN_TAGS = { strong: "strong", name: "b", command: "code" };

/** @type {{ [K in Kind]: (block: Block<K>) => Element }} */
const kinds = {
  heading: ({ text }) => html("h2", {}, text),

  prose: ({ spans, hanging }) =>
    html(
      "p",
      { class: hanging ? "hanging" : "" },
      ...spans.map(([text, role]) => html(SPAN_TAGS[role] ?? "span", { class: role }, text)),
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
          ...(note ? [html("dd", { class: "note" }, note)] : []),
        ),
      ),
    ),

  glossary: ({ entries }) =>
    html(
      "dl",
      { class: "glossary" },
      ...entries.flatMap(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]),
    ),

  grid({ columns, rows, marked, whole }) {
    const classes = columns.map(
      ([, numeric, optional]) =>
        `${numeric ? "numeric" : ""} ${optional && !whole ? "optional" : ""}`,
    );
    const head = columns.map(([label], n) =>
      html("th", { scope: "col", class: classes[n] }, label),
    );
    const body = rows.map((row, at) =>
      html(
        "tr",
        at === marked ? { "aria-current": "true" } : {},
        ...row.map((text, n) => html("td", { class: classes[n] }, text)),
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

  // A number, unlike the command, makes the server ask for whatever else the choice needs.
  choices: ({ choices, numbered }) =>
    html(
      "fieldset",
      { class: choices.some(([, label]) => label) ? "choices explained" : "choices" },
      ...choices.map(([command, label], n) =>
        html(
          "button",
          { type: "button", value: numbered ? `${n + 1}` : command, "data-command": command },
          ...(numbered ? [html("kbd", { "aria-hidden": "true" }, `${n + 1}`)] : []),
          html("span", {}, command),
          ...(label ? [" ", html("small", {}, label)] : []),
        ),
      ),
    ),

  picture({ words, size: [width, height], strokes, glyphs }) {
    const paths = Object.entries(strokes).map(([colour, runs]) =>
      svg("path", {
        fill: colour,
        d: runs.map(([x, y, n]) => `M${x} ${y}h${n}v1h${-n}z`).join(""),
      }),
    );
    const texts = Object.entries(glyphs).map(([ink, cells]) =>
      svg(
        "text",
        {
          fill: ink,
          x: cells.map(([x]) => x).join(" "),
          y: cells.map(([, y]) => y + 1.5).join(" "),
        },
        cells.map(([, , glyph]) => glyph).join(""),
      ),
    );
    const attributes = {
      class: paths.length ? "map" : "chart",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": words.join(" "),
    };
    return svg("svg", attributes, ...paths, ...texts);
  },
};

/** @type {<K extends Kind>(block: Block<K>) => Element} */
export const render = (block) => kinds[block.kind](block);

/** @type {(sentences: Block[]) => Element[]} */
export const renderReport = (sentences) =>
  sentences.length
    ? [html("section", { class: "report", "aria-label": "Report" }, ...sentences.map(render))]
    : [];
