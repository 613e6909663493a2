// This module draws a chart. Each line has its own dashes and marker, so colour is not needed.

/** @import { Block } from "messages" */

import { grouped, html, svg } from "./dom.js";

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [360, 44, 18, 10, 24];
const MOST_MARKERS = 12;
const DASHES = ["none", "8 4", "2 3", "10 3 2 3", "5 5", "14 4"];
const MARKERS = [
  "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "M-3-3h6v6h-6z",
  "M0-4.5l4 7.5h-8z",
  "M0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
  "M0 4.5l4-7.5h-8z",
  "M-1.4-4.5h2.8v3.1h3.1v2.8h-3.1v3.1h-2.8v-3.1h-3.1v-2.8h3.1z",
];
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * Return a round whole number that cuts a span into at most so many parts.
 * @type {(span: number, parts: number) => number}
 */
function roundStep(span, parts) {
  const least = Math.max(1, span / parts);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
}

/** @type {(from: number, to: number, step: number) => number[]} */
const multiples = (from, to, step) => {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
};

/** @type {(n: number, points: number[][], marked: number[][]) => SVGElement} */
const line = (n, points, marked) =>
  svg(
    "g",
    { class: `line-${n}` },
    svg("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[n] }),
    ...marked.map((at) => svg("path", { d: MARKERS[n], transform: `translate(${at})` })),
  );

/** @param {Block<"chart">} chart */
export function chart({ title, years, lines, small }) {
  const [height, levelsAtMost, label] = small ? [120, 3, grouped] : [210, 5, compact.format];
  const all = lines.flatMap(([, values]) => values.filter((value) => value !== null));
  const spanned = small ? all : [0, ...all];
  const step = roundStep(Math.max(...spanned) - Math.min(...spanned), levelsAtMost);
  const low = Math.floor(Math.min(...spanned) / step) * step;
  const high = Math.max(low + step, Math.ceil(Math.max(...all) / step) * step);
  const [first, last] = [years[0], years[years.length - 1]];
  /** @param {number} year */
  const x = (year) => LEFT + (WIDTH - LEFT - RIGHT) * ((year - first) / (last - first) || 0);
  /** @param {number} value */
  const y = (value) => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);

  const levels = multiples(low, high, step).flatMap((value) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
    svg("text", { x: LEFT - 7, y: y(value) + 4, "text-anchor": "end" }, label(value)),
  ]);
  const dates = multiples(first, last, roundStep(last - first, 7)).map((year) =>
    svg("text", { x: x(year), y: height - 5, "text-anchor": "middle" }, `${year}`),
  );
  const drawn = lines.map(([, values], n) => {
    const points = values.flatMap((value, at) =>
      value === null ? [] : [[x(years[at]), y(value)]],
    );
    const every = Math.ceil(points.length / MOST_MARKERS);
    const marked = points.filter((_, at) => (points.length - 1 - at) % every === 0);
    return line(n, points, marked);
  });
  const key = lines.map(([name, values], n) => {
    const sample = [0, 20, 40].map((at) => [at, 6]);
    const latest = values.filter((value) => value !== null).pop() ?? 0;
    return html(
      "li",
      {},
      svg("svg", { viewBox: "0 0 40 12", "aria-hidden": "true" }, line(n, sample, [sample[1]])),
      `${name} `,
      html("b", {}, grouped(Math.round(latest))),
    );
  });
  const described = { role: "img", "aria-label": `${title}, from ${first} to ${last}` };
  return html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, title),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, ...described }, ...levels, ...dates, ...drawn),
    html("ul", {}, ...key),
  );
}
