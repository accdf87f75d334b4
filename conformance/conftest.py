import os
import time

import pytest
from hypothesis import settings

from conformance.runtimes import Node, rebuild_bundle

pytest.register_assert_rewrite("conformance.invariants")

settings.register_profile("thorough", max_examples=1500, derandomize=False, print_blob=True)

BUILD_TIMEOUT_SECONDS = 300


def _rebuild_once(shared):
    """The first worker to make the folder builds, and the others wait for its outcome."""
    outcome = shared / "outcome"
    try:
        shared.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + BUILD_TIMEOUT_SECONDS
        while not outcome.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        assert outcome.read_text() == "built", "another worker failed to build the bundle"
        return
    pending = shared / "pending"
    pending.write_text("failed")
    try:
        rebuild_bundle()
        pending.write_text("built")
    finally:
        pending.replace(outcome)


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    """This worker's Node process, on a bundle built from the present source."""
    base = tmp_path_factory.getbasetemp()
    _rebuild_once((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "bundle")
    with Node() as process:
        yield process
