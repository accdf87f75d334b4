import assert from "node:assert/strict";
import { test } from "node:test";
import {
  MIN_WINDOW_MS,
  createScale,
  fit,
  gapsToCollapse,
  pan,
  project,
  zoom,
} from "../../targets/web/view/layout/scale.js";
import { roundStep, ticks, withoutOverlap } from "../../targets/web/view/layout/ticks.js";

const [MINUTE, HOUR] = [60000, 3600000];
const gap = (start_ms, end_ms) => ({ start_ms, end_ms });
const near = (actual, expected, margin = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not ${expected}`);
const plain = createScale(0, 100000, []);
const broken = createScale(0, 10 * HOUR, [gap(HOUR, 9 * HOUR)]);

test("without gaps, position is proportional to time", () => {
  near(project(plain, [20000, 60000], 400).x(30000), 100);
});

test("a collapsed gap is narrow, and the work on both sides keeps its proportions", () => {
  assert.ok(broken.position(9 * HOUR) - broken.position(HOUR) < 0.03);
  near(broken.position(HOUR), 1 - broken.position(9 * HOUR));
});

test("time undoes position, inside gaps too", () => {
  for (const ms of [0, 1234, HOUR, 5 * HOUR, 9.5 * HOUR, 10 * HOUR]) near(broken.time(broken.position(ms)), ms, 0.01);
});

test("hundreds of gaps leave most of the width to the work", () => {
  const gaps = Array.from({ length: 500 }, (_, index) => gap(index * HOUR + MINUTE, (index + 1) * HOUR));
  near(createScale(0, 500 * HOUR, gaps).position(MINUTE) * 500, 0.8);
});

test("a session of no length, or of nothing but idle time, still has finite positions", () => {
  for (const scale of [createScale(5, 5, []), createScale(0, HOUR, [gap(0, HOUR)])]) {
    const { x } = project(scale, [scale.startMs, scale.endMs], 100);
    assert.deepEqual([x(scale.startMs), x(scale.endMs)], [0, 100]);
  }
});

test("a wait is collapsed only if it is long, takes a fifth of the active time and is not idle already", () => {
  assert.deepEqual(gapsToCollapse([], [0, 4 * MINUTE], 20 * MINUTE), [gap(0, 4 * MINUTE)]);
  assert.deepEqual(gapsToCollapse([], [0, 4 * MINUTE], 21 * MINUTE), []);
  assert.deepEqual(gapsToCollapse([], [0, MINUTE], 2 * MINUTE), []);
  assert.deepEqual(gapsToCollapse([gap(5, HOUR)], [0, HOUR], MINUTE), [gap(5, HOUR)]);
});

test("zooming keeps the moment under the anchor still", () => {
  assert.deepEqual(zoom(plain, [0, 100000], 2, 0.2), [10000, 60000]);
});

test("zoom is clamped at both ends", () => {
  assert.deepEqual(zoom(plain, [40000, 50000], 0.001), [0, 100000]);
  const [from, to] = zoom(plain, [40000, 50000], 1e9);
  assert.equal(to - from, MIN_WINDOW_MS);
});

test("panning stops at the ends and keeps the window's length", () => {
  assert.deepEqual(pan(plain, [10000, 30000], 0.5), [20000, 40000]);
  assert.deepEqual(pan(plain, [10000, 30000], -5), [0, 20000]);
  assert.deepEqual(pan(plain, [10000, 30000], 50), [80000, 100000]);
});

test("fitting leaves a margin, and gives an instant some room", () => {
  assert.deepEqual(fit(plain, [40000, 60000]), [39000, 61000]);
  assert.deepEqual(fit(plain, [50000, 50000]), [49500, 50500]);
});

test("steps are ones that a clock shows", () => {
  assert.deepEqual([700, 11000, 48 * MINUTE, 30 * HOUR].map(roundStep), [1000, 15000, HOUR, 48 * HOUR]);
});

test("ticks are round in the reader's zone", () => {
  const scale = createScale(0, 4 * HOUR, []);
  const { times } = ticks(scale.active, project(scale, [0, 4 * HOUR], 400), 80, () => 5.75 * HOUR);
  assert.deepEqual(
    times,
    [0.25, 1.25, 2.25, 3.25].map((hours) => hours * HOUR),
  );
});

test("ticks stay round when summer time begins", () => {
  const scale = createScale(0, 24 * HOUR, []);
  const offsetAt = (ms) => (ms < 8 * HOUR ? 0 : HOUR);
  const { times } = ticks(scale.active, project(scale, [0, 24 * HOUR], 400), 70, offsetAt);
  assert.deepEqual(
    times.map((ms) => (ms + offsetAt(ms)) / HOUR),
    [0, 6, 12, 18, 24],
  );
});

test("no tick falls inside a collapsed gap, or too close to another", () => {
  const projection = project(broken, [0, 10 * HOUR], 1000);
  const { times } = ticks(broken.active, projection, 70, () => 0);
  assert.ok(times.length > 8 && times.every((ms) => ms <= HOUR || ms >= 9 * HOUR));
  assert.ok(times.slice(1).every((ms, index) => projection.x(ms) - projection.x(times[index]) >= 69));
});

test("short bursts of work that miss every round time still get labels", () => {
  const gaps = Array.from({ length: 100 }, (_, index) => gap(index * HOUR + 7 * MINUTE, (index + 1) * HOUR + MINUTE));
  const scale = createScale(MINUTE, 100 * HOUR + 7 * MINUTE, gaps);
  assert.ok(ticks(scale.active, project(scale, [scale.startMs, scale.endMs], 900), 64, () => 0).times.length >= 5);
});

test("of two labels that collide the earlier stays, and none leaves the axis", () => {
  const labels = [40, 50, 0, 90].map((leftPx) => ({ leftPx, widthPx: 20 }));
  assert.deepEqual(
    withoutOverlap(labels, 100).map(({ leftPx }) => leftPx),
    [40, 0],
  );
});
