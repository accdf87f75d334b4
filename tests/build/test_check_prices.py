import json

import pytest

pytest.importorskip("genai_prices", reason="genai-prices needs Python 3.11")

from check_prices import differences

OPUS = {
    "models": ["claude-opus-5-5"],
    **{"input": 4, "output": 20, "cache_write_5m": 5, "cache_write_1h": 8, "cache_read": 0.2, "fast": 2},
}


def lines_on(model, *rows):
    table = json.dumps({"date": "2026-12-25", "rows": rows})
    return [line for line in differences(table) if line.startswith((f"{model},", f"{model}:"))]


def test_a_row_that_agrees_is_not_mentioned():
    assert lines_on("claude-opus-5-5", OPUS) == []


@pytest.mark.parametrize("rate", ["input", "output", "cache_write_5m", "cache_write_1h", "cache_read", "fast"])
def test_a_wrong_rate_is_shown_once_beside_theirs(rate):
    assert lines_on("claude-opus-5-5", {**OPUS, rate: 7}) == [
        f"claude-opus-5-5, on 2026-12-25 with a prompt of 1,000: {rate} 7 ({OPUS[rate]})"
    ]


def test_earlier_prices_and_long_prompts_are_compared_too():
    earlier = {**OPUS, "input": 9, "before": "2026-11-01", "above_tokens": 200_000}
    assert lines_on("claude-opus-5-5", earlier, OPUS) == [
        "claude-opus-5-5, on 2026-10-31 with a prompt of 500,000: input 9 (4)"
    ]


def test_a_model_whose_only_price_has_ended_is_named():
    assert lines_on("claude-opus-5-5", {**OPUS, "before": "2026-11-01"}) == [
        "claude-opus-5-5, on 2026-12-25 with a prompt of 1,000: no row applies"
    ]


def test_a_model_that_one_side_lacks_is_named_and_never_matched_by_prefix():
    assert lines_on("claude-haiku-4-5", OPUS) == ["claude-haiku-4-5: MISSING from our table"]
    assert lines_on("claude-opus-5-9", {**OPUS, "models": ["claude-opus-5-9"]}) == [
        "claude-opus-5-9: only in our table"
    ]
