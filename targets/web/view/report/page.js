// The report of one run, from top to bottom.

/** @import { Frame } from "../mount.js" */
/** @import { Report } from "../types.js" */
import { term } from "../common/definition.js";
import { fill, h, signButton, visible } from "../common/dom.js";
import { dotted, list, period, zoneName } from "../common/format.js";
import { t } from "../common/i18n.js";
import { timeline } from "../timeline/section.js";
import { agentsTable } from "./agents-table.js";
import { contextBill } from "./context-bill.js";
import { allFindings, topFindings } from "./findings.js";
import { helpDialog } from "./help.js";
import { createModel } from "./model.js";
import { notes } from "./notes.js";
import { panel } from "./panel.js";
import { createState } from "./state.js";
import { summary } from "./summary.js";
import { blocksTable, idleTable, promptsTable, slowestTable, toolsTable } from "./tables.js";

const NAMED_PROJECTS = 3;

/** @param {Report} report */
function titleOf({ sessions }) {
  return sessions.length === 1
    ? sessions[0].title || t("header.untitled")
    : t("header.merged", { count: sessions.length });
}

/** @param {Report} report @param {HTMLElement} toolbar */
function header(report, toolbar) {
  const { start_ms, end_ms, display } = report.detail;
  const projects = [...new Set(report.sessions.map(({ project }) => project))].filter(Boolean);
  const where = projects.length > NAMED_PROJECTS ? t("header.projects", { count: projects.length }) : list(projects);
  const when = end_ms > 0 && `${period(start_ms, end_ms)} (${zoneName(start_ms)})`;
  const labels = /** @type {const} */ (["sample", "redacted"])
    .filter((label) => display[label])
    .map((label) => term(t(`header.${label}`), t(`header.${label}`), [t(`notes.${label}`)], "tag"));
  const title = titleOf(report);
  return h("header", {}, h("div", {}, h("h1", { title }, title), h("p", {}, dotted(where, when), labels)), toolbar);
}

/**
 * Opens everything that is folded, for as long as printing lasts.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
function unfoldForPrint(element, signal) {
  addEventListener(
    "beforeprint",
    () => {
      for (const details of element.querySelectorAll("details")) {
        if (details.open) continue;
        details.open = true;
        addEventListener("afterprint", () => (details.open = false), { once: true });
      }
    },
    { signal },
  );
}

/** @param {HTMLElement} element @param {Report} report @param {Frame} frame */
export function reportPage(element, report, frame) {
  const model = createModel(report);
  const state = createState(model, frame);
  const { detail } = report;
  const help = helpDialog();
  const chart = timeline(model, state);
  const pair = (/** @type {(HTMLElement | false)[]} */ ...sections) => h("div", { class: "pair" }, sections);

  document.title = visible(dotted(titleOf(report), "session-analyzer"));
  fill(
    element,
    header(report, frame.toolbar(signButton("?", t("help.title"), () => help.showModal()))),
    h(
      "main",
      {},
      summary(model),
      topFindings(model, state),
      chart.element,
      agentsTable(model, state),
      allFindings(model, state),
      detail.context.length > 0 && contextBill(model, state),
      detail.prompts.length > 0 && promptsTable(model, state),
      model.tools.length > 0 && pair(toolsTable(model, state), slowestTable(model, state)),
      pair(blocksTable(model, state), detail.idle.length > 0 && idleTable(model, state)),
    ),
    notes(model),
    panel(model, state),
    help,
  );
  chart.start();

  unfoldForPrint(element, frame.signal);
  addEventListener(
    "keydown",
    (event) => {
      const busy =
        event.isComposing ||
        event.target instanceof HTMLInputElement ||
        document.querySelector("dialog[open], :popover-open");
      if (busy || event.ctrlKey || event.metaKey) return;
      if (event.key === "?") help.showModal();
      else if (event.key === "Escape") state.clear();
      else if (event.key === "/") chart.filter.focus();
      else return;
      event.preventDefault();
    },
    { signal: frame.signal },
  );
}
