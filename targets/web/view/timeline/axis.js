// The time axis, and the grid and idle gaps behind the rows.

/** @import { Projection } from "../layout/scale.js" */
/** @import { Model } from "../report/model.js" */
/** @import { State } from "../report/state.js" */
import { svg } from "../common/dom.js";
import { clock, day, duration, zoneOffsetMs } from "../common/format.js";
import { t } from "../common/i18n.js";
import { clamp } from "../layout/scale.js";
import { boxes } from "../layout/spans.js";
import { ticks, withoutOverlap } from "../layout/ticks.js";
import { overlaps } from "../report/sums.js";
import { gapText } from "../report/words.js";
import { band, textWidthPx } from "./shapes.js";

const TICK_SPACING_PX = 64;
const LABELLED_GAPS = 6;

/** @param {Model} model @param {State} state @param {Projection} projection */
export function drawAxis({ detail, gaps: allGaps }, state, projection) {
  const { x, fromMs, toMs, widthPx } = projection;
  /** Centred on `xPx`, or as near as the edges allow. @param {string} text @param {number} xPx @param {string} kind */
  function label(text, xPx, kind) {
    const width = textWidthPx(text) + 5;
    return { text, kind, widthPx: width, leftPx: clamp(xPx - width / 2, 0, widthPx - width - 0.5) };
  }

  const { stepMs, times } = ticks(state.scale().active, projection, TICK_SPACING_PX, zoneOffsetMs);
  const manyDays = day(detail.start_ms) !== day(detail.end_ms);
  const tickLabels = times.map((ms, index) => {
    const newDay = manyDays && (index === 0 || day(times[index - 1]) !== day(ms));
    return { ...label(newDay ? `${day(ms)} ${clock(ms, stepMs)}` : clock(ms, stepMs), x(ms), "tick"), newDay };
  });

  const gaps = allGaps.filter((gap) => overlaps(gap, [fromMs, toMs]));
  const gapLabels = gaps
    .toSorted((a, b) => b.end_ms - b.start_ms - (a.end_ms - a.start_ms))
    .slice(0, LABELLED_GAPS)
    .map((gap) => {
      const middlePx = (x(Math.max(fromMs, gap.start_ms)) + x(Math.min(toMs, gap.end_ms))) / 2;
      return label(gapText(gap), middlePx, "gap");
    });

  const finding = state.finding();
  const whatIfMs = finding?.what_if_end_ms ?? -1;
  const whatIf =
    finding && whatIfMs >= fromMs && whatIfMs <= toMs
      ? [label(t("axis.what_if", { duration: duration(finding.saving_ms) }), x(whatIfMs), "what-if")]
      : [];

  const byPriority = [...whatIf, ...tickLabels.filter(({ newDay }) => newDay), ...gapLabels, ...tickLabels];
  const gapBoxes = boxes(
    gaps.flatMap((gap) => [gap.start_ms, gap.end_ms]),
    projection,
    1,
  );
  return {
    labels: withoutOverlap(byPriority, widthPx).map(({ text, kind, leftPx, widthPx: width }) =>
      svg("text", { class: kind, x: leftPx + width / 2, y: 14, "text-anchor": "middle" }, text),
    ),
    /** One unit high, to be stretched. */
    backdrop: () => [
      band(
        "grid",
        times.map((ms) => [Math.floor(x(ms)), 1]),
        0,
        1,
      ),
      band("gap", gapBoxes, 0, 1),
    ],
  };
}
