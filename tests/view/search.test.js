import assert from "node:assert/strict";
import { test } from "node:test";
import { matcher } from "../../targets/web/view/common/search.js";

test("every word must appear, in any order and case", () => {
  assert.deepEqual(["Review the cart", "Review security"].map(matcher("CART rev")), [true, false]);
});

test("dotted and dotless I find each other", () => {
  for (const query of ["istanbul ışık", "İSTANBUL IŞIK", "Istanbul isik"])
    assert.ok(matcher(query)("İstanbul Işık"), query);
});

test("a query is text, never a pattern", () => {
  assert.deepEqual(["a.*b(", "axxb"].map(matcher(".*b(")), [true, false]);
});
