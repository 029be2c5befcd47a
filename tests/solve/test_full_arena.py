"""A search that outgrows its scratch memory ends with an error, and spoils nothing."""

from dataclasses import replace

import pytest

import treebuilder
from treebuilder.solve import buffers
from treebuilder.solve.engine import Engine, Tuning
from treebuilder.words.games import load_game

FAMILY = ["bills", "fills", "gills", "hills", "kills", "mills", "pills", "wills", "crane"]
JOBS = {
    "tree": lambda **game: treebuilder.build("crane", **game),
    "anytime": lambda **game: treebuilder.build("crane", time_limit=60, **game),
    "sheet": lambda **game: treebuilder.build("crane", rows=2, minimize="losses", **game),
    "advice": lambda **game: treebuilder.advise([("crane", "BBBBB")], **game),
    "review": lambda **game: treebuilder.review("crane", "bills", "fills", **game),
    "pairs": lambda **game: treebuilder.openers(FAMILY, by="optimal", sequence=2, **game),
}


@pytest.mark.parametrize("job", JOBS)
def test_each_job_ends_with_an_error(monkeypatch, job):
    monkeypatch.setattr(buffers, "POOL_BYTES", 0)
    monkeypatch.setattr(buffers, "LEVELS", 0)
    with pytest.raises(treebuilder.InputError, match="deeper than"):
        JOBS[job](answers=FAMILY, words="original", jobs=2)


def resize_arena(engine, pool_bytes, levels):
    """Lay the scratch memory out again where it is, with all that was left in it."""
    stop = buffers.address(engine.threads.stop_flag)
    engine.call("open_scratch", engine.shared, engine.scratch(), pool_bytes, levels, stop, 0)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_wherever_the_arena_fills_the_next_search_is_right(answers, mode):
    words = sorted({*FAMILY, *answers[::40]})
    game = load_game({"answers": words, "guesses": answers[::8], "mode": mode, "max_guesses": 3})
    tuning, smallest = Tuning(1 << 16, checked=True), -4096 * len(words) + 1024

    def cost(engine):
        return engine.cost_with(replace(engine.start(), forgiving=True), engine.index["bills"])

    with Engine(game, 1, tuning) as engine:
        expected = cost(engine)
    overflows = 0
    for pool_bytes in range(smallest, 0, 1024):  # below zero, it takes from the rest of the arena
        with Engine(game, 1, tuning) as engine:
            resize_arena(engine, pool_bytes, 0)
            try:
                assert cost(engine) == expected
            except treebuilder.InputError:
                overflows += 1
            resize_arena(engine, buffers.POOL_BYTES, buffers.LEVELS)
            assert cost(engine) == expected
    assert overflows > 20
