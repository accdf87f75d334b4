// The report's state, as types. In the URL, times are milliseconds from the start and findings count from 1.

/** @import { Frame } from "../mount.js" */
/** @import { Range } from "../layout/scale.js" */
/** @import { Actor, Finding, Model } from "./model.js" */
import { clamp, createScale, fit, zoom } from "../layout/scale.js";

/** @typedef {ReturnType<typeof createState>} State */

/** The track in which a finding is plainest. @type {Record<string, string>} */
const EVIDENCE_TRACKS = { context_churn: "cache_read", cache_rebuild: "new_input", heavy_result: "new_input" };

/** @param {Model} model @param {Frame} frame */
export function createState({ detail, actors, findings, gaps }, { store, signal }) {
  const collapsedScale = createScale(detail.start_ms, detail.end_ms, gaps);
  const trueScale = createScale(detail.start_ms, detail.end_ms, []);
  const { startMs, endMs } = trueScale;
  const scale = () => (store.get("true-scale") ? trueScale : collapsedScale);
  const events = new EventTarget();
  /** @type {Actor[]} */
  let hovered = [];

  /** @param {string} text @returns {Range | null} */
  function parse(text) {
    const match = /^(\d+)-(\d+)$/.exec(text);
    if (!match) return null;
    const [from, to] = match.slice(1).map((offset) => clamp(startMs + Number(offset), startMs, endMs));
    return from < to ? [from, to] : null;
  }

  /** @param {Range | null} range */
  function print(range) {
    return range?.map((ms) => Math.round(clamp(ms, startMs, endMs) - startMs)).join("-") ?? "";
  }

  /** @param {Range | null} window */
  function printWindow(window) {
    return window && (window[0] > startMs || window[1] < endMs) ? print(window) : "";
  }

  /**
   * Zooms to `range`, and brings the timeline on screen with these actors' rows.
   * @param {Range} range
   * @param {Actor[]} shown
   * @param {Record<string, string>} changes
   */
  function visit(range, shown, changes) {
    store.set({ view: printWindow(fit(scale(), range)), filter: "", ...changes }, "push");
    events.dispatchEvent(new CustomEvent("visit", { detail: shown }));
  }

  return {
    store,
    signal,
    scale,
    /** @returns {Range} */
    window() {
      const window = parse(store.get("view"));
      return window ? zoom(scale(), window, 1) : [startMs, endMs];
    },
    range: () => parse(store.get("range")),
    /** @returns {Actor | undefined} */
    actor: () => actors[parseInt(store.get("actor"))],
    /** @returns {Finding | undefined} */
    finding: () => findings[parseInt(store.get("finding")) - 1],
    hovered: () => hovered,

    /** @param {Range | null} window @param {"push" | "gesture"} how */
    setWindow: (window, how = "push") => store.set({ view: printWindow(window) }, how),
    /** @param {Range | null} range */
    setRange: (range) => store.set({ range: print(range) }),
    /** @param {Actor | undefined} actor */
    select: (actor) => store.set({ actor: actor ? String(actor.index) : "" }),

    /** Clears one thing at a time, the most recent kind first. */
    clear() {
      const name = ["actor", "range", "finding", "filter"].find(store.get);
      if (name) store.set({ [name]: "" });
    },

    /** @param {Actor[]} next */
    hover(next) {
      if (next.length === hovered.length && next[0] === hovered[0]) return;
      hovered = next;
      events.dispatchEvent(new Event("hover"));
    },

    /** @param {Finding} finding */
    showFinding({ start_ms, end_ms, actors: shown, index, kind }) {
      visit([start_ms, end_ms], shown, {
        finding: String(index + 1),
        actor: "",
        metric: EVIDENCE_TRACKS[kind] ?? store.get("metric"),
      });
    },
    /** Selects a stretch of time and zooms to it. @param {import("../types.js").Span} span @param {Actor[]} shown */
    showSpan({ start_ms, end_ms }, shown = []) {
      visit([start_ms, end_ms], shown, { range: print([start_ms, end_ms]), finding: "" });
    },

    /** @param {"hover" | "visit"} name @param {(actors: Actor[]) => void} listener */
    on: (name, listener) =>
      events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail)),
  };
}
