"""Timing and printing, shared by the benchmarks."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

WORDKIN = str(Path(sys.executable).with_name("wordkin"))

# A child's peak memory includes that of whatever forked it, so a small process does the forking.
_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def warm(work: Callable[[], object], repeats: int = 3) -> float:
    """The best seconds of several runs, after one that is not counted."""
    work()
    return min(once(work) for _ in range(repeats))


def process(command: Sequence[object], **environment: str) -> tuple[float, float]:
    """(seconds, peak resident MB) of a whole process."""
    watch = [sys.executable, "-c", _WATCH, *map(str, command)]
    seconds, peak = subprocess.check_output(watch, env=os.environ | environment, text=True).split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def heading(text: str) -> None:
    print(f"\n{text}\n{'-' * len(text)}", flush=True)


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{round(value, places):,.{max(places, 0)}f}"


def report(work: str, value: float, unit: str, *, least: float = 0, most: float = math.inf, detail: str = "") -> None:
    """One figure beside its target."""
    target = f"at least {least:,g}" if least else f"at most {most:,g}" if most < math.inf else ""
    verdict = "" if not target else "met" if least <= value <= most else "MISSED"
    print(f"{work:58}{figure(value):>10} {unit:7} {target:16}{verdict:7} {detail}".rstrip(), flush=True)
