// This module renders a picture from its scene, and a map on which a city is chosen.

/** @import { Block, Scene } from "messages" */

import { CitiesMap, COUNCIL_HEIGHT, KEY_HEIGHT, siteOf, strength, WIDTH } from "./cities.js";
import { html, svg } from "./dom.js";
import { drawRealm } from "./realm.js";
import { drawSumer } from "./sumer.js";

/** @type {number | null} */
let yearDrawn = null; // of the latest map's marches

/** @param {Scene} scene */
function draw(scene) {
  if (scene.kind === "realm") return drawRealm(scene);
  if (scene.kind === "sumer") return drawSumer(scene);
  const isNews = scene.year !== yearDrawn;
  yearDrawn = scene.year;
  return new CitiesMap(scene, { isNews }).element;
}

/** @param {Block<"picture">} block */
export function picture({ words, scene }) {
  if (!scene) return html("p", {}, words.join(" "));
  const drawn = draw(scene);
  drawn.setAttribute("aria-label", words.join(" "));
  return html("div", { class: "map" }, drawn);
}

/** @param {Block<"qr">} code */
export function qr({ label, rows }) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": label },
    svg("path", { d: runs.join("") }),
  );
}

/**
 * Draw the map behind an element's buttons, and lay one over each living city.
 * @type {(element: Element, scene: Scene<"cities">) => void}
 */
export function layOnMap(element, scene) {
  const switches = element.querySelectorAll("button");
  const map = new CitiesMap(scene, { isCouncil: true }).element;
  map.setAttribute("aria-hidden", "true");
  element.querySelector("svg")?.remove();
  element.prepend(map);
  const living = [...scene.cities.entries()].filter(([, [, , alive]]) => alive);
  living.forEach(([seat, city], n) => {
    const [name, ruler, , , , fiefs] = city;
    const { x, inward } = siteOf(seat, scene.cities.length, COUNCIL_HEIGHT);
    const peaces = scene.peaces.filter((pair) => pair.includes(seat)).flat();
    const friends = peaces
      .filter((at) => at !== seat)
      .map((at) => `at peace with ${scene.cities[at][1]}`);
    const { style } = switches[n];
    style.left = `${(100 * x) / WIDTH}%`;
    if (inward > 0) style.top = "1.5%";
    else style.bottom = `${(100 * (KEY_HEIGHT + 3)) / COUNCIL_HEIGHT}%`;
    switches[n].replaceChildren();
    switches[n].setAttribute(
      "aria-label",
      [`${ruler} of ${name}`, strength(city), ...fiefs, ...friends].join(", "),
    );
  });
}
