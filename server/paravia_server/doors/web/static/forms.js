// A form fills in the command that the server described. It knows nothing of what that will do.

/** @import { Answer, Block, Part } from "messages" */

import { renderBlock } from "./blocks.js";
import { html } from "./dom.js";
import { isSecret, renderField } from "./fields.js";

/**
 * @typedef {object} Filled
 * @property {() => Answer} answer
 * @property {(blocks: Block[]) => void} show Shows a preview or a denial in the form.
 * @property {() => string} warning What must be agreed to before the form is sent, if anything.
 * @property {() => Map<string, string>} edits What has been changed, by the field's label.
 * @property {(edits: Map<string, string>) => void} edit
 * @property {() => void} reset
 * @property {string} label
 * @property {boolean} previewed It gives an order in a game.
 * @property {boolean} secret
 */

/** @type {WeakMap<Element, Filled>} */
export const forms = new WeakMap();

/** @param {Part<"form">} form */
export function renderForm({ label, parts, previewed, name, warning, stands }) {
  const fields = new Map(
    parts.flatMap((p) => (typeof p === "string" ? [] : [[p, renderField(p)]])),
  );
  const outcome = html("div", { class: previewed ? "outcome preview" : "outcome" });
  const element = html(
    "form",
    {
      "aria-label": label,
      class: fields.size > 1 ? "form several" : "form",
      "data-stands": stands,
    },
    ...[...fields.values()].map((field) => field.element),
    outcome,
    html("button", { class: "strong next" }, label),
  );

  function answer() {
    if (name) {
      const values = [...fields].map(([{ words }, field]) => [words, field.value()]);
      return { text: name, fields: Object.fromEntries(values) };
    }
    const words = parts.map((part) => {
      if (typeof part === "string") return part;
      const value = fields.get(part)?.value() ?? "";
      if (part.optional && value === part.value) return "";
      return part.words.replace("{}", () => value || part.blank);
    });
    return { text: words.filter(Boolean).join(" ") };
  }

  /** @param {Block[]} blocks */
  function show(blocks) {
    // A fact that has a field's label is about that field.
    for (const [about, , note] of blocks.flatMap((b) => (b.kind === "facts" ? b.facts : []))) {
      for (const [field, shown] of fields) if (field.label === about) shown.note.textContent = note;
    }
    outcome.replaceChildren(...blocks.filter((block) => block.kind !== "facts").map(renderBlock));
  }

  const inputs = new Map([...fields].map(([field, shown]) => [field, inputOf(shown.element)]));

  function warn() {
    const values = [...inputs.values()].map((input) => input.value);
    return warning.replace(/\{(\d)\}/g, (_, at) => values[at]);
  }

  function edits() {
    const changed = [...inputs].filter(([field, input]) => valueIn(input) !== field.value);
    return new Map(changed.map(([field, input]) => [field.label, valueIn(input)]));
  }

  /** @param {Map<string, string>} values */
  function edit(values) {
    for (const [field, input] of inputs) {
      const value = values.get(field.label);
      if (value !== undefined) put(input, value);
    }
  }

  function reset() {
    element.reset();
    for (const input of inputs.values()) input.setCustomValidity("");
    element.removeAttribute("data-edited");
  }

  const secret = [...fields.keys()].some((field) => isSecret(field.kind));
  forms.set(element, { answer, show, warning: warn, edits, edit, reset, label, previewed, secret });
  element.addEventListener("input", () => element.toggleAttribute("data-edited", true));
  return element;
}

/** @typedef {HTMLInputElement | HTMLSelectElement} Input */

/** @param {Element} field */
const inputOf = (field) => /** @type {Input} */ (field.querySelector(":is(input, select)[id]"));

/** @param {Input} input */
const valueIn = (input) =>
  "checked" in input && input.type === "checkbox" ? (input.checked ? "on" : "off") : input.value;

/**
 * Set a value as if it were typed, unless it is a choice that is no longer offered.
 * @type {(input: Input, value: string) => void}
 */
function put(input, value) {
  if ("options" in input && ![...input.options].some((option) => option.value === value)) return;
  if ("checked" in input && input.type === "checkbox") input.checked = value === "on";
  else input.value = value;
  for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind, { bubbles: true }));
}

// Return the forms of a game's orders, on any tab.
export const orderForms = () => [...document.forms].filter((form) => forms.get(form)?.previewed);
