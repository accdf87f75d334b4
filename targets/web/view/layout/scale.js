// From time to pixels, in two steps. A scale lays the session out on 0..1 with its idle gaps collapsed.
// A projection spreads a window of that over a width.

/** @import { Span } from "../types.js" */
import { firstIndex } from "./spans.js";

/** A collapsed gap's length, and the most that all of them may take, as shares of the active time. */
const BREAK_SHARE = 0.03;
const ALL_BREAKS_SHARE = 0.25;
/** A wait is collapsed when it takes this share of the active time, and is no mere breath. */
const PAUSE_SHARE = 0.2;
const MIN_PAUSE_MS = 120000;
/** Transcripts are stamped to the millisecond, but nothing in them is much shorter than a second. */
export const MIN_WINDOW_MS = 1000;

/** @typedef {[number, number]} Range from and to, in epoch milliseconds */
/** @typedef {ReturnType<typeof createScale>} Scale */
/** @typedef {ReturnType<typeof project>} Projection */
/** @typedef {Pick<Projection, "fromMs" | "toMs" | "widthPx" | "x">} Placement all that drawing a row needs */

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number[]} from @param {number[]} to @param {number} value */
function interpolate(from, to, value) {
  const index = clamp(
    firstIndex(from.length, (each) => from[each] > value),
    1,
    from.length - 1,
  );
  const length = from[index] - from[index - 1];
  return length ? to[index - 1] + ((value - from[index - 1]) / length) * (to[index] - to[index - 1]) : to[index];
}

/**
 * The idle gaps, and any wait too short to be idle but long enough to squeeze the work into a corner.
 * @param {Span[]} idle @param {number[]} waits spans in which nothing ran @param {number} activeMs
 */
export function gapsToCollapse(idle, waits, activeMs) {
  const pauses = waits
    .flatMap((start_ms, index) => (index % 2 ? [] : [{ start_ms, end_ms: waits[index + 1] }]))
    .filter(
      ({ start_ms, end_ms }) =>
        end_ms - start_ms >= Math.max(MIN_PAUSE_MS, activeMs * PAUSE_SHARE) &&
        !idle.some((gap) => gap.start_ms < end_ms && start_ms < gap.end_ms),
    );
  return [...idle, ...pauses].sort((a, b) => a.start_ms - b.start_ms);
}

/** @param {number} startMs @param {number} lastMs @param {Span[]} gaps to collapse, in order */
export function createScale(startMs, lastMs, gaps) {
  const endMs = Math.max(lastMs, startMs + MIN_WINDOW_MS);
  const activeMs = gaps.reduce((left, gap) => left - (gap.end_ms - gap.start_ms), endMs - startMs);
  const breakMs = Math.max(1, activeMs * Math.min(BREAK_SHARE, ALL_BREAKS_SHARE / gaps.length));

  const times = [startMs, ...gaps.flatMap((gap) => [gap.start_ms, gap.end_ms]), endMs];
  const lengths = [0];
  for (let index = 1; index < times.length; index++) {
    const ms = times[index] - times[index - 1];
    lengths.push(lengths[index - 1] + (index % 2 ? ms : Math.min(ms, breakMs)));
  }
  const lengthMs = lengths[lengths.length - 1];
  const positions = lengths.map((ms) => ms / lengthMs);
  return {
    startMs,
    endMs,
    lengthMs,
    /** The spans that keep their true proportions. */
    active: times,
    position: (/** @type {number} */ ms) => interpolate(times, positions, ms),
    time: (/** @type {number} */ position) => interpolate(positions, times, position),
  };
}

/** @param {Scale} scale @param {Range} window @param {number} widthPx */
export function project(scale, [fromMs, toMs], widthPx) {
  const left = scale.position(fromMs);
  const length = scale.position(toMs) - left;
  return {
    fromMs,
    toMs,
    widthPx,
    /** Outside the gaps. */
    msPerPx: (length * scale.lengthMs) / widthPx,
    x: (/** @type {number} */ ms) => ((scale.position(ms) - left) / length) * widthPx,
    time: (/** @type {number} */ xPx) => scale.time(left + (xPx / widthPx) * length),
  };
}

/**
 * The window of this length nearest to `left` that the session allows.
 * @param {Scale} scale
 * @param {number} left
 * @param {number} length
 * @returns {Range}
 */
function windowAt(scale, left, length) {
  const start = clamp(left, 0, 1 - length);
  return [Math.round(scale.time(start)), Math.round(scale.time(start + length))];
}

/**
 * Magnifies by `factor`, keeping still the moment at `anchor`, a share of the width.
 * @param {Scale} scale @param {Range} window @param {number} factor
 */
export function zoom(scale, [fromMs, toMs], factor, anchor = 0.5) {
  const left = scale.position(fromMs);
  const length = scale.position(toMs) - left;
  const next = clamp(length / factor, Math.min(1, MIN_WINDOW_MS / scale.lengthMs), 1);
  return windowAt(scale, left + (length - next) * anchor, next);
}

/** @param {Scale} scale @param {Range} window @param {number} widths how far, in widths of the window */
export function pan(scale, [fromMs, toMs], widths) {
  const left = scale.position(fromMs);
  const length = scale.position(toMs) - left;
  return windowAt(scale, left + length * widths, length);
}

/** A window that shows `range` with a margin on both sides. @param {Scale} scale @param {Range} range */
export function fit(scale, range) {
  return zoom(scale, range, 1 / 1.1);
}
