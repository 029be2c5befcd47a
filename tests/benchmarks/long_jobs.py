"""The long proofs, and a cluster."""

import random

import orjson

from tests.benchmarks.processes import ORIGINAL, WEIGHTED, Timer
from treebuilder.model.rules import Rules
from treebuilder.words.lists import bundled

SAMPLE = " ".join(bundled("original", "guesses").words[::100])
TOTALS = f"openers {ORIGINAL} --by optimal --json {SAMPLE}"
OPENERS = "crane slate adieu audio raise stare arise trace salet house about crate"


def describe_ranking(run):
    first, *_, last = ranking = orjson.loads(run.output)
    ends = (f"{each['word'].upper()} {each['score']:,}" for each in (first, last))
    return f"{len(ranking)} words, from {' to '.join(ends)}"


def recorded_games(count):
    """Yield the games of a weak bot, of whose later guesses one in four ignores the colours."""
    answers, guesses = (bundled("original", role).words for role in ("answers", "guesses"))
    rng, rules = random.Random(1), Rules(5)
    for _ in range(count):
        answer, fitting, words = rng.choice(answers), answers, [rng.choice(OPENERS.split())]
        while words[-1] != answer and len(words) < 6:
            fitting = rules.fitting(fitting, [(words[-1], rules.score(words[-1], answer))])
            words.append(rng.choice(fitting if rng.random() < 0.75 else guesses))
        yield " ".join([*words, answer])


def describe_review(run):
    turns = orjson.loads(run.output)
    return f"{len(turns):,} turns, {sum(each['exact'] for each in turns):,} exact"


def long_tier(has_weights, runs, folder):
    timer = Timer(folder, runs)
    timer.heading()
    for options in ("", " --mode hard", " --minimize worst"):
        timer.build(f"--best-root {ORIGINAL}{options}")
    if has_weights:
        timer.build(f"--best-root {WEIGHTED}")
    timer(TOTALS, describe_ranking, "openers --by optimal EVERY-100TH-WORD")
    timer.build(f"qajaq {ORIGINAL}")
    timer.build(f"serai {ORIGINAL} --all-answers --max-guesses 7")
    timer.build("serai --mode hard --minimize losses")
    timer.build(f"chomp {ORIGINAL} --all-answers --mode hard --max-guesses 7 --time-limit 120")
    (folder / "1000-games.txt").write_text("\n".join(recorded_games(1000)))
    timer(f"review @1000-games.txt {ORIGINAL} --json", describe_review)


def cluster_tier(folder):
    from distributed import LocalCluster

    timer = Timer(folder, 1)
    timer.heading()
    timer(TOTALS, describe_ranking, "openers --by optimal EVERY-100TH-WORD")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as workers:
        arguments = f"{TOTALS} --scheduler {workers.scheduler_address}"
        timer(arguments, describe_ranking, "... --scheduler ADDRESS")
