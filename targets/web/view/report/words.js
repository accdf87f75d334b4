// Phrases that several parts of the report share.

/** @import { Model } from "./model.js" */
import { clock, day, moment } from "../common/format.js";
import { t } from "../common/i18n.js";

/** @param {string} tool @param {string} label */
export function toolText(tool, label) {
  return `${tool} ${label}`.trim();
}

/** @param {{ waiting_for: string, tool: string, label: string }} wait */
export function waitText({ waiting_for, tool, label }) {
  return t(`wait.${waiting_for}`, { tool: toolText(tool, label) });
}

/** Where in the transcripts something stands, or "". @param {Model} model @param {{ file: number, line: number }} place */
export function placeText({ detail }, { file, line }) {
  return file < 0 ? "" : `${detail.files[file]}:${line}`;
}

/** Times of day, with the date if the session has more than one. @param {Model} model */
export function timeUnit({ detail }) {
  const oneDay = day(detail.start_ms) === day(detail.end_ms);
  return { short: (/** @type {number} */ ms) => (oneDay ? clock(ms) : `${day(ms)} ${clock(ms, 60000)}`), exact: moment };
}
