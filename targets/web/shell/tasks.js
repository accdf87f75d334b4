// Long work: one piece at a time, with progress and Cancel.

/** @import { Problem, Progress, Task } from "./types.js" */
import { button, fill, h } from "../view/common/dom.js";
import { dotted } from "../view/common/format.js";
import { t } from "../view/common/i18n.js";
import { fileSize } from "./sizes.js";

/** Quicker work would only make the dialog flash. */
const SHOW_AFTER_MS = 250;

/** @param {() => void} cancel */
function progressDialog(cancel) {
  const title = h("h2", { id: "task-title" }, t("shell.task.working"));
  const bar = h("progress", { "aria-labelledby": "task-title" });
  const amounts = h("p");
  const foot = h("div", { class: "controls" }, amounts, button(t("shell.task.cancel"), cancel));
  const element = h("dialog", { class: "task", "aria-labelledby": "task-title", oncancel: cancel }, title, bar, foot);

  /** @param {Progress} progress */
  function update({ files, bytes, found }) {
    const [done, total] = bytes ?? files ?? [0, 0];
    // What follows the last byte takes a time that nothing measures.
    if (done < total) bar.value = done / total;
    else bar.removeAttribute("value");
    fill(title, t(!bytes ? "shell.task.listing" : done < total ? "shell.task.reading" : "shell.task.analysing"));
    fill(amounts, dotted(
      found !== undefined && t("shell.task.found", { count: found }),
      files && t("shell.task.files", { done: files[0], count: files[1] }),
      bytes && t("shell.task.bytes", { done: fileSize(done), total: fileSize(total) }),
    ));
  }

  return { element, update };
}

/** @param {ReturnType<typeof import("./notices.js").createNotices>} notices */
export function createTasks(notices) {
  let running = new AbortController();

  return {
    cancel: () => running.abort(),

    /**
     * Cancels whatever ran before. Problems and a failure become notices.
     * @param {(task: Task) => Promise<void>} work
     */
    async run(work) {
      running.abort();
      const own = (running = new AbortController());
      const { signal } = own;
      const dialog = progressDialog(() => own.abort());
      const timer = setTimeout(() => document.body.appendChild(dialog.element).showModal(), SHOW_AFTER_MS);
      /** @type {Map<string, Problem>} */
      const problems = new Map();
      try {
        await work({ signal, progress: dialog.update, problem: (problem) => problems.set(problem.subject, problem) });
        notices.explain("hint", [...problems.values()]);
      } catch (error) {
        if (!signal.aborted) notices.explain("error", [...new Set([error, ...problems.values()])]);
      } finally {
        clearTimeout(timer);
        dialog.element.close();
        dialog.element.remove();
      }
    },
  };
}
