import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedScale, stopwatch } from "../../targets/web/view/layout/elapsed.js";

const span = (start_ms, end_ms) => ({ start_ms, end_ms });
const timed = (run, gaps = []) => ({ run, elapsed: stopwatch(run, gaps) });

test("the stopwatch starts with the run and stands still in each gap", () => {
  const elapsed = stopwatch(span(100, 1000), [span(200, 500), span(600, 900)]);
  assert.deepEqual([100, 200, 350, 500, 600, 900, 1000].map(elapsed), [0, 100, 100, 100, 200, 200, 300]);
});

test("a minute is as wide in both runs, and the longer fills the width", () => {
  const { projections, ticks } = sharedScale([timed(span(0, 120000)), timed(span(9e6, 9.6e6))], 1000, 150);
  assert.deepEqual([projections[0].x(60000), projections[1].x(9.06e6), projections[1].x(9.6e6)], [100, 100, 1000]);
  assert.deepEqual(
    ticks.map(({ xPx }) => xPx),
    [0, 200, 400, 600, 800, 1000],
  );
});

test("two runs without length still have a scale", () => {
  const { projections } = sharedScale([timed(span(5, 5)), timed(span(0, 0))], 1000, 80);
  assert.equal(projections[0].x(5), 0);
});
