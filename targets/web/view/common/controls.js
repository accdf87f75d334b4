// Controls that show one value of the store and change it.

/** @import { Store } from "./store.js" */
import { button, h, select } from "./dom.js";

/**
 * @param {Store} store @param {string} name @param {string} label
 * @param {string[][]} options pairs of value and text
 * @param {string} usual the default value
 */
export function choice(store, name, label, options, usual = options[0][0]) {
  const values = [usual, ...options.map(([value]) => value)];
  const control = select(label, options, "", (value) => store.set({ [name]: value === usual ? "" : value }));
  store.watch([name], () => (control.value = chosen(store, name, values)));
  return control;
}

/**
 * The store's value if it is one of `values`, else the first: anyone can edit a URL.
 * @template {string} Value
 * @param {Store} store @param {string} name @param {readonly Value[]} values
 */
export function chosen(store, name, values) {
  return values.find((value) => value === store.get(name)) ?? values[0];
}

/** @param {Store} store @param {string} name @param {string} label @param {string} hint */
export function toggle(store, name, label, hint) {
  const control = button(label, () => store.set({ [name]: store.get(name) ? "" : "1" }), { title: hint });
  store.watch([name], () => control.setAttribute("aria-pressed", String(store.get(name) !== "")));
  return control;
}

/** @param {string} label @param {string} placeholder @param {(query: string) => void} search */
export function searchBox(label, placeholder, search) {
  return h("input", {
    type: "search",
    "aria-label": label,
    placeholder,
    oninput: (event) => search(event.target.value),
  });
}
