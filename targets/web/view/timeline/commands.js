// What the timeline can be told to do. Keys, buttons and the pointer all come here.

/** @import { Row } from "../layout/rows.js" */
/** @import { Model } from "../report/model.js" */
/** @import { State } from "../report/state.js" */
/** @import { Chart } from "./chart.js" */
/** @import { Tree } from "./tree.js" */
import { dotted } from "../common/format.js";
import { t } from "../common/i18n.js";
import { clamp, fit, pan, zoom } from "../layout/scale.js";
import { gist } from "./lane.js";

const ZOOM_STEP = 1.6;
const PAN_STEP = 0.2;

/** @typedef {ReturnType<typeof createCommands>} Commands */
/** @typedef {"push" | "gesture"} How */

/**
 * @param {Model} model
 * @param {State} state
 * @param {Tree} tree
 * @param {Chart} chart
 * @param {(text: string) => void} announce
 */
export function createCommands({ findings }, state, tree, chart, announce) {
  /** @param {number[] | null | undefined} spans */
  function fitSpans(spans) {
    if (spans?.length) state.setWindow(fit(state.scale(), [spans[0], spans[spans.length - 1]]));
  }

  /** @param {Row} row */
  function describe({ node, folded }) {
    const contents = tree.contents(node);
    return dotted(contents.name, gist(contents), node.children.length > 0 && t(folded ? "row.folded" : "row.unfolded"));
  }

  /** @param {number} index */
  function fold(index) {
    const row = tree.rows()[index];
    if (!row?.node.children.length) return;
    tree.toggle(row);
    chart.draw();
    announce(describe(tree.rows()[index]));
  }

  /** Shows an actor's details, or folds a group. @param {number} index */
  function open(index) {
    const { actor } = tree.contents(tree.rows()[index].node);
    if (actor) state.select(actor);
    else fold(index);
  }

  /** @param {number} index */
  function fitRow(index) {
    const row = tree.rows()[index];
    fitSpans(row && tree.contents(row.node).runs);
  }

  function fitSelection() {
    const finding = state.finding();
    const spans = state.range() ?? state.actor()?.runs ?? (finding && [finding.start_ms, finding.end_ms]);
    if (spans) fitSpans(spans);
    else fitRow(chart.cursor());
  }

  return {
    fold,
    open,
    fitRow,
    fitSelection,
    fitAll: () => state.setWindow(null),
    selectWindow: () => state.setRange(state.window()),
    /** @param {number} steps in for positive @param {How} how */
    zoom: (steps, how = "push") => state.setWindow(zoom(state.scale(), state.window(), ZOOM_STEP ** steps), how),
    /** @param {number} steps later for positive @param {How} how */
    pan: (steps, how = "push") => state.setWindow(pan(state.scale(), state.window(), PAN_STEP * steps), how),

    /** @param {number} steps down for positive */
    moveCursor(steps) {
      const from = chart.cursor() >= 0 ? chart.cursor() : tree.rowOf(state.actor());
      const index = clamp(from + steps, 0, tree.rows().length - 1);
      chart.setCursor(index);
      chart.scrollToRow(index);
      announce(describe(tree.rows()[index]));
    },

    enter() {
      if (!tree.rows()[chart.cursor()]) return fitSelection();
      open(chart.cursor());
      chart.scrollToRow(chart.cursor());
    },

    /** @param {number} step 1 for the next, -1 for the previous */
    stepFinding(step) {
      const from = state.finding()?.index ?? (step > 0 ? -1 : 0);
      if (findings.length > 0) state.showFinding(findings[(from + step + findings.length) % findings.length]);
    },
  };
}
