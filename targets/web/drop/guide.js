// The drop page's explanations: where the sessions are, and why nothing can leave.

import { h, section } from "../view/common/dom.js";
import { t } from "../view/common/i18n.js";

const FOLDERS = [
  ["macOS", "~/.claude/projects", "mac"],
  ["Linux", "~/.claude/projects", "linux"],
  ["Windows", "%USERPROFILE%\\.claude\\projects", "windows"],
];

function finding() {
  const systems = FOLDERS.map(([system, folder, key]) =>
    h("div", {}, h("dt", {}, system), h("dd", {}, h("code", {}, folder), h("p", {}, t(`drop.guide.${key}`)))),
  );
  return section("where", t("drop.guide.where"), [], h("p", {}, t("drop.guide.hidden")), h("dl", {}, systems), h("p", {}, t("drop.guide.elsewhere")));
}

function privacy() {
  const checks = ["offline", "network", "policy"].map((check) => h("li", {}, t(`drop.guide.${check}`)));
  return section("privacy", t("drop.guide.private"), [],
    h("p", {}, t("drop.guide.forbidden")),
    h("ol", {}, checks),
    h("p", {}, t("drop.guide.upload_word")),
  );
}

export function guide() {
  return h("div", { class: "guide" }, finding(), privacy());
}
