"""Interleaved timing of two contestants."""

import gc
from itertools import islice
from statistics import median
from time import perf_counter

PASSES = 7


def microseconds_each(loop, inputs, size):
    gc.collect()
    start = perf_counter()
    loop(inputs)
    return (perf_counter() - start) / size * 1e6


def over_pairs(call):
    def loop(inputs):
        for first, second in inputs:
            call(first, second)

    return loop


def over_singles(call):
    def loop(inputs):
        for item in inputs:
            call(item)

    return loop


def slowest(call, inputs):
    """The worst input's time, in microseconds. The least of three tries rules out interruptions."""

    def once(item):
        start = perf_counter()
        call(*item)
        return perf_counter() - start

    return max(min(once(item) for _ in range(3)) for item in inputs) * 1e6


def race(title, ours, our_inputs, theirs, their_inputs, size, call=None, ours_at_once=False):
    """Print a row. Each pass takes new inputs, made before the clock starts."""
    times, used = [], []
    for _ in range(PASSES):
        mine = list(islice(our_inputs, 1 if ours_at_once else size))
        other = list(islice(their_inputs, size))
        times.append((microseconds_each(ours, mine, size), microseconds_each(theirs, other, size)))
        used += mine
    print_row(title, times, f"{slowest(call, used):9.1f}" if call else "")


def print_row(title, times, worst=""):
    """``times`` has ours and the peer's for each pass."""
    (first, their_first), *later = times
    ratio = median(theirs / ours for ours, theirs in later)
    ours_later, theirs_later = (median(column) for column in zip(*later, strict=True))
    print(
        f"{title:<52}{first:8.2f}{their_first / first:8.2f}x"
        f"{ours_later:9.2f}{theirs_later:10.2f}{ratio:9.2f}x{worst}",
        flush=True,
    )


def heading():
    print(f"{'':<52}{'first pass':>17}{'later passes, median':>29}")
    print(f"{'microseconds a call':<52}    ours    ratio     ours      peer     ratio  slowest")
