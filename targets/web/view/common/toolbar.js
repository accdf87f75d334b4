// The controls at the top of every page: language and theme.

/** @import { Child } from "./dom.js" */
import { h, select } from "./dom.js";
import { language, languages, t } from "./i18n.js";
import { recall, remember } from "./storage.js";

const THEMES = ["system", "light", "dark"];

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") || "system";
}

/** @param {() => void} redraw draws the page again, in the language just chosen @param {Child[]} controls */
export function toolbar(redraw, controls) {
  const switcher = select(t("toolbar.language"), languages(), language(), (tag) => {
    remember("language", tag);
    redraw();
    document.getElementById("language")?.focus();
  });
  switcher.id = "language";
  const themes = THEMES.map((theme) => [theme, t(`theme.${theme}`)]);
  const theme = select(t("toolbar.theme"), themes, recall("theme"), (choice) => {
    remember("theme", choice);
    applyTheme();
  });
  return h("div", { class: "toolbar controls" }, switcher, theme, controls);
}
