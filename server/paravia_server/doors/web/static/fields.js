// This module renders the fields of a form.

/** @import { Field } from "messages" */
/** @typedef {{ element: HTMLElement, note: HTMLElement, value: () => string }} Rendered */

import { grouped, html, newId } from "./dom.js";

const NO_SEMICOLON = { pattern: "[^;]*", title: "A semicolon cannot be used here." };
const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
const SECRET = { type: "password", ...AS_TYPED }; // "Show" makes it a field of text
/** @type {Record<string, Record<string, string>>} */
const INPUTS = {
  text: { autocomplete: "off", ...NO_SEMICOLON },
  line: { autocomplete: "off" },
  email: { type: "email", autocomplete: "email", ...NO_SEMICOLON },
  time: { type: "time" },
  date: { type: "date" },
  name: { name: "username", autocomplete: "username", ...AS_TYPED },
  old_secret: { name: "password", autocomplete: "current-password", ...SECRET },
  new_secret: { name: "new-password", autocomplete: "new-password", ...SECRET },
};
const SLIDER_STEPS = 100; // at least
const UNBOUNDED = 1e8; // a limit that is not worth showing

/** @param {string} kind that of a field or of a prompt */
export const isSecret = (kind) => kind.endsWith("secret");

/** @type {(field: Field) => Rendered} */
export function renderField(field) {
  const id = newId();
  const label = html("label", { for: id }, field.label);
  const note = html("small", { id: newId() }, field.note);
  const shared = { id, "aria-describedby": note.id };
  const kinds = { amount, choice, switch: toggle };
  const make = field.kind in kinds ? kinds[/** @type {keyof kinds} */ (field.kind)] : text;
  const { inputs, value } = make(field, shared, note);
  const element = html("div", { class: `field ${field.kind}` }, label, ...inputs, note);
  return { element, note, value };
}

/**
 * @typedef {(field: Field, shared: Record<string, string>, note: HTMLElement) =>
 *   { inputs: Element[], value: () => string }} Maker
 */

/** @type {Maker} */
function text({ kind, label, value, optional, fixed }, shared) {
  const state = { value, required: !optional, readonly: fixed };
  const input = html("input", { ...shared, ...INPUTS[kind], ...state });
  // 10:30 could be in the evening, as 09:30 could not.
  const time = () => input.value.replace(/^1[01]:\d\d$/, "$&am");
  if (kind === "time") return { inputs: [optional ? clearable(input, label) : input], value: time };
  if (kind !== "new_secret") return { inputs: [input], value: () => input.value };
  const show = html("button", { type: "button", "aria-pressed": "false" }, "Show");
  show.addEventListener("click", () => {
    input.type = input.type === "password" ? "text" : "password";
    show.setAttribute("aria-pressed", `${input.type === "text"}`);
  });
  return { inputs: [html("div", { class: "inline" }, input, show)], value: () => input.value };
}

/**
 * A phone's picker of times has no way to pick none.
 * @type {(input: HTMLInputElement, label: string) => Element}
 */
function clearable(input, label) {
  const clear = html("button", { type: "button", "aria-label": `Clear: ${label}` }, "×");
  clear.addEventListener("click", () => {
    input.value = "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return html("div", { class: "inline" }, input, clear);
}

/** @type {Maker} */
function toggle({ value }, shared) {
  const input = html("input", { ...shared, type: "checkbox", checked: value === "on" });
  return { inputs: [input], value: () => (input.checked ? "on" : "off") };
}

/** @type {Maker} */
function choice({ value, options, note: usual }, shared, note) {
  const select = html(
    "select",
    shared,
    ...options.map(([v, label]) => html("option", { value: v, selected: v === value }, label)),
  );
  const explain = () => {
    note.textContent = options[select.selectedIndex]?.[2] || usual;
  };
  select.addEventListener("change", () => options.some((option) => option[2]) && explain());
  explain();
  return { inputs: [select], value: () => select.value };
}

/** @type {Maker} */
function amount({ label, value, options, limits, reach }, shared) {
  const [unit, least, most] = limits ?? ["", 0, 0];
  const end = reach ?? most;
  const step = 10 ** Math.max(0, Math.floor(Math.log10((end - least) / SLIDER_STEPS)));
  const range = { min: Math.floor(least / step) * step, max: Math.ceil(end / step) * step, step };
  const slider = html("input", { type: "range", "aria-label": label, ...range, value });
  // It is not of the type "number", so that the server can read "1,500" or "2k" as it would a line.
  const typed = { inputmode: "numeric", autocomplete: "off", required: true, ...NO_SEMICOLON };
  const input = html("input", { ...shared, ...typed, value });
  const sign = unit === "%" ? unit : "";
  /** @param {string | number} amount */
  const set = (amount) => {
    input.value = `${amount}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  slider.addEventListener("input", () => set(Math.max(least, Math.min(end, slider.valueAsNumber))));
  input.addEventListener("input", () => {
    slider.value = input.value.replace(/\D/g, "") || "0";
  });
  input.addEventListener("focus", () => input.select());
  const marks = options.map(([amount, name]) => {
    const figure = html("small", {}, `${grouped(Number(amount))}${sign}`);
    const mark = html("button", { type: "button" }, name, " ", figure);
    mark.addEventListener("click", () => set(amount));
    return mark;
  });
  const span = most < UNBOUNDED ? `to ${grouped(most)}` : "or more";
  const allowed = `${grouped(least)} ${span}${sign || ` ${unit}`}`;
  const shownLimits = html("small", { class: "limits", id: newId() }, allowed);
  input.setAttribute("aria-describedby", `${shownLimits.id} ${shared["aria-describedby"]}`);
  // Only a plain number is checked here. The server reads any other, and says what is wrong.
  input.addEventListener("input", () => {
    const amount = Number(input.value.match(/^\s*(-?\d+)\s*%?\s*$/)?.[1]);
    input.setCustomValidity(amount < least || amount > most ? `${label}: ${allowed}.` : "");
  });
  const figure = html("span", { class: sign ? "figure percent" : "figure" }, input, sign);
  return {
    inputs: [
      slider,
      figure,
      shownLimits,
      ...(marks.length ? [html("div", { class: "buttons" }, ...marks)] : []),
    ],
    value: () => input.value.replace("%", "").trim(),
  };
}
