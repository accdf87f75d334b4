// The chip that shows that a range is selected, and clears it.

import { button, fill, h } from "../common/dom.js";
import { clock, dotted, duration } from "../common/format.js";
import { t } from "../common/i18n.js";

/** @param {import("./state.js").State} state */
export function rangeChip(state) {
  const chip = button("", () => state.setRange(null), { class: "chip", title: t("range.clear") });
  state.store.watch(["range"], () => {
    const range = state.range();
    chip.hidden = !range;
    if (!range) return;
    const text = dotted(`${clock(range[0])}–${clock(range[1])}`, duration(range[1] - range[0]));
    chip.ariaLabel = dotted(text, t("range.clear"));
    fill(chip, text, h("b", {}, "×"));
  });
  return chip;
}
