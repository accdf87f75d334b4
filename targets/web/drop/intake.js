// The ways in which files reach the drop page: a drop anywhere on it, and the two dialogs.

/** @import { Gathering } from "./gather.js" */
import { h } from "../view/common/dom.js";
import { t } from "../view/common/i18n.js";
import { fromDrop, fromInput } from "./gather.js";

/** @param {(gathering: Gathering) => void} take */
function acceptDrops(take) {
  const veil = h("div", { class: "veil", hidden: true });
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragenter", (event) => {
    veil.dataset.text = t("drop.release");
    veil.hidden = !hasFiles(event);
  });
  // The veil covers the page, so leaving it is leaving the window.
  veil.addEventListener("dragleave", () => (veil.hidden = true));
  veil.addEventListener("pointermove", () => (veil.hidden = true));
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    take(fromDrop(event.dataTransfer));
  });
  document.body.append(veil);
}

/** @param {string} id @param {string} mode the attribute that says what it takes @param {(gathering: Gathering) => void} take */
function dialogFor(id, mode, take) {
  const input = h("input", { id, type: "file", [mode]: true, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) take(fromInput([...input.files]));
    else input.dispatchEvent(new Event("cancel"));
    input.value = ""; // so that the same choice counts again
  });
  document.body.append(input);
  return input;
}

/** @param {(gathering: Gathering) => void} take @param {() => void} gotNothing */
export function createIntake(take, gotNothing) {
  acceptDrops(take);
  const files = dialogFor("files", "multiple", take);
  const folder = dialogFor("folder", "webkitdirectory", take);
  // A browser reports the choice of an empty folder as a cancelled dialog.
  folder.addEventListener("cancel", gotNothing);
  return { chooseFiles: () => files.click(), chooseFolder: () => folder.click() };
}
