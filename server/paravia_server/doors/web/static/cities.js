// This module draws the map of the cities. They stand in two rows with their words on the outside,
// which leaves the middle free for pacts and marches. What those mean is in a key along the foot.

/** @import { March, MapCity, Scene, Siege } from "messages" */

import { arms, colourOf } from "./arms.js";
import { grouped, svg } from "./dom.js";
import {
  arch,
  at,
  battlements,
  block,
  circle,
  cypress,
  fire,
  group,
  mountain,
  pennant,
  pikeman,
  plate,
  repeat,
  roof,
  shape,
  spire,
  stroke,
  times,
  tint,
} from "./engraving.js";

/** @typedef {{ x: number, y: number, inward: number }} Site `inward` is 1 or -1, along y. */

export const WIDTH = 360;
// A map is as tall as its place allows, and the country between the rows takes up the difference.
export const COUNCIL_HEIGHT = 212;
const [USUAL_HEIGHT, TELEVISION_HEIGHT] = [246, 286];
export const KEY_HEIGHT = 14;
const [TOP, BOTTOM] = [64, 44 + KEY_HEIGHT]; // from the edge to the ground on which each row stands
const LABEL_WIDTH = 108;
const LANE = 13; // between two marches that reach one city
const PEACE_ASIDE = 20; // from a city's gate
const MARCH_MS = 700;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(seat: number, seats: number, height: number) => Site} */
export function siteOf(seat, seats, height) {
  const above = Math.ceil(seats / 2);
  const [n, count] = seat < above ? [seat, above] : [seat - above, seats - above];
  const x = WIDTH / 2 + (n - (count - 1) / 2) * (count > 2 ? 116 : 150);
  return seat < above ? { x, y: TOP, inward: 1 } : { x, y: height - BOTTOM, inward: -1 };
}

/** @type {(count: number, one: string, many?: string) => string} */
const some = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;

/** @param {MapCity} city */
export function strength([, , alive, points, army]) {
  if (!alive) return "dead";
  return points === null ? "" : `${some(points, "point")} · ${some(army ?? 0, "man", "men")}`;
}

/**
 * Return a line of text, which is narrowed if it would reach the next city's.
 * @type {(kind: string, x: number, y: number, size: number, text: string) => SVGElement}
 */
function label(kind, x, y, size, text) {
  const ems = [...text].reduce((sum, c) => sum + (c > "⹿" ? 1 : /[A-Zmw]/.test(c) ? 0.85 : 0.5), 0);
  const narrowed = ems * size > LABEL_WIDTH;
  const fit = { textLength: narrowed && LABEL_WIDTH, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: kind, x, y, "font-size": size, ...fit }, text);
}

/** @type {(city: MapCity, seat: number, site: Site) => SVGElement} */
function drawCity(city, seat, { x, y, inward }) {
  const [name, ruler, alive, , army, fiefs] = city;
  const held = fiefs.length > 3 ? [...fiefs.slice(0, 2), `${fiefs.length - 2} more`] : fiefs;
  const lines = [strength(city), held.join(", ")];
  const top = inward > 0 ? (lines[0] ? 16 : 30) : y + 16;
  const tall = seat % 2 ? 3 : -10;
  const pikes = army ? Math.min(5, Math.ceil(Math.sqrt(army) / 4)) : 0;
  return svg(
    "g",
    { class: alive ? "city" : "city dead" },
    at(
      x,
      y,
      1,
      tint("hill", "M-52 0q20-9 52-9t52 9q-52 5-104 0z"),
      block("brick", tall, 0, 7, 19),
      seat % 3 ? spire(tall, -19, 7, 5) : battlements("brick", tall - 1, -17, 9, 6),
      block("plaster", -7 - tall - 3, 0, 12, 13),
      seat < 3 ? roof(-10 - tall, -13, 12, 4) : shape("tile", `M${-10 - tall}-13a6 7 0 0 1 12 0z`),
      battlements("stone", -17, 0, 34, 9),
      battlements("stone", -21, 0, 7, 14),
      battlements("stone", 14, 0, 7, 14),
      tint("window", arch(0, 0, 5, 6)),
      arms(seat, -33, -10, 1.05),
      ...times(pikes, (n) => pikeman(26 + n * 5.4, 0, colourOf(seat))),
    ),
    label("place", x, inward > 0 ? y + 10 : y - 26, 8, name.toUpperCase()),
    label("ruler", x, top, 13, ruler),
    label("", x, top + 11.5, 10, lines[0]),
    label("fiefs", x, top + 22, 9.5, lines[1]),
  );
}

/** @type {(site: Site, isCramped: boolean) => SVGElement} */
const monterana = ({ x, y }, isCramped) =>
  at(
    x,
    y,
    isCramped ? 0.75 : 1,
    mountain(0, 2, 1.5),
    battlements("storm", -9, -12, 18, 9),
    battlements("storm", -3, -12, 8, 18),
    pennant(1, -29, "char"),
    arms(null, 12, -7, 0.8),
  );

