// The view's one entry point.

/** @import { Child } from "./common/dom.js" */
/** @import { Report } from "./types.js" */
import { fill } from "./common/dom.js";
import { applyZone } from "./common/format.js";
import { applyLanguage } from "./common/i18n.js";
import { createStore } from "./common/store.js";
import { applyTheme, toolbar } from "./common/toolbar.js";
import { reportPage } from "./report/page.js";

/**
 * What a page is drawn with.
 * @typedef {object} Frame
 * @property {import("./common/store.js").Store} store
 * @property {AbortSignal} signal fires when the page is taken down
 * @property {(...controls: Child[]) => HTMLElement} toolbar
 */

const PAGES = { report: reportPage };

/**
 * Draws `report` inside `element`, which must be in the document. The view's state is the URL's hash,
 * so clear that before mounting another report.
 * @param {HTMLElement} element @param {Report} report
 * @param {() => Child[]} [controls] more for the toolbar; asked for again when the language changes
 * @returns {() => void} takes the report down
 */
export function mount(element, report, controls = () => []) {
  let lifetime = new AbortController();

  function draw() {
    lifetime.abort();
    lifetime = new AbortController();
    const { signal } = lifetime;
    applyLanguage(report.detail.display.language);
    applyZone(report.detail.display.zone);
    applyTheme();
    PAGES[report.kind](element, report, {
      store: createStore(signal),
      signal,
      toolbar: (...own) => toolbar(draw, [...own, ...controls()]),
    });
  }

  draw();
  return () => {
    lifetime.abort();
    fill(element);
  };
}
