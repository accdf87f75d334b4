// Headline numbers, and the notes that stand beside them.

/** @import { Child } from "../common/dom.js" */
/** @import { Overview, Report } from "../types.js" */
import { term } from "../common/definition.js";
import { h } from "../common/dom.js";
import { compact, list, money } from "../common/format.js";
import { t } from "../common/i18n.js";

/** @param {string} value */
export function exactly(value) {
  return t("define.exact", { value });
}

/** @param {string} name @param {Child | Child[]} label @param {Child[]} values @param {Child[]} notes */
export function figure(name, label, values, ...notes) {
  const parts = [h("dt", {}, label), h("dd", { class: "value" }, values), h("dd", { class: "note" }, notes)];
  return h("div", { id: `figure-${name}` }, parts);
}

/** @param {Report["quality"]} quality */
export function unpricedNote({ unpriced_models }) {
  return t("notes.unpriced", { models: list(unpriced_models.map((model) => model || t("model.unknown"))) });
}

/**
 * Notes on what the transcripts lack, each to stand beside the number that it weakens.
 * @param {Report | Overview} result @param {(note: string) => string} [attribute] says whose note it is
 */
export function caveats(result, attribute = (note) => note) {
  const { quality, totals } = result;
  const { unlogged_output_tokens, inherited_calls, inherited_micro_usd } =
    result.kind === "report"
      ? result.detail
      : { unlogged_output_tokens: 0, inherited_calls: 0, inherited_micro_usd: 0 };
  /** @param {string} kind @param {number} count @param {Child[]} lines */
  const caveat = (kind, count, ...lines) =>
    count > 0 && term(attribute(t(`caveat.${kind}`, { count })), t(`caveat.${kind}`, { count }), lines, "caveat");
  const estimate = unlogged_output_tokens > 0 && t("define.unlogged", { tokens: compact(unlogged_output_tokens) });
  const inherited = t("notes.inherited", { count: inherited_calls, cost: money(inherited_micro_usd) });
  return {
    unfinished: caveat("unfinished", quality.unfinished_calls, t("define.unfinished"), estimate),
    unpriced: caveat("unpriced", totals.unpriced_calls, unpricedNote(quality)),
    inherited: caveat("inherited", inherited_calls, inherited),
    missing: caveat("missing", quality.missing_transcripts, t("define.missing")),
    skipped: caveat("skipped", quality.skipped_lines, t("define.skipped")),
  };
}