/** @type {(kind: string, x: number, text: string) => SVGElement} */
const keyText = (kind, x, text) => svg("text", { class: kind, x, y: 10, "font-size": 9 }, text);

/** @type {(kind: "aid" | "peace", x: number) => SVGElement} */
const sample = (kind, x) =>
  group(svg("path", { class: `sample ${kind}`, d: `M${x} 7h12` }), keyText("start", x + 15, kind));

/** @type {(scene: Scene<"cities">, isCouncil: boolean) => SVGElement} */
function key({ year, peaces, band }, isCouncil) {
  const peppone = band === null ? "Peppone of Monterana" : `Peppone: ${some(band, "rider")}`;
  return group(
    stroke(`M3 0H${WIDTH - 3}`, "line", 0.3),
    isCouncil && keyText("start advice", 8, "Tap a rival's city"),
    year !== null && keyText("start", 8, `Battles of ${year}`),
    peaces.length > 0 && sample("peace", 110),
    keyText("end", WIDTH - 22, peppone),
    arms(null, WIDTH - 13, 6.5, 0.55),
  );
}

// biome-ignore format: a table
const TREES = [[66, -14], [73, -11], [140, 20], [147, 18], [212, -16], [219, -14], [246, 22]];

/** @type {(middle: number, isCramped: boolean) => SVGElement} */
function country(middle, isCramped) {
  const scenery = svg(
    "g",
    { class: "scenery" },
    stroke("M312-8q-30 22-62 8t-66 2t-70-2t-90 0", "water", 2.5),
    mountain(290, -18, 0.8),
    mountain(273, -21, 0.7),
    ...TREES.map(([x, y]) => cypress(x, y, 0.55)),
  );
  const waves = repeat(5, (n) => `M${5 + (n % 2) * 5} ${n * 9 - 18}q2-2 4 0t4 0`);
  const sea = [
    shape("water", "M-2-36q22 2 24 16t12 18t-8 20t-28 18z"),
    stroke(waves, "line", 0.35),
  ];
  return at(0, middle, isCramped ? 0.7 : 1, !isCramped && scenery, ...sea);
}

/**
 * Return the point from which a city's marches leave, or to which they come.
 * @type {(site: Site, aside?: number) => number[]}
 */
function gate({ x, y, inward }, aside = 0) {
  if (!inward) return [x - 20, y - 12];
  return [x + aside, inward > 0 ? y + 15 : y - 36];
}

/**
 * Return a function that gives the points of a road between two gates, for 0 to 1.
 * @type {(from: Site, to: Site, start: number[], end: number[], room: number) => (t: number) => number[]}
 */
function road(from, to, start, end, room) {
  // A longer road swings wider, and the way back differs from the way there.
  const swing = 0.12 + Math.abs(from.x - to.x) / 650 + (from.x > to.x ? 0.18 : 0);
  const bend = room * (from.inward === to.inward ? swing : 0.45);
  const first = [
    start[0] - (from.inward ? 0 : Math.abs(start[0] - end[0]) / 3),
    start[1] + from.inward * bend,
  ];
  const second = [end[0], end[1] + to.inward * bend * 0.7];
  return (t) =>
    [0, 1].map(
      (n) =>
        (1 - t) ** 3 * start[n] +
        3 * t * (1 - t) * ((1 - t) * first[n] + t * second[n]) +
        t ** 3 * end[n],
    );
}

/** @param {(t: number) => number[]} along */
const points = (along) => times(41, (n) => along(n / 40));

/** @type {(element: Element, frames: Keyframe[], duration: number, delay: number | null) => void} */
function animate(element, frames, duration, delay) {
  if (delay === null || stillness.matches) return;
  element.animate(frames, { duration, delay, fill: "backwards", easing: "ease-out" });
}

export class CitiesMap {
  #sites;
  #monterana;
  #room; // between the two rows
  #roads = group();
  #armies = group();
  #sieges = group();
  #aidKey = group(); // which is drawn with the first aid

