// The turn's clock. The page counts it down, so a phone is sent nothing while its player thinks.

/** @import { Location } from "messages" */

import { $, setText } from "./dom.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** @type {Location | null} */
let location = null;
/** @type {number | null} */
let serverAhead = null; // in seconds, since the device's own time may be wrong
/** @type {number | undefined} */
let tick;

/** @param {number} now the server's time, in seconds since 1970 */
export function setServerTime(now) {
  serverAhead = now - Date.now() / 1000;
  showClock(location);
}

/** @param {Location | null} next */
export function showClock(next) {
  location = next;
  clearTimeout(tick);
  if (next?.left == null || serverAhead === null) return setText($("#clock"), "");
  if (next.deadline === null) return setText($("#clock"), face(next.left));
  const remaining = Math.max(0, next.deadline - serverAhead - Date.now() / 1000);
  setText($("#clock"), face(Math.min(next.left, remaining)));
  if (remaining) tick = setTimeout(() => showClock(next), 1000 * (remaining % 1 || 1));
}

/** @param {number} remaining */
function face(remaining) {
  const seconds = Math.ceil(remaining);
  /** @type {(unit: number, within: number) => string} */
  const part = (unit, within) => String(Math.floor((seconds % within) / unit)).padStart(2, "0");
  if (seconds < HOUR) return `${Math.floor(seconds / 60)}:${part(1, 60)}`;
  if (seconds < 2 * DAY) return `${Math.floor(seconds / HOUR)}h${part(60, HOUR)}`;
  return `${Math.floor(seconds / DAY)}d${part(HOUR, DAY)}h`;
}
