"""The first run and the hardest jobs, each in turn with an earlier release."""

import itertools

from tests.benchmarks.processes import (
    COMMAND,
    ORIGINAL,
    describe_tree,
    measure,
    median,
    print_heading,
    print_row,
)

DAILY_HARD = "--words daily-2026-10 --mode hard --minimize losses"
JOBS = [
    f"serai {ORIGINAL}",
    f"serai {DAILY_HARD}",
    f"crane {DAILY_HARD}",
    f"--best-root {ORIGINAL}",
    f"serai {ORIGINAL} --all-answers --max-guesses 7",
]


def release_tier(release, six_letters, runs, folder):
    """`release` is the folder of its sources. It runs on the same Python and libraries."""
    caches = itertools.count()

    def build(arguments, is_cold, **environment):
        if is_cold:  # a folder for each side, or equal kernels would be compiled only once
            environment["NUMBA_CACHE_DIR"] = str(folder / f"cache-{next(caches)}")
        command = [*COMMAND, "build", *arguments, "--json", "-o", folder / "tree.json"]
        return measure(command, **environment)

    def both(arguments, is_cold=False):
        earlier = build(arguments, is_cold, PYTHONSAFEPATH="1", PYTHONPATH=str(release))
        return earlier, build(arguments, is_cold)

    def race(name, arguments, is_cold=False):
        earlier, ours = zip(*(both(arguments, is_cold) for _ in range(runs)), strict=True)
        assert describe_tree(earlier[0]) == describe_tree(ours[0]), name
        times = (f"{median(each):.1f} s" for each in (earlier, ours))
        ratio, peak = median(earlier) / median(ours), max(run.megabytes for run in ours)
        print_row(name, *times, f"{ratio:.1f}x", f"{peak:.0f} MB", describe_tree(ours[0]))

    both(JOBS[0].split())
    print_heading("Command", "Release", "Now", "Speed", "Peak memory", "Result")
    race("`build serai`, which compiles", JOBS[0].split(), is_cold=True)
    for job in JOBS:
        race(f"`build {job}`", job.split())
    if six_letters:
        both(["--answers", six_letters, "--best-root", "--time-limit", "5"])  # compiles for them
        race("`build --best-root --answers SIX`", ["--best-root", "--answers", six_letters])