  /**
   * @param {Scene<"cities">} scene
   * @param {{ isNews?: boolean, isCouncil?: boolean }} how If it is news, armies are seen to march.
   */
  constructor(scene, { isNews = false, isCouncil = false } = {}) {
    const { cities, peaces, sealed, marches, sieges } = scene;
    const isTelevised = document.documentElement.matches(".television");
    const height = isCouncil ? COUNCIL_HEIGHT : isTelevised ? TELEVISION_HEIGHT : USUAL_HEIGHT;
    this.#room = height - TOP - BOTTOM - 51;
    const middle = 79 + this.#room / 2;
    this.#sites = cities.map((_, seat) => siteOf(seat, cities.length, height));
    this.#monterana = { x: 336, y: middle + 12, inward: 0 };
    this.element = plate(
      "cities",
      height,
      tint("vellum", `M0 0h${WIDTH}v${height}H0z`),
      country(middle, isCouncil),
      ...peaces.map((pair) => this.#peace(pair)),
      ...cities.map((city, seat) => drawCity(city, seat, this.#sites[seat])),
      ...sealed.map((seat) => this.#seal(seat)),
      this.#roads,
      monterana(this.#monterana, isCouncil),
      this.#armies,
      this.#sieges,
      at(0, height - KEY_HEIGHT - 3, 1, key(scene, isCouncil), this.#aidKey),
    );
    for (const march of marches) this.march(march, isNews ? 0 : null);
    for (const siege of sieges) this.besiege(siege, isNews ? MARCH_MS : null);
  }

  /** @param {number[]} pair */
  #peace(pair) {
    const [from, to] = pair.map((seat) => this.#sites[seat]).sort((a, b) => a.x - b.x);
    const aside = from.x > WIDTH / 2 ? -PEACE_ASIDE : PEACE_ASIDE; // clear of Monterana
    const [start, end] = [gate(from, aside), gate(to, from.x === to.x ? aside : -PEACE_ASIDE)];
    const along = road(from, to, start, end, this.#room);
    return svg("path", { class: "peace", d: `M${points(along).join("L")}` });
  }

  /** @param {number} seat */
  #seal(seat) {
    const { x, y } = this.#sites[seat];
    const wax = [shape("red", "M-3 3l-2 7l3-1l2-5l2 5l3 1l-2-7z"), shape("red", circle(0, 0, 5.5))];
    return at(x - 49, y - 12, 1, ...wax, stroke("M-2.6 0l2 2.2l3.4-4.2", "charge", 1.3));
  }

  /**
   * Draw a march. With a delay, in milliseconds, its army is seen to set out then.
   * @type {(march: March, delay: number | null) => void}
   */
  march([kind, seat, target], delay) {
    const [from, to] = [seat === null ? this.#monterana : this.#sites[seat], this.#sites[target]];
    // Each who could come has a lane of their own, in the order in which the roads arrive.
    const bearing = (/** @type {Site} */ site) =>
      Math.atan2(site.x - to.x, Math.abs(site.y - to.y) + 30);
    const others = [...this.#sites, this.#monterana].filter((site) => site !== to);
    const lane = others.sort((a, b) => bearing(a) - bearing(b)).indexOf(from);
    const shift = to.x > 290 ? 2 : 0; // clear of Monterana
    const aside = lane - Math.floor(others.length / 2) + 0.5 - shift;
    const tip = gate(to, aside * LANE + 2 * Math.sign(aside));
    const [x, y] = [tip[0], tip[1] + 12 * to.inward]; // where the army halts
    const steps = points(road(from, to, gate(from), [x, y], this.#room));
    const d = `M${steps.join("L")}`;
    const head = `M${tip}l4.5 ${6 * to.inward}h-9z`;
    const trail = svg(
      "g",
      { class: `march ${kind}`, color: `var(--ink-${seat ?? "peppone"})` },
      svg("path", { class: "verge", d }),
      svg("path", { class: "trail", d }),
      kind === "raid" ? svg("path", { class: "head", d: head }) : null,
    );
    if (kind === "aid") this.#aidKey.replaceChildren(sample("aid", 166));
    const army = group(arms(seat, x, y, 0.7));
    this.#roads.append(trail);
    this.#armies.append(army);
    const frames = steps.map((step) => ({
      transform: `translate(${step[0] - x}px, ${step[1] - y}px)`,
    }));
    animate(army, frames, MARCH_MS, delay);
    for (const part of [trail, army]) animate(part, [{ opacity: 0 }, {}], MARCH_MS / 3, delay);
  }

  /**
   * Draw the odds at a city's walls, or over them how its battle ended.
   * @type {(siege: Siege, delay: number | null) => void}
   */
  besiege([city, force, defence, sacked], delay) {
    const { x, y } = this.#sites[city];
    const odds = `${grouped(force)} against ${grouped(defence)}`;
    const [kind, text] =
      sacked === null ? ["odds", odds] : sacked ? ["sacked", "Sacked"] : ["held", "Held"];
    const half = sacked === null ? 42 : 20;
    const ribbon = svg("path", {
      class: "ribbon",
      d: `M${-half - 3}-5.5h${2 * half + 6}l-3 5.5l3 5.5h${-2 * half - 6}l3-5.5z`,
    });
    const drawn = svg(
      "g",
      { class: `siege ${kind}`, "data-city": city },
      ...(sacked ? [fire(x - 15, y - 9, 0.5), fire(x + 14, y - 9, 0.5)] : []),
      sacked === false &&
        group(pennant(x - 17.5, y - 13, "gold"), pennant(x + 17.5, y - 13, "gold")),
      at(x, y - 3.5, 1, ribbon, label("", 0, 3.2, 9, text)),
    );
    const before = this.#sieges.querySelector(`[data-city="${city}"]`);
    const appearing = group(drawn); // since the odds must be able to appear, and then to go
    this.#sieges.append(appearing);
    animate(appearing, [{ opacity: 0 }, {}], MARCH_MS / 3, delay);
    before?.setAttribute("opacity", "0");
    if (before) animate(before, [{ opacity: 1 }, {}], MARCH_MS / 3, delay);
  }
}
