// Time since a run began, so that two runs from different days can share an axis.

/** @import { Span } from "../types.js" */
/** @import { Placement } from "./scale.js" */
import { MIN_WINDOW_MS } from "./scale.js";
import { firstIndex } from "./spans.js";
import { roundStep } from "./ticks.js";

/** A clock that starts with the run and stands still in `gaps`. @param {Span} run @param {Span[]} gaps in order */
export function stopwatch({ start_ms }, gaps) {
  const skippedMs = [0];
  for (const gap of gaps) skippedMs.push(skippedMs[skippedMs.length - 1] + gap.end_ms - gap.start_ms);
  return (/** @type {number} */ ms) => {
    const passed = firstIndex(gaps.length, (index) => gaps[index].end_ms > ms);
    return Math.min(ms, gaps[passed]?.start_ms ?? ms) - start_ms - skippedMs[passed];
  };
}

/**
 * Lays runs over one width, so that a minute is as wide in each.
 * @param {{ run: Span, elapsed: (ms: number) => number }[]} runs
 * @param {number} widthPx
 * @param {number} spacingPx of ticks
 */
export function sharedScale(runs, widthPx, spacingPx) {
  const lengthMs = Math.max(MIN_WINDOW_MS, ...runs.map(({ run, elapsed }) => elapsed(run.end_ms)));
  const msPerPx = lengthMs / widthPx;
  const stepMs = roundStep(msPerPx * spacingPx);
  return {
    ticks: Array.from({ length: Math.floor(lengthMs / stepMs) + 1 }, (_, index) => ({
      ms: index * stepMs,
      xPx: (index * stepMs) / msPerPx,
    })),
    /** @type {Placement[]} */
    projections: runs.map(({ run, elapsed }) => ({
      fromMs: run.start_ms,
      toMs: run.end_ms,
      widthPx,
      x: (ms) => elapsed(ms) / msPerPx,
    })),
  };
}
