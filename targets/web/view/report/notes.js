// The foot of the report: where its prices come from, what it cannot know, and what private text it holds.

/** @import { Model } from "./model.js" */
import { h } from "../common/dom.js";
import { calendarDate, list, money } from "../common/format.js";
import { t } from "../common/i18n.js";

/** @param {Model} model */
export function priceNotes({ detail: { prices } }) {
  const { provisional_models: provisional, standard_rate_models: standard } = prices;
  return [
    t("notes.prices", { date: calendarDate(prices.date) }),
    prices.custom && t("notes.custom_prices"),
    provisional.length > 0 && t("notes.provisional", { models: list(provisional) }),
    standard.length > 0 && t("notes.standard_rate", { models: list(standard) }),
  ];
}

/** @param {Model} model */
function costNotes(model) {
  const { detail, report } = model;
  const unpriced = report.quality.unpriced_models.map((name) => name || t("model.unknown"));
  return [
    ...priceNotes(model),
    unpriced.length > 0 && t("notes.unpriced", { models: list(unpriced) }),
    t("notes.unlogged"),
    detail.logged_cost_micro_usd !== null && t("notes.logged", { cost: money(detail.logged_cost_micro_usd) }),
    detail.inherited_calls > 0 &&
      t("notes.inherited", { count: detail.inherited_calls, cost: money(detail.inherited_micro_usd) }),
  ];
}

/** @param {Model} model */
function sharingNotes({ detail: { display }, report: { sessions } }) {
  if (display.redacted) return [t("notes.redacted")];
  // The command is for pasting into a shell, so an id goes in only if it is plainly one.
  const byId = !display.sample && sessions.length === 1 && /^\w[\w-]*$/.test(sessions[0].id);
  const command = `session-analyzer report ${byId ? sessions[0].id : t("notes.this_file")} --redact`;
  return [display.sample && t("notes.sample"), t("notes.private"), t("notes.redact"), h("code", {}, command)];
}

/** @param {Model} model */
export function notes(model) {
  /** @param {string} title @param {import("../common/dom.js").Child[]} lines */
  const column = (title, lines) =>
    h(
      "div",
      {},
      h("h2", {}, title),
      lines.map((line) => line && h("p", {}, line)),
    );
  return h(
    "footer",
    { id: "notes" },
    column(t("notes.cost_title"), costNotes(model)),
    column(t("notes.sharing_title"), sharingNotes(model)),
    h("p", { class: "colophon" }, t("notes.colophon")),
  );
}
