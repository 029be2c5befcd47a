"""The long tier: exact rankings, a cluster, and the whole dictionary."""

import orjson

from tests.benchmarks.processes import (
    COMMAND,
    GUESSES,
    describe_tree,
    measure,
    print_heading,
    print_row,
    time_command,
)
from treebuilder.words.lists import bundled

SAMPLE_STEP = 200


def describe_ranking(run):
    first, *_, last = ranking = orjson.loads(run.output)
    ends = (f"{each['word'].upper()} {each['score']:,}" for each in (first, last))
    return f"{len(ranking)} words, from {' to '.join(ends)}"


def cluster(job, folder):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as workers:
        arguments = f"{job} --scheduler {workers.scheduler_address}"
        time_command(arguments, 1, folder, describe_ranking, "... --scheduler ADDRESS")


def long_tier(peer, folder):
    print_heading("Command", "Time", "Peak memory", "Result")
    measure([*COMMAND, "build", "-o", folder / "tree.json"])  # warms the cache
    job = "openers --by optimal --top 105 --json"
    time_command(job, 1, folder, describe_ranking)
    sample = " ".join(bundled("original", "guesses").words[SAMPLE_STEP // 2 :: SAMPLE_STEP])
    shown = "openers --by optimal SAMPLE"
    time_command(f"openers --by optimal --json {sample}", 1, folder, describe_ranking, shown)
    if peer:
        run = measure([peer, "-a", GUESSES, "-h", GUESSES, "-w", "lants", "-d", "-n250"])
        print_row(
            "The peer's first LANTS tree", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB", ""
        )
    for options in (
        "lants --time-limit 3",
        "lants --time-limit 15",
        "lants --time-limit 300",
        "serai",
        "serai --max-guesses 7 --time-limit 30",
    ):
        time_command(
            f"build {options} --all-answers --json -o @tree.json", 1, folder, describe_tree
        )
    cluster(job, folder)  # last, since importing Dask here would add to each child's peak memory
