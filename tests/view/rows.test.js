import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CROWDED_ROWS,
  actorsBelow,
  buildTree,
  flatten,
  keysAbove,
  visibleRows,
} from "../../targets/web/view/layout/rows.js";

const member = (index, parent, round = -1, workflow = "") => ({ index, parent, round, workflow });
const outline = (roots, isFolded = () => false) =>
  flatten(roots, isFolded).map(
    ({ node, depth }) => " ".repeat(depth) + (node.kind === "actor" ? node.actor : node.kind),
  );
const family = [member(0, -1), member(1, 0, 0), member(2, 1), member(3, 0, 0), member(4, 0), member(5, 0, 1, "run")];

test("children stand under their parent, grouped by round or workflow", () => {
  assert.deepEqual(outline(buildTree(family, true)), ["0", " round", "  1", "   2", "  3", " 4", " workflow", "  5"]);
});

test("ungrouped, siblings keep the order given", () => {
  assert.deepEqual(outline(buildTree(family.toReversed(), false)), ["0", " 5", " 4", " 3", " 1", "  2"]);
});

test("a folded group hides its rows, but still knows its actors", () => {
  const roots = buildTree(family, true);
  assert.deepEqual(
    outline(roots, ({ kind }) => kind !== "actor"),
    ["0", " round", " 4", " workflow"],
  );
  assert.deepEqual(actorsBelow(roots[0].children[0]), [1, 2, 3]);
});

test("opening the nodes above an actor shows it, and opens nothing else", () => {
  const roots = buildTree(family, true);
  const open = keysAbove(roots, [2]);
  assert.deepEqual(
    outline(roots, ({ key }) => !open.has(key)),
    ["0", " round", "  1", "   2", "  3", " 4", " workflow"],
  );
});

test("an agent whose parent is filtered out is still a row", () => {
  assert.deepEqual(outline(buildTree([member(0, -1), member(2, 1)], false)), ["0", "2"]);
});

test("siblings are bundled only when there are too many, and none is lost", () => {
  const children = (count) =>
    buildTree([member(0, -1), ...Array.from({ length: count }, (_, index) => member(index + 1, 0))], true)[0].children;
  assert.equal(children(CROWDED_ROWS).length, CROWDED_ROWS);
  assert.equal(children(1000).length, 20);
  assert.equal(new Set(children(1001).flatMap(actorsBelow)).size, 1001);
});

test("a chain 20,000 deep does not overflow the stack", () => {
  const roots = buildTree(
    Array.from({ length: 20000 }, (_, index) => member(index, index - 1)),
    true,
  );
  assert.equal(flatten(roots, () => false).at(-1).depth, 19999);
  assert.equal(keysAbove(roots, [19999]).size, 19999);
});

test("of a long list, only the rows near the screen are drawn", () => {
  assert.deepEqual(visibleRows(1000, 20, -2000, 400), [90, 130]);
  assert.deepEqual(visibleRows(1000, 20, 5000, 400), [0, 0]);
  assert.deepEqual(visibleRows(30, 20, 5000, 400), [0, 30]);
});
