"""Timing whole commands."""

import statistics
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.02


class Usage(NamedTuple):
    seconds: float
    peak_mb: float


def _peak_mb(command: list[str]) -> float:
    """Resident memory of the process and its workers together. Sampling costs time, so this run is not timed."""
    peak_bytes = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        process = psutil.Process(run.pid)
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak_bytes = max(peak_bytes, sum(member.memory_info().rss for member in family))
            time.sleep(SAMPLE_SECONDS)
    if run.returncode:
        sys.exit(f"failed: {' '.join(command)}")
    return peak_bytes / 10**6


def _seconds(command: list[str], self_timed: bool) -> float:
    started = time.perf_counter()
    run = subprocess.run(command, capture_output=True, check=True)
    return float(run.stdout) if self_timed else time.perf_counter() - started


def measure(commands: list[list[str]], runs: int, self_timed: bool = False) -> list[Usage]:
    """Medians, after a warm-up. The commands take turns, so that a busy moment slows them alike."""
    peaks = [_peak_mb(command) for command in commands]
    rounds = [[_seconds(command, self_timed) for command in commands] for _ in range(runs)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    return [Usage(seconds, 0 if self_timed else peak) for seconds, peak in zip(medians, peaks, strict=False)]
