// The picker's script: this machine's sessions, as `session-analyzer serve` finds them.

/** @import { Problem, Session } from "../shell/types.js" */
import { fetchSessions, requestInAddress, server } from "../picker/server.js";
import { createApp } from "../shell/app.js";
import { createSessionList } from "../shell/session-list.js";
import { button, embedded, fill, h } from "../view/common/dom.js";
import { list as listOf } from "../view/common/format.js";
import { t } from "../view/common/i18n.js";

/** @type {{ roots: string[], language: string, zone: string }} */
const settings = embedded("settings");
const app = createApp({ source: server, display: settings, home, arrived });
const list = createSessionList(app.open, server.address);
const advice = h("div");

/** @type {Session[] | null} null until the first whole list has come */
let sessions = null;
let listing = new AbortController();

function drawAdvice() {
  fill(advice, sessions?.length === 0 && h("div", { class: "empty" },
    h("h2", {}, t("picker.empty", { roots: listOf(settings.roots) })),
    h("p", {}, t("picker.empty_root")),
    h("code", {}, "session-analyzer serve --root DIR"),
    h("p", {}, t("picker.empty_demo")),
    h("code", {}, "session-analyzer demo"),
  ));
}

function home() {
  const again = button(t("picker.refresh"), () => {
    app.notices.clear();
    refresh();
  });
  drawAdvice();
  return [list.draw(h("span", { class: "place" }, settings.roots.join(", ")), h("div", { class: "controls" }, again)), advice];
}

function arrived() {
  list.focus();
  refresh();
}

/** The list stays usable meanwhile, so this is no task with a dialog. */
async function refresh() {
  listing.abort();
  const { signal } = (listing = new AbortController());
  /** @type {Problem[]} */
  const problems = [];
  const isFirst = sessions === null;
  try {
    const task = { signal, progress() {}, problem: (/** @type {Problem} */ problem) => problems.push(problem) };
    sessions = await fetchSessions(task, (recent) => isFirst && list.update(recent, false));
    if (isFirst) app.notices.explain("hint", problems);
  } catch (error) {
    if (signal.aborted) return;
    app.notices.explain("error", [error]);
  }
  list.update(sessions ?? []);
  drawAdvice();
}

list.update([], false);
app.start(requestInAddress());
