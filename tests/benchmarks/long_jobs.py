"""The long proofs, and a cluster."""

import orjson

from tests.benchmarks.processes import WEIGHTED, Timer, measure, median, peer_command
from treebuilder.words.lists import bundled

SAMPLE = " ".join(bundled("original", "guesses").words[::100])
TOTALS = f"openers --by optimal --json {SAMPLE}"


def describe_ranking(run):
    first, *_, last = ranking = orjson.loads(run.output)
    ends = (f"{each['word'].upper()} {each['score']:,}" for each in (first, last))
    return f"{len(ranking)} words, from {' to '.join(ends)}"


def long_tier(peer, has_weights, runs, folder):
    peer_seconds = peer and median([measure(peer_command(peer, "serai")) for _ in range(runs)])
    timer = Timer(folder, runs, peer_seconds)
    timer.heading()
    for options in ("", " --mode hard", " --minimize worst", *[f" {WEIGHTED}"] * has_weights):
        timer.build(f"--best-root{options}")
    timer(TOTALS, describe_ranking, "openers --by optimal EVERY-100TH-WORD")
    timer.build("qajaq")


def cluster_tier(folder):
    from distributed import LocalCluster

    timer = Timer(folder, 1, None)
    timer.heading()
    timer(TOTALS, describe_ranking, "openers --by optimal EVERY-100TH-WORD")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as workers:
        arguments = f"{TOTALS} --scheduler {workers.scheduler_address}"
        timer(arguments, describe_ranking, "... --scheduler ADDRESS")
