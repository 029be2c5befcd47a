"""Measurements inside one process: threads, the sweep, replies in play, and the readers."""

import random
import statistics
import time

import treebuilder
from tests.benchmarks.processes import WIDE_GUESSES, print_heading, print_row
from tests.games import random_words
from treebuilder.model.feedback import score_words
from treebuilder.model.progress import Progress
from treebuilder.reading.word_lists import read_words
from treebuilder.solve.assembly import Trunk
from treebuilder.solve.engine import Engine
from treebuilder.solve.optimal import solve_opening
from treebuilder.words.games import load_game

ORIGINAL = {"words": "original"}


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def search_only(game, root, jobs):
    with Engine(game, jobs) as engine:
        return seconds(solve_opening, engine, engine.start(), Trunk((root,)), Progress())


def threads(name, root, options, runs):
    game = load_game(options)
    pairs = [(search_only(game, root, 1), search_only(game, root, 2)) for _ in range(runs)]
    one, two = map(statistics.median, zip(*pairs, strict=True))
    figures = f"{one:.3f} s on one thread, {two:.3f} s on two: {one / two:.2f}x"
    print_row(f"{name}, search only", figures)


def replies():
    rng, answers = random.Random(1), load_game(ORIGINAL).answers.words
    rows = [[("salet", score_words("salet", word))] for word in rng.choices(answers, k=1000)]
    times = [seconds(treebuilder.advise, each, **ORIGINAL) for each in rows]
    print_row("`advise` after SALET, mean of 1,000", f"{1000 * statistics.mean(times):.1f} ms")


def readers(folder):
    figures = []
    for count in (2_315, 23_150):
        words = random_words(random.Random(1), count, 5, "abcdefghijklmnopqrstuvwxyz")
        tree = treebuilder.build(words[0], answers=words, strategy="letter-frequency")
        (folder / "words.txt").write_text("\n".join(words))
        times = {"Reading a list": seconds(read_words, folder / "words.txt")}
        for suffix in ("json", "tree", "csv"):
            tree.save(folder / f"t.{suffix}")
            times[f"Reading a .{suffix} file"] = seconds(treebuilder.load, folder / f"t.{suffix}")
        figures.append({**times, "Verifying": seconds(treebuilder.verify, tree)})
    usual, tenfold = figures
    for name in usual:
        print_row(f"{name}, 2,315 and 23,150 words", f"{usual[name]:.3f} s, {tenfold[name]:.3f} s")


def inner_tier(wide_answers, runs, folder):
    print_heading("Measurement", "Result")
    threads("VILLA", "villa", ORIGINAL, runs)
    if wide_answers:
        wide = {"answers": wide_answers, "guesses": WIDE_GUESSES}
        threads("TARSE, wide lists", "tarse", wide, runs)
    replies()
    readers(folder)
