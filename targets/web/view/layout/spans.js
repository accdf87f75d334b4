// Stretches of time as flat lists, in order and without overlap: start, end, start, end…

/**
 * The first index below `count` that passes `test`, given that all later ones do.
 * @param {number} count
 * @param {(index: number) => boolean} test
 */
export function firstIndex(count, test) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @param {number[]} spans */
export function totalMs(spans) {
  return spans.reduce((sum, ms, index) => (index % 2 ? sum + ms : sum - ms), 0);
}

/** The time that is in both. @param {number[]} a @param {number[]} b */
export function intersect(a, b) {
  const common = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const [start, end] = [Math.max(a[i], b[j]), Math.min(a[i + 1], b[j + 1])];
    if (start < end) common.push(start, end);
    if (a[i + 1] < b[j + 1]) i += 2;
    else j += 2;
  }
  return common;
}

/** The time that is in any. @param {number[][]} lists */
export function union(lists) {
  const pairs = lists.flatMap((spans) => spans.flatMap((ms, index) => (index % 2 ? [] : [[ms, spans[index + 1]]])));
  /** @type {number[]} */
  const merged = [];
  for (const [start, end] of pairs.sort((a, b) => a[0] - b[0])) {
    const last = merged.length - 1;
    if (start <= merged[last]) merged[last] = Math.max(merged[last], end);
    else merged.push(start, end);
  }
  return merged;
}

/** Whether any span touches `fromMs` to `toMs`. @param {number[]} spans @param {number} fromMs @param {number} toMs */
export function touches(spans, fromMs, toMs) {
  return spans[2 * firstIndex(spans.length / 2, (index) => spans[2 * index + 1] >= fromMs)] <= toMs;
}

/**
 * The visible spans as pairs of x and width. Slivers that start within two pixels share one box of their summed width,
 * so that a dense lane costs no more than its pixels and still shows the right amount of ink.
 * @param {number[]} spans @param {import("./scale.js").Placement} projection
 */
export function boxes(spans, { fromMs, toMs, widthPx, x }, minWidthPx = 0) {
  /** @type {[number, number][]} */
  const found = [];
  const first = firstIndex(spans.length / 2, (index) => spans[2 * index + 1] >= fromMs);
  for (let index = 2 * first; index < spans.length && spans[index] <= toMs; index += 2) {
    const left = Math.max(0, x(spans[index]));
    const width = Math.min(widthPx, x(spans[index + 1])) - left;
    const last = found.at(-1);
    if (last && left - last[0] < 2 && width < 2) last[1] += width;
    else found.push([left, width]);
  }
  return found.map(([left, width]) => [Math.min(left, widthPx - minWidthPx), Math.max(width, minWidthPx)]);
}
