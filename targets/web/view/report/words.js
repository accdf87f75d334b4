// Phrases that several parts of the report share.

/** @import { Model } from "./model.js" */
import { clock, day, duration, moment } from "../common/format.js";
import { t } from "../common/i18n.js";

/** As Claude Code shows it: Bash(make test). @param {string} tool @param {string} label */
export function toolText(tool, label) {
  return label ? `${tool}(${label})` : tool;
}

/** @param {{ waiting_for: string, tool: string, label: string }} wait */
export function waitText({ waiting_for, tool, label }) {
  return t(`wait.${waiting_for}`, { tool: toolText(tool, label) });
}

/** @param {import("../types.js").Span} gap an idle gap, or a shorter wait for a person */
export function gapText(gap) {
  return t("waiting_for" in gap ? "axis.idle" : "axis.pause", { duration: duration(gap.end_ms - gap.start_ms) });
}

/**
 * Where in the transcripts something stands, or "".
 * @param {Model} model
 * @param {{ file: number, line: number }} place
 */
export function placeText({ detail }, { file, line }) {
  return file < 0 ? "" : `${detail.files[file]}:${line}`;
}

/** Times of day, with the date if the session has more than one. @param {Model} model */
export function timeUnit({ detail }) {
  const oneDay = day(detail.start_ms) === day(detail.end_ms);
  return {
    short: (/** @type {number} */ ms) => (oneDay ? clock(ms) : `${day(ms)} ${clock(ms, 60000)}`),
    exact: moment,
  };
}
