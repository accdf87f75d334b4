// The numbers that every table of the overview ends with.

/** @import { Column } from "../common/table.js" */
/** @import { Sum } from "../report/sums.js" */
import { t } from "../common/i18n.js";
import { callsColumn, costColumn, tokenColumn } from "../report/columns.js";
import { MEASURES } from "../report/model.js";

/** @param {readonly typeof MEASURES[number][]} measures @returns {Column<{ sum: Sum }>[]} */
export function usageColumns(measures = MEASURES) {
  return [
    { ...callsColumn(), definition: t("define.calls") },
    ...measures.map((measure) => ({ ...tokenColumn(measure), definition: t(`define.${measure}`) })),
    { ...costColumn(), definition: t("define.cost") },
  ].map((column) => (column.key === "processed" ? { ...column, phone: true } : column));
}
