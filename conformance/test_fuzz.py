"""A short, seeded run of the fuzzer. `make fuzz` is the long one."""

from random import Random

import pytest

from conformance.fuzz import TARGETS


@pytest.mark.parametrize(
    ("target", "seeds", "kinds_of_outcome"), [("scanner", 40, 2), ("timestamps", 10, 1), ("saved", 60, 2)]
)
def test_damaged_input_is_handled_alike_and_never_crashes(node, target, seeds, kinds_of_outcome):
    assert len({TARGETS[target](node, Random(seed)) for seed in range(seeds)}) == kinds_of_outcome
